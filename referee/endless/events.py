"""What can happen only in an endless chain. The bot or a moderator does each, and no player."""

from dataclasses import dataclass

from referee.endless.runs import SavedRun
from referee.play.events import Event


@dataclass(frozen=True, slots=True)
class Milestone(Event):
    """The chain reached a round number, or beat its record."""

    tag = "milestone"
    length: int
    is_record: bool = False


@dataclass(frozen=True, slots=True)
class SavesChanged(Event):
    """The chain now holds this many saves."""

    tag, is_announced = "saves", False
    saves: int


@dataclass(frozen=True, slots=True)
class Restored(Event):
    """An earlier run is back, or one from a file begins."""

    tag, changes_the_link, prevents_a_pardon = "restored", True, True
    run: SavedRun
    is_import: bool = False


@dataclass(frozen=True, slots=True)
class OptionsChanged(Event):
    """A moderator changed the chain's options."""

    tag, changes_the_link, prevents_a_pardon = "options", True, True


@dataclass(frozen=True, slots=True)
class RecordCleared(Event):
    """The server's standings were cleared, and the chain's record with them."""

    tag, is_announced, prevents_a_pardon = "cleared", False, True
