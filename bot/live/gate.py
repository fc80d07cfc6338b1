"""The request budget. Discord allows so many requests a second; discord.py only reacts to that."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.live.discord_clock import DiscordClock
from bot.live.metrics import Metrics
from bot.table.outgoing import Urgency

log = logging.getLogger(__name__)

# A request counts for a second from when it reaches Discord, which is no later than its answer,
# and in all but freak cases no later than this after it left.
TRAVEL = 0.2
# Catching up leaves the rest of the budget to games that are live.
CATCHING_UP_SHARE = 0.8
CATCHING_UP_BURST = 8
CLOCK_CHECK = 10
RETRIES_TAKE = 10


@dataclass(slots=True, eq=False)
class Slot:
    """One request's share of the budget, which is free again at this monotonic time."""

    free_at: float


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


class Gate:
    """Holds each request back until the budget has room, and lets the most urgent go first."""

    def __init__(
        self, per_second: int, clock: DiscordClock, metrics: Metrics | None = None
    ) -> None:
        self.metrics = metrics
        self._entered_at: dict[Hashable, float] = {}
        self._limit = per_second
        self._clock = clock
        self._slots: deque[Slot] = deque()
        self._queues: list[dict[Hashable, Callable[[Slot], None]]] = [{} for _ in Urgency]
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at = 0.0
        self._shut_until = 0.0
        self._catch_up_at = 0.0
        self._check_clock_at = 0.0
        self._retrying_until = 0.0
        self.revoked = asyncio.Event()
        """Set by a 401. Nothing passes then, as enough more would get the host's address banned."""
        self.trace = aiohttp.TraceConfig(SimpleNamespace)
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)

    def enter(self, key: Hashable, urgency: Urgency, go: Callable[[Slot], None]) -> None:
        """Call `go` when the budget allows. Entering again can only move a key forward."""
        for queue in self._queues[: urgency + 1]:
            if key in queue:
                return
        for queue in self._queues[urgency + 1 :]:
            queue.pop(key, None)
        self._queues[urgency][key] = go
        if self.metrics:
            self._entered_at.setdefault(key, time.monotonic())
        self._admit()

    def give_back(self, slot: Slot) -> None:
        if slot in self._slots:
            self._slots.remove(slot)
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
            slots.popleft()
        for urgency, queue in enumerate(self._queues):
            while queue:
                is_full = len(slots) >= self._limit
                opens_at = max(slots[0].free_at if is_full else 0, self._shut_until)
                if opens_at > now:
                    self._wake_at(opens_at)
                    return
                if urgency == Urgency.CATCHING_UP and not self._may_catch_up(now):
                    break
                slots.append(Slot(now + TRAVEL + 1))
                key = next(iter(queue))
                if self.metrics:
                    self.metrics.gate_wait.observe(time.monotonic() - self._entered_at.pop(key))
                queue.pop(key)(slots[-1])

    def _may_catch_up(self, now: float) -> bool:
        gap = 1 / (self._limit * CATCHING_UP_SHARE)
        if self._catch_up_at > now + 1e-6:
            self._wake_at(self._catch_up_at)
            return False
        self._catch_up_at = max(self._catch_up_at, now - (CATCHING_UP_BURST - 1) * gap) + gap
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

            self.enter(granted, held.urgency, go)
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
