"""Discord's time of day, kept by a monotonic clock: setting the system's clock changes nothing."""

import time
from collections.abc import Awaitable, Callable

import discord

Sleep = Callable[[float], Awaitable[object]]

# Discord gives its time in whole seconds, and the answer takes a while.
TOLERANCE = 2


class DiscordClock:
    """Tells the time in Unix seconds, and sleeps. Tests and the demo bring their own sleep."""

    def __init__(self, sleep: Sleep) -> None:
        self.sleep = sleep
        self._offset = 0.0

    def now(self) -> float:
        # The system's clock is asked once, and only if Discord has not told us the time by then.
        self._offset = self._offset or discord.utils.utcnow().timestamp() - time.monotonic()
        return time.monotonic() + self._offset

    def correct(self, discords_time: float) -> None:
        """The system's clock may be wrong, and a monotonic one stands still in a suspend."""
        if abs(error := discords_time - self.now()) > TOLERANCE:
            self._offset += error

    def catch_up(self, past_moment: float) -> None:
        """Discord says that this moment has been. An event may be late, so this never goes back."""
        self.correct(max(past_moment, self.now()))
