"""Which options make sense together, and how typed ones meet a server's defaults."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from enum import Enum, auto
from typing import Any

from referee.dictionary import lists_of
from referee.languages import LANGUAGES
from referee.options import DECLARED, MAX_SEATS, MAX_TIMER, MIN_TIMER, Options


class Clash(Enum):
    LIVES_NEED_KNOCKOUT = auto()
    TIMER_TOO_SHORT = auto()
    FASTER_NEEDS_TIMER = auto()
    NO_PERSON = auto()
    DIFFICULTY_NEEDS_COMPUTERS = auto()
    ROUNDS_NEED_POINTS = auto()
    STRICT_NEEDS_DICTIONARY = auto()
    NOT_IN_THIS_LANGUAGE = auto()


class OptionError(ValueError):
    """Choices that make no sense together."""

    def __init__(self, clash: Clash, options: Options) -> None:
        super().__init__(clash.name)
        self.clash, self.options = clash, options


def choose(players: int, typed: Mapping[str, Any], defaults: Options) -> Options:
    """Lay what was typed over a server's defaults. Where the two clash, the default gives way."""
    values = {**asdict(defaults), **typed, "players": players}
    if typed.get("lives", 1) > 1 and "mode" not in typed:
        values["mode"] = "knockout"
    elif "rounds" in typed and "mode" not in typed:
        values["mode"] = "points"
    if typed.get("pace") == "slow" and "timer" not in typed:
        values["timer"] = 0
    for name in unavailable(Options(**values)):
        values[name] = typed.get(name, DECLARED[name].default)
    if values["strict"] and not values["dictionary"] and values["theme"] == "none":
        if "strict" not in typed:
            values["strict"] = False
        elif "dictionary" not in typed:
            values["dictionary"] = True
    if "lives" not in typed and values["mode"] != "knockout":
        values["lives"] = 1
    if "computers" not in typed:
        values["computers"] = min(values["computers"], (players or MAX_SEATS) - 1)
    if "twist" not in typed and values["twist"] == "faster" and not values["timer"]:
        values["twist"] = "none"
    options = Options(**values)
    _check(options)
    if "difficulty" in typed and not options.computers:
        raise OptionError(Clash.DIFFICULTY_NEEDS_COMPUTERS, options)
    if "rounds" in typed and options.mode != "points":
        raise OptionError(Clash.ROUNDS_NEED_POINTS, options)
    return options


def change_defaults(defaults: Options, typed: Mapping[str, Any]) -> Options:
    """As `choose`, but a difficulty may be set for computers that only some games will have."""
    others = {name: value for name, value in typed.items() if name != "difficulty"}
    difficulty = typed.get("difficulty", defaults.difficulty)
    return choose(MAX_SEATS, others, replace(defaults, difficulty=difficulty))


def unavailable(options: Options) -> list[str]:
    """The chosen options that have no meaning, or no data, in the chosen language."""
    has_list, has_letters = lists_of(options.language), LANGUAGES[options.language].common_letters
    found = {
        "dictionary": options.dictionary and not has_list,
        "computers": options.computers and not has_list,
        "twist": options.twist not in ("none", "faster") and not has_letters,
        "theme": options.theme != "none" and options.language != "en",
    }
    return [name for name, is_so in found.items() if is_so]


def _check(options: Options) -> None:
    clashes = {
        Clash.LIVES_NEED_KNOCKOUT: options.lives > 1 and options.mode != "knockout",
        Clash.TIMER_TOO_SHORT: options.timer and not MIN_TIMER <= options.timer <= MAX_TIMER,
        Clash.FASTER_NEEDS_TIMER: options.twist == "faster" and not options.timer,
        Clash.STRICT_NEEDS_DICTIONARY: options.strict and not options.checks_words,
        Clash.NOT_IN_THIS_LANGUAGE: unavailable(options),
        Clash.NO_PERSON: options.people < 1,
    }
    for clash, found in clashes.items():
        if found:
            raise OptionError(clash, options)
