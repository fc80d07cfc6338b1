"""What a table can be told."""

from enum import IntEnum, auto
from typing import NamedTuple

from bot.table.outgoing import MessageKind


class Source(IntEnum):
    LIVE = auto()
    FOUND = auto()  # in the history, while the table was live
    MISSED = auto()
    EDIT = auto()
    REPOST = auto()  # by a webhook, as a proxy bot does it


class Message(NamedTuple):
    """A message, however it came. Messages sort by id, and the live copy first."""

    id: int
    source: Source
    author: int = 0
    """0 unless these are a person's own words."""
    text: str = ""
    edited: bool = False
    kind: MessageKind | None = None
    """Set if the bot sent it for this table."""


def time_of(discord_id: int) -> float:
    """When Discord made an id, in Unix seconds."""
    return (discord_id >> 22) / 1000 + 1_420_070_400
