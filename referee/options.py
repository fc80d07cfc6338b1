"""What can be chosen for a game, and which choices make sense together."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeVar

from referee.dictionary import lists_of
from referee.languages import LANGUAGES

T = TypeVar("T")

MAX_SEATS = 25
MIN_TIMER = 10
MAX_TIMER = 300

Mode = Literal["classic", "knockout", "points"]
Theme = Literal["none", "animals", "food", "places"]
Pace = Literal["live", "slow"]
Difficulty = Literal["easy", "medium", "hard"]
Twist = Literal["none", "longer", "faster", "last-two", "banned", "required"]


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

    def __init__(self, clash: Clash, options: "Options") -> None:
        super().__init__(clash.name)
        self.clash, self.options = clash, options


class Option(NamedTuple):
    type: Any
    default: Any
    help: str
    bounds: tuple[int, int] | None


def _option(default: T, help: str, bounds: tuple[int, int] | None = None) -> T:
    return field(default=default, metadata={"help": help, "bounds": bounds})


@dataclass(frozen=True, slots=True)
class Options:
    """The one declaration of each option. Every default is the value that turns it off."""

    players: int
    """0 for a lobby that anyone can join."""
    mode: Mode = _option(
        "classic",
        "Classic ends at the first mistake, knockout when one is left; points plays rounds",
    )
    lives: int = _option(1, "Mistakes that put a player out in knockout, 1 to 5", (1, 5))
    timer: int = _option(0, "Seconds for a turn, 10 to 300; 0 for no clock", (0, MAX_TIMER))
    dictionary: bool = _option(False, "Real words only; the table can vote to allow others")
    computers: int = _option(0, "How many of the seats computers fill", (0, MAX_SEATS - 1))
    difficulty: Difficulty = _option("medium", "How well the computers play")
    twist: Twist = _option("none", "One extra rule")
    thread: bool = _option(False, "Play in a new thread")
    rounds: int = _option(5, "Rounds in a game for points, 1 to 30", (1, 30))
    theme: Theme = _option("none", "Only words on one theme")
    strict: bool = _option(False, "A word outside the dictionary or the theme is a mistake")
    pace: Pace = _option("live", "Slow is a game over days, with gentle reminders")
    language: str = _option("en", "The language of the words")
    endless: bool = False

    @property
    def people(self) -> int:
        return (self.players or MAX_SEATS) - self.computers

    @property
    def checks_words(self) -> bool:
        return self.dictionary or self.theme != "none"

    @property
    def overlap(self) -> int:
        """How many letters link one word to the next, unless a turn is relaxed."""
        return 2 if self.twist == "last-two" else 1


PLAYERS_HELP = f"How many seats, 1 to {MAX_SEATS}; leave it out to let anyone join"
NO_DEFAULTS = Options(MAX_SEATS)
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "knockout": {"mode": "knockout", "lives": 3, "timer": 30, "dictionary": True},
    "points": {"mode": "points", "dictionary": True},
    "computer": {"computers": 1, "difficulty": "easy"},
}
DECLARED = {f.name: Option(f.type, f.default, **f.metadata) for f in fields(Options) if f.metadata}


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
