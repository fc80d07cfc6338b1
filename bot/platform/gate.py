"""The request budget. Discord allows so many requests a second; discord.py only reacts to that."""

import asyncio
import logging
import re
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.platform.discord_clock import DiscordClock
from bot.platform.metrics import Metrics
from bot.platform.urgency import Urgency

log = logging.getLogger(__name__)

# A request counts for a second from when it reaches Discord, which is no later than its answer,
# and in all but freak cases no later than this after it left.
TRAVEL = 0.2
# Catching up and the morning posts leave the rest of the budget to games that are live.
_PACED = (Urgency.CATCHING_UP, Urgency.LAST)
PACED_SHARE = 0.8
PACED_BURST = 8
# A server gets a slot only while it holds fewer than this many for each one that is free. So of
# 50 slots, one busy server leaves 10 to the others, two leave 5, and many use them all.
HELD_PER_FREE = 4
# Requests that belong to no server, such as those about commands, share as if they were one.
NO_SERVER = 0
CLOCK_CHECK = 10
RETRIES_TAKE = 10
_PLACE = re.compile(r"/(guilds|channels)/(\d+)")


@dataclass(slots=True, eq=False)
class Slot:
    """One request's share of the budget, which is free again at this monotonic time."""

    free_at: float
    server: int


@dataclass(slots=True)
class Ticket:
    """What the gate knows of the task that makes a request."""

    urgency: Urgency
    slot: Slot | None = None
    """Granted before the message was put together, and not used yet."""
    on_error: Callable[[], None] | None = None
    is_exempt: bool = False
    """The check of a refused token has to pass the shut gate, with each of its retries."""


ticket: ContextVar[Ticket | None] = ContextVar("ticket", default=None)


Go = Callable[[Slot], None]


class Gate:
    """Holds each request back until the budget has room, and its server is within its share.

    The most urgent go first, and among those the servers take turns.
    """

    def __init__(
        self,
        per_second: int,
        clock: DiscordClock,
        find_channel: Callable[[int], object],
        metrics: Metrics | None = None,
    ) -> None:
        self.metrics = metrics
        self._entered_at: dict[Hashable, float] = {}
        self._limit = per_second
        self._clock = clock
        self._find_channel = find_channel
        self._slots: deque[Slot] = deque()
        self._held: Counter[int] = Counter()
        """How many of the slots each server has."""
        self._queues: list[dict[int, dict[Hashable, Go]]] = [{} for _ in Urgency]
        """For each urgency, the servers in the order of their turns, with what each has waiting."""
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at = 0.0
        self._shut_until = 0.0
        self._next_paced_at = 0.0
        self._check_clock_at = 0.0
        self._retrying_until = 0.0
        self.revoked = asyncio.Event()
        """Set by a 401. Nothing passes then, as enough more would get the host's address banned."""
        self.trace = aiohttp.TraceConfig(SimpleNamespace)
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)

    def enter(self, key: Hashable, server: int, urgency: Urgency, go: Go) -> None:
        """Call `go` when the budget allows. Entering again can only move a key forward."""
        for earlier, queue in enumerate(self._queues):
            if key in queue.get(server, ()):
                if earlier <= urgency:
                    return
                del queue[server][key]
                if not queue[server]:
                    del queue[server]
        self._queues[urgency].setdefault(server, {})[key] = go
        if self.metrics:
            self._entered_at.setdefault(key, time.monotonic())
        self._admit()

    def give_back(self, slot: Slot) -> None:
        if slot in self._slots:
            self._free(slot)
            self._admit()

    @property
    def is_shut(self) -> bool:
        return self.revoked.is_set() or self._shut_until > time.monotonic()

    @property
    def has_retried_an_answer(self) -> bool:
        """Whether discord.py has just sent an interaction's answer again after a server error."""
        return self._retrying_until > time.monotonic()

    def reopen(self) -> None:
        """The token has proved to be good after all."""
        self.revoked.clear()
        self._admit()

    def shut(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _admit(self) -> None:
        if self.revoked.is_set():
            return
        now, slots = time.monotonic(), self._slots
        while slots and slots[0].free_at <= now:
            self._free(slots[0])
        for urgency, queue in enumerate(self._queues):
            while queue:
                if self._shut_until > now:
                    self._wake_at(self._shut_until)
                    return
                if (server := self._next_in_turn(queue)) is None:
                    self._wake_at(slots[0].free_at)
                    break
                if urgency in _PACED and not self._is_on_pace(now):
                    break
                self._grant(queue, server, now)

    def _next_in_turn(self, queue: Iterable[int]) -> int | None:
        if free := self._limit - len(self._slots):
            for server in queue:
                if self._held[server] < free * HELD_PER_FREE:
                    return server
        return None

    def _grant(self, queue: dict[int, dict[Hashable, Go]], server: int, now: float) -> None:
        waiting = queue.pop(server)
        go = waiting.pop(key := next(iter(waiting)))
        if waiting:
            queue[server] = waiting
        if self.metrics:
            self.metrics.gate_wait.observe(now - self._entered_at.pop(key))
        self._slots.append(slot := Slot(now + TRAVEL + 1, server))
        self._held[server] += 1
        go(slot)

    def _free(self, slot: Slot) -> None:
        self._slots.remove(slot)
        self._held[slot.server] -= 1
        if not self._held[slot.server]:
            del self._held[slot.server]

    def _server_in(self, path: str) -> int:
        """The server that a request is for, by its address."""
        if not (place := _PLACE.search(path)):
            return NO_SERVER
        if place[1] == "guilds":
            return int(place[2])
        guild = getattr(self._find_channel(int(place[2])), "guild", None)
        return guild.id if guild else NO_SERVER

    def _is_on_pace(self, now: float) -> bool:
        gap = 1 / (self._limit * PACED_SHARE)
        if self._next_paced_at > now + 1e-6:
            self._wake_at(self._next_paced_at)
            return False
        self._next_paced_at = max(self._next_paced_at, now - (PACED_BURST - 1) * gap) + gap
        return True

    def _wake_at(self, moment: float) -> None:
        async def ring() -> None:
            await self._clock.sleep(moment - time.monotonic())
            self._alarm = None
            self._admit()

        if not self._alarm or moment < self._alarm_at:
            self.shut()
            self._alarm, self._alarm_at = asyncio.create_task(ring()), moment

    async def _before(
        self,
        _: aiohttp.ClientSession,
        attempt: SimpleNamespace,
        request: aiohttp.TraceRequestStartParams,
    ) -> None:
        attempt.slot = None
        if "Authorization" not in request.headers:
            return  # an interaction's answer, or the gateway
        held = ticket.get() or Ticket(Urgency.SPARE)
        if held.is_exempt:
            return
        slot, held.slot = held.slot, None
        if not slot or slot.free_at <= time.monotonic():
            granted: asyncio.Future[Slot] = asyncio.get_running_loop().create_future()

            def go(slot: Slot) -> None:
                if not granted.done():
                    granted.set_result(slot)

            self.enter(granted, self._server_in(request.url.path), held.urgency, go)
            slot = await granted
        attempt.slot, attempt.left_at = slot, time.monotonic()
        slot.free_at = attempt.left_at + TRAVEL + 1

    async def _after(
        self,
        _: aiohttp.ClientSession,
        attempt: SimpleNamespace,
        request: aiohttp.TraceRequestEndParams,
    ) -> None:
        if not attempt.slot:
            if request.response.status >= 500:
                self._retrying_until = time.monotonic() + RETRIES_TAKE
            return
        now, answer = time.monotonic(), request.response
        attempt.slot.free_at = min(attempt.slot.free_at, now + 1)
        if self.metrics:
            self.metrics.requests.inc()
            self.metrics.rate_limits.inc(answer.status == 429)
        if now > self._check_clock_at and now - attempt.left_at < 1 and "Date" in answer.headers:
            self._check_clock_at = now + CLOCK_CHECK
            self._clock.correct(parsedate_to_datetime(answer.headers["Date"]).timestamp() + 0.5)
        if answer.status < 400:
            return
        if answer.status == 401:
            self.revoked.set()
        # discord.py retries some errors for many seconds before it raises them.
        if (held := ticket.get()) and held.on_error:
            held.on_error()
        # Without a Via header it is Cloudflare's, and holds for every route.
        if answer.status == 429 and "Via" not in answer.headers:
            until = now + float(answer.headers.get("Retry-After", 60))
            self._shut_until = max(self._shut_until, until)
            log.warning(
                "Cloudflare has banned this address. Nothing is sent for %d s.", until - now
            )
