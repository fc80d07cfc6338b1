"""What an endless chain has to ask of the database, besides its used words."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from bot.times import DAY
from referee.endless.runs import SavedRun
from referee.options import ChainOptions

RESTORABLE_FOR = 7 * DAY


class Fate(StrEnum):
    """How a run ended. The values are stored."""

    BROKEN = "broken"
    STOPPED = "stopped"
    DROPPED = "dropped"


class Allowance(StrEnum):
    """What a person may use only so often in a day. The values are stored."""

    SAVE = "save"
    HINT = "hint"


class PastRun(NamedTuple):
    """A run that can be restored."""

    id: int
    game_id: int
    run: SavedRun
    fate: Fate
    ended_at: float
    options: ChainOptions
    last_user: int | None
    """Who said its last word, if that is known."""
    breaker: int
    """The seat that broke it, or 0."""


class Lookups(Protocol):
    """Like the `WordArchive`, this only reads, and never waits."""

    def words_of(self, guild_id: int, user_id: int) -> int:
        """How many of a person's words have counted in the server."""

    def used_today(self, channel_id: int, user_id: int, allowance: Allowance, now: float) -> int:
        """How many of these a person has used in the channel's chains in the last 24 hours."""

    def restorable(self, guild_id: int, channel_id: int, now: float) -> list[PastRun]:
        """The channel's longest and latest runs of the last days, the longest first."""
