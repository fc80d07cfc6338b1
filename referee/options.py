"""What can be chosen for a game, and which choices make sense together."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

MAX_SEATS = 25
MAX_LIVES = 5
MIN_TIMER = 10
MAX_TIMER = 300

Mode = Literal["classic", "knockout"]
Difficulty = Literal["easy", "medium", "hard"]
Twist = Literal["none", "longer", "faster", "last-two", "banned", "required"]


class OptionError(ValueError):
    """A choice that makes no sense. The message is for the player who made it."""


@dataclass(frozen=True, slots=True)
class Options:
    """Every default is the value that turns its option off."""

    players: int
    mode: Mode = "classic"
    lives: int = 1
    timer: int = 0
    dictionary: bool = False
    computers: int = 0
    difficulty: Difficulty = "medium"
    twist: Twist = "none"
    thread: bool = False

    @property
    def people(self) -> int:
        return self.players - self.computers

    @property
    def overlap(self) -> int:
        """How many letters link one word to the next, unless a turn is relaxed."""
        return 2 if self.twist == "last-two" else 1


NO_DEFAULTS = Options(MAX_SEATS)


def choose(players: int, typed: Mapping[str, Any], defaults: Options) -> Options:
    """Lay what was typed over a server's defaults. Where the two clash, the default gives way."""
    values = {**asdict(defaults), **typed, "players": players}
    if typed.get("lives", 1) > 1 and "mode" not in typed:
        values["mode"] = "knockout"
    if "lives" not in typed and values["mode"] != "knockout":
        values["lives"] = 1
    if "computers" not in typed:
        values["computers"] = min(values["computers"], players - 1)
    if "twist" not in typed and values["twist"] == "faster" and not values["timer"]:
        values["twist"] = "none"
    options = Options(**values)
    _check(options)
    if "difficulty" in typed and not options.computers:
        raise OptionError("`difficulty` is for computer players: add `computers:1`.")
    return options


def change_defaults(defaults: Options, typed: Mapping[str, Any]) -> Options:
    """As `choose`, but a difficulty may be set for computers that only some games will have."""
    others = {name: value for name, value in typed.items() if name != "difficulty"}
    difficulty = typed.get("difficulty", defaults.difficulty)
    return choose(MAX_SEATS, others, replace(defaults, difficulty=difficulty))


def _check(options: Options) -> None:
    if options.lives > 1 and options.mode == "classic":
        raise OptionError(
            "A classic game ends at the first mistake: `lives` needs `mode:knockout`."
        )
    if options.timer and not MIN_TIMER <= options.timer <= MAX_TIMER:
        raise OptionError(f"`timer` takes {MIN_TIMER} to {MAX_TIMER} seconds, or 0 for no clock.")
    if options.twist == "faster" and not options.timer:
        raise OptionError("`twist:faster` shrinks the clock, so it needs one: add `timer:30`.")
    if options.people < 1:
        raise OptionError(
            "Computers fill some of the `players` seats, and at least one must be a person's: "
            f"try `players:{options.computers + 1}`."
        )
