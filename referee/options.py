"""What can be chosen for a game, and for an endless chain."""

from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, get_args

T = TypeVar("T")

MAX_SEATS = 25
MIN_TIMER = 10
MAX_TIMER = 300
MAX_STARTS_IN = 24 * 60
MAX_TOPIC = 60
MAX_SAVES = 10
MAX_REPEATS = 100_000

Theme = Literal["none", "animals", "food", "places", "cities", "idioms"]
BUILT_IN_THEMES: tuple[str, ...] = get_args(Theme)
Mistakes = Literal["break", "ignore"]
Pace = Literal["live", "slow"]
Difficulty = Literal["easy", "medium", "hard"]
Twist = Literal["none", "longer", "faster", "last-two", "banned", "required", "syllable", "sound"]


class Option(NamedTuple):
    """What is declared of one option. Commands, forms, cards and /help are made from this."""

    type: Any
    default: Any
    label: str
    help: str
    bounds: tuple[int, int] | None


def _option(label: str, default: T, help: str, bounds: tuple[int, int] | None = None) -> T:
    return field(default=default, metadata={"label": label, "help": help, "bounds": bounds})


class _Shared:
    """What follows from the options that both a game and a chain have."""

    __slots__ = ()
    dictionary: bool
    twist: Twist
    theme: str
    """A built-in theme, or the `ThemeId` of a server's own."""

    @property
    def checks_words(self) -> bool:
        return self.dictionary or self.theme != "none"

    @property
    def overlap(self) -> int:
        """How many letters link one word to the next, unless a turn is relaxed."""
        return 2 if self.twist == "last-two" else 1


@dataclass(frozen=True, slots=True)
class Options(_Shared):
    """A game's options, each declared once. The defaults give the plain game."""

    players: int
    """0 for a lobby that anyone can join."""
    mode: str = _option("Mode", "classic", "The game to play; a lobby's menu explains each one")
    lives: int = _option("Lives", 1, "Mistakes that put a player or a team out, 1 to 5", (1, 5))
    timer: int = _option(
        "Clock", 0, "Seconds for a turn, 10 to 300; 0 for no clock", (0, MAX_TIMER)
    )
    dictionary: bool = _option(
        "Dictionary", False, "Real words only; the table can vote to allow others"
    )
    computers: int = _option(
        "Computers", 0, "How many of the seats computers fill", (0, MAX_SEATS - 1)
    )
    difficulty: Difficulty = _option("Difficulty", "medium", "How well the computers play")
    twist: Twist = _option("Twist", "none", "One extra rule")
    thread: bool = _option("Thread", False, "Play in a new thread")
    rounds: int = _option("Rounds", 5, "Rounds in a game for points or a party, 1 to 30", (1, 30))
    theme: str = _option("Theme", "none", "Only words on one theme")
    topic: str = _option("Topic", "", "Any subject, on trust: names count, and the players judge")
    strict: bool = _option(
        "Strict", False, "A word outside the dictionary or the theme is a mistake"
    )
    pace: Pace = _option("Slow pace", "live", "Slow is a game over days, with gentle reminders")
    language: str = _option("Language", "en", "The language of the words")
    chat: bool = _option(
        "Chat", True, "Remarks cost nothing; without this, every single word is a move"
    )
    before_preset: dict[str, Any] = field(default_factory=dict, compare=False)
    """What a lobby's preset has changed, with the values that the next preset puts back."""
    implied: tuple[str, ...] = field(default=(), compare=False)
    """The options that are on only because the mode needs them, and so go off with it."""

    @property
    def people(self) -> int:
        return (self.players or MAX_SEATS) - self.computers


@dataclass(frozen=True, slots=True)
class ChainOptions(_Shared):
    """An endless chain's options. Those that a game has too are declared there."""

    dictionary: bool = True
    twist: Twist = "none"
    theme: str = "none"
    language: str = "en"
    chat: bool = True
    saves: int = _option(
        "Saves",
        3,
        "How many saves a chain can hold, 0 to 10; it earns one at word 25, then at each 100",
        (0, MAX_SAVES),
    )
    mistakes: Mistakes = _option(
        "Mistakes", "break", "Whether a mistake breaks the chain, or is only pointed out"
    )
    topic: ClassVar[str] = ""
    """Only a game can have one."""
    repeats: int = _option(
        "Repeats", 0, "A word may come back after this many others; 0 for never", (0, MAX_REPEATS)
    )


AnyOptions = Options | ChainOptions

PLAYERS_HELP = f"How many seats, 1 to {MAX_SEATS}; leave it out to let anyone join"
STARTS_IN_HELP = "Minutes until the game starts, up to a day; those who join are called then"
NO_DEFAULTS = Options(MAX_SEATS)
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {"mode": "classic"},
    "knockout": {"mode": "knockout", "lives": 3, "timer": 30, "dictionary": True},
    "blitz": {"mode": "blitz", "lives": 2, "timer": 20, "dictionary": True},
    "party": {"mode": "party", "rounds": 8},
    "teams": {"mode": "teams", "lives": 3, "timer": 30, "dictionary": True},
    "points": {"mode": "points", "dictionary": True},
    "computer": {"computers": 1, "difficulty": "easy"},
}
DECLARED = {
    each.name: Option(each.type, each.default, **each.metadata)
    for each in (*fields(Options), *fields(ChainOptions))
    if each.metadata
}
GAME_OPTIONS = tuple(each.name for each in fields(Options) if each.metadata)
# A topic is for one sitting, so a server has no default for it.
WITH_DEFAULTS = tuple(name for name in GAME_OPTIONS if name != "topic")
CHAIN_ONLY = tuple(name for name in DECLARED if name not in GAME_OPTIONS)
# A chain shares these with games, and so a server's locked defaults bind them.
SHARED = tuple(each.name for each in fields(ChainOptions) if not each.metadata)
