"""Who has just written in which channel. It is kept in memory, for two minutes."""

from collections import OrderedDict

# Someone who has written within this many seconds is still looking.
STILL_LOOKING = 120


class Activity:
    """One is shared by all tables, so that a game knows who was talking before it began."""

    def __init__(self) -> None:
        self._wrote_at = OrderedDict[tuple[int, int], float]()

    def note(self, channel_id: int, user_id: int, now: float) -> None:
        self._wrote_at[channel_id, user_id] = now
        self._wrote_at.move_to_end((channel_id, user_id))
        while next(iter(self._wrote_at.values())) < now - STILL_LOOKING:
            self._wrote_at.popitem(last=False)

    def wrote_at(self, channel_id: int, user_id: int) -> float:
        """This is 0 if it was long ago."""
        return self._wrote_at.get((channel_id, user_id), 0)

    def is_looking(self, channel_id: int, user_id: int, now: float) -> bool:
        return now - self.wrote_at(channel_id, user_id) <= STILL_LOOKING
