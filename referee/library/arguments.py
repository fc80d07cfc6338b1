"""Turns the arguments of `Game` into the options that the bot would have, or says what is wrong."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from referee.clashes import OptionError, choices_in
from referee.game.modes import MODES
from referee.game.option_rules import choose
from referee.languages import language_of
from referee.options import DECLARED, MAX_SEATS, MAX_TIMER, MIN_TIMER, NO_DEFAULTS, Options

MODES_WITH_TURNS = [name for name, mode in MODES.items() if not mode.is_all_at_once]
# The twist `faster` shrinks a clock, so it brings this one unless `timer` names another.
CLOCK_FOR_FASTER = 30
_ADVICE = {"computers": "; players counts the computers too", "timer": "; 0 is for no clock"}


def options_from(players: int, language: str, **arguments: Any) -> Options:
    """An argument that is None is left to the mode, as one that /startgame was not given."""
    code = language_of(language).code
    given = {name: value for name, value in arguments.items() if value is not None}
    _check_number("players", players, 1, MAX_SEATS)
    _check_numbers(given, players)
    _check_choices(given, code)
    has_own_clock = "timer" in MODES[given.get("mode", NO_DEFAULTS.mode)].needs
    if given.get("twist") == "faster" and not has_own_clock:
        given.setdefault("timer", CLOCK_FOR_FASTER)
    # The bot refuses a difficulty with no computers, but a program may always pass one.
    defaults = replace(NO_DEFAULTS, language=code, difficulty=given.pop("difficulty", "medium"))
    try:
        return choose(players, given, defaults)
    except OptionError as error:
        raise ValueError(_in_words(error, given)) from None


def _check_numbers(given: Mapping[str, Any], players: int) -> None:
    # One seat has to be a person's, because a game ends when no person is left in it.
    limits = {"computers": (0, players - 1), "timer": (MIN_TIMER, MAX_TIMER)}
    for name, value in given.items():
        if bounds := limits.get(name, DECLARED[name].bounds):
            _check_number(name, value, *bounds)


def _check_number(name: str, value: object, least: int, most: int) -> None:
    problem = f"{name} must be a whole number from {least} to {most}, not {reprlib.repr(value)}"
    if not isinstance(value, int) or isinstance(value, bool):
        raise TypeError(problem)
    if not least <= value <= most:
        raise ValueError(problem + _ADVICE.get(name, ""))


def _check_choices(given: Mapping[str, Any], code: str) -> None:
    choices: dict[str, Sequence[object]] = {
        "mode": MODES_WITH_TURNS,
        "dictionary": [False, True],
        "difficulty": get_args(DECLARED["difficulty"].type),
        "theme": choices_in(code, "theme"),
        "twist": choices_in(code, "twist"),
    }
    for name, value in given.items():
        if name in choices and value not in choices[name]:
            where = f" in language {code!r}" if name in ("theme", "twist") else ""
            listed = ", ".join(map(repr, choices[name]))
            error = ValueError if isinstance(value, type(choices[name][0])) else TypeError
            raise error(f"{name}{where} must be one of {listed}, not {reprlib.repr(value)}")


def _in_words(error: OptionError, given: Mapping[str, Any]) -> str:
    """Each argument is right in itself, so either the mode does not have it, or lacks players."""
    assert isinstance(error.options, Options)
    mode, option = error.options.mode, str(error.facts["option"])
    if error.options.players < (fewest := MODES[mode].fewest_seats):
        return f"mode {mode!r} needs at least {fewest} players"
    if "mode" not in given:
        return "give lives for a knockout or rounds for a game for points, but not both"
    fitting = [name for name in MODES_WITH_TURNS if option in MODES[name].own_options]
    return f"with {option}, mode must be one of {', '.join(map(repr, fitting))}, not {mode!r}"
