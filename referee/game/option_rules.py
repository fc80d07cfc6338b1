"""Which options make sense together, and how typed ones meet a server's defaults."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, get_args

from referee.clashes import Clash, OptionError, unavailable
from referee.game.modes import MODES
from referee.languages import LANGUAGES
from referee.options import DECLARED, MAX_SEATS, MAX_TIMER, MIN_TIMER, Options

_ROUND_NUMBERS = (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180)
# These need a list of words, and a topic has none.
_OFF_WITH_A_TOPIC = ("strict", "theme", "dictionary", "computers")


def choose(players: int, typed: Mapping[str, Any], defaults: Options) -> Options:
    """Lay what was typed over a server's defaults. Where the two clash, the default gives way."""
    values = {**asdict(without_implied(defaults)), **typed, "players": players}
    # Every mode has one life, so `lives:1` asks for none in particular.
    asked = [n for n in DECLARED if n in typed and mode_with(n) and (n, typed[n]) != ("lives", 1)]
    if asked and "mode" not in typed and asked[0] not in MODES[defaults.mode].own_options:
        values["mode"] = mode_with(asked[0])
    _drop_clashing_defaults(values, typed)
    options = _with_implied(Options(**values), typed)
    if foreign := [name for name in asked if name not in MODES[options.mode].own_options]:
        raise OptionError(
            Clash.NEEDS_ANOTHER, options, option=foreign[0], other=f"mode:{mode_with(foreign[0])}"
        )
    _check(options)
    if "difficulty" in typed and not options.computers:
        raise OptionError(Clash.DIFFICULTY_NEEDS_COMPUTERS, options)
    return options


def _drop_clashing_defaults(values: dict[str, Any], typed: Mapping[str, Any]) -> None:
    def give_way(name: str, to: Any) -> None:
        values[name] = typed.get(name, to)

    is_slow = typed.get("pace") == "slow"
    turned_off = {name for name, value in typed.items() if not value} | (
        {"timer"} if is_slow else set()
    )
    for name in _OFF_WITH_A_TOPIC if values["topic"] else ():
        give_way(name, DECLARED[name].default)
    if not turned_off.isdisjoint(_needs(values["mode"], values["topic"])):
        give_way("mode", DECLARED["mode"].default)
    if is_slow and "timer" not in MODES[values["mode"]].needs:
        give_way("timer", 0)
    for name in unavailable(Options(**values)):
        give_way(name, DECLARED[name].default)
    if _has_too_few_seats(values["players"], values["mode"]):
        give_way("mode", mode_with("lives"))
    needs = MODES[values["mode"]].needs
    if values["strict"] and not (Options(**values).checks_words or "dictionary" in needs):
        give_way("strict", False)
        give_way("dictionary", values["strict"])
    if "lives" not in MODES[values["mode"]].own_options:
        give_way("lives", 1)
    give_way("computers", min(values["computers"], (values["players"] or MAX_SEATS) - 1))
    if values["twist"] == "faster" and not (values["timer"] or "timer" in needs):
        give_way("twist", "none")


def _needs(mode: str, topic: str) -> dict[str, Any]:
    """What a mode turns on. A topic takes the place of its dictionary."""
    needs = MODES[mode].needs
    return {name: needs[name] for name in needs if not (topic and name in _OFF_WITH_A_TOPIC)}


def _with_implied(options: Options, typed: Mapping[str, Any]) -> Options:
    """Turn on what the mode needs. It is refused if one of those was typed as off."""
    needs = _needs(options.mode, options.topic)
    implied = {name: value for name, value in needs.items() if not getattr(options, name)}
    for name in filter(typed.__contains__, implied):
        facts = {"option": f"mode:{options.mode}", "other": f"{name}:{implied[name]}"}
        raise OptionError(Clash.NEEDS_ANOTHER, options, **facts)
    return replace(options, implied=tuple(implied), **implied)


def without_implied(options: Options) -> Options:
    """The options as people chose them, before the mode turned on what it needs."""
    return replace(options, implied=(), **{n: DECLARED[n].default for n in options.implied})


def adjust(old: Options, typed: Mapping[str, Any]) -> Options:
    """As `choose`, but the mode does not give way, and a difficulty needs no computers yet."""
    others = {name: value for name, value in typed.items() if name != "difficulty"}
    if not any(map(mode_with, typed)):
        others.setdefault("mode", old.mode)
    difficulty = typed.get("difficulty", old.difficulty)
    return choose(old.players, others, replace(old, difficulty=difficulty))


def change_defaults(defaults: Options, typed: Mapping[str, Any]) -> Options:
    """Change a server's defaults. A twist or a theme stays, even if the new language lacks it."""
    changed = adjust(replace(defaults, players=MAX_SEATS), typed)
    resting = unavailable(replace(defaults, language=changed.language))
    return replace(
        changed, **{name: getattr(defaults, name) for name in resting if name not in typed}
    )


def mode_with(option: str) -> str:
    """The first mode that has this as an option of its own, if any does."""
    return next((name for name, mode in MODES.items() if option in mode.own_options), "")


def values_of(options: Options, name: str) -> list[Any]:
    """What a form offers for an option. Of a wide range, that is the round numbers."""
    option, now = DECLARED[name], getattr(options, name)
    if option.bounds:
        every = range(option.bounds[0], option.bounds[1] + 1)
        return [n for n in every if n in _ROUND_NUMBERS or n in (now, every[-1])]
    if option.type is bool:
        return [False, True]
    return list(
        MODES if name == "mode" else LANGUAGES if name == "language" else get_args(option.type)
    )


def _has_too_few_seats(players: int, mode: str) -> bool:
    return 0 < players < MODES[mode].fewest_seats


def _check(options: Options) -> None:
    for name in _OFF_WITH_A_TOPIC if options.topic else ():
        if getattr(options, name) != DECLARED[name].default:
            clash = Clash.TOPIC_WITH_COMPUTERS if name == "computers" else Clash.TOPIC_WITH_A_LIST
            raise OptionError(clash, options, option=name)
    if _has_too_few_seats(options.players, options.mode):
        needed = f"players:{MODES[options.mode].fewest_seats}"
        raise OptionError(Clash.NEEDS_ANOTHER, options, option=f"mode:{options.mode}", other=needed)
    clashes = {
        Clash.TIMER_TOO_SHORT: options.timer and not MIN_TIMER <= options.timer <= MAX_TIMER,
        Clash.FASTER_NEEDS_TIMER: options.twist == "faster" and not options.timer,
        Clash.NEEDS_ANOTHER: options.strict and not options.checks_words,
        Clash.NOT_IN_THIS_LANGUAGE: unavailable(options),
        Clash.NO_PERSON: options.people < 1,
    }
    for clash, found in clashes.items():
        if found:
            raise OptionError(
                clash,
                options,
                option="strict",
                other="dictionary:True",
                players=options.computers + 1,
            )
