"""How pressing a request is. This is apart from the gate, because the engine uses it too."""

from enum import IntEnum


class Urgency(IntEnum):
    """Which request goes first when there are too many. A lower number goes sooner."""

    VERDICT = 0
    AWAITED = 1
    CATCHING_UP = 2
    SPARE = 3
    LAST = 4
    """Nobody is waiting for it, and thousands of its kind may come at once."""
