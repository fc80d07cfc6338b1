"""The signs that open some of the bot's lines. They are the same in every language.

After a restart they tell the bot what the channel has already been told, so each keeps its meaning
in every release. A player's word is only letters, so it can never pass for one.
"""

import re

from bot.channel.engine.inputs import Sign

OUT, LIFE_LOST, TURN_MISSED = "❌", "💔", "⏭️"
SAVED = "🛟"
LEFT, REMOVED, IDLE = "👋", "🚪", "💤"
MILESTONE, WIN = "🎉", "🏆"
STOPPED, LOCKED = "🛑", "🔒"
UNDONE = "↩️"
PARDONED = "🕊️"
UNSAVED = "💾"
COMPUTER = "🤖"
REMINDER = "💡"
JOINED = "🙋"
PLAYED = "💬"
ROUND_CLOSED = "🔔"

_MEANINGS = {
    **dict.fromkeys((OUT, LIFE_LOST, TURN_MISSED, SAVED), Sign.MISTAKE),
    **dict.fromkeys((LEFT, REMOVED, IDLE), Sign.LEFT),
    **dict.fromkeys((MILESTONE, WIN), Sign.MILESTONE),
    **dict.fromkeys((STOPPED, LOCKED), Sign.ENDED),
    UNDONE: Sign.UNDONE,
    JOINED: Sign.JOINED,
    PARDONED: Sign.PARDONED,
    UNSAVED: Sign.UNSAVED,
    ROUND_CLOSED: Sign.ROUND_CLOSED,
    REMINDER: Sign.REMINDER,  # Other notes have it too, but they mention nobody on that line.
    f"{COMPUTER} **": Sign.COMPUTER,  # Its word is in bold, and its name is not.
}
_SIGNED_LINE = re.compile(
    rf"^({'|'.join(map(re.escape, _MEANINGS))})(?:.*?<@(\d+)>)?", re.MULTILINE
)


def played_in(text: str) -> tuple[int, str] | None:
    """If this is the answer to a /play, its player and its word."""
    found = re.fullmatch(rf"{PLAYED} <@(\d+)>: \*\*(.+)\*\*", text)
    return found and (int(found[1]), found[2])


def signs_in(text: str) -> tuple[tuple[Sign, int], ...]:
    """The meaning of each line's sign, with the first person whom the line mentions, or 0."""
    return tuple((_MEANINGS[sign], int(user or 0)) for sign, user in _SIGNED_LINE.findall(text))
