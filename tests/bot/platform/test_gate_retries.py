"""Two requests that have both failed, and that wait at the gate to be tried again."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.platform.gate import Ticket, ticket
from bot.platform.urgency import Urgency
from tests.bot.platform.test_gate import Rig, request_to


class Retries(Rig):
    def __init__(self):
        super().__init__(per_second=2)
        self.failed, self.retried, self.tasks = [], [], {}
        self._both_sent = asyncio.Barrier(2)

    async def fail(self, status=502, headers=(), **urgencies):
        """Two requests are on their way at once. Each gets this answer, and tries again."""
        answer = SimpleNamespace(response=SimpleNamespace(status=status, headers=dict(headers)))
        for name, urgency in urgencies.items():
            self.tasks[name] = asyncio.create_task(self._send(name, urgency, answer))
        await self.wait(0.05)

    async def _send(self, name, urgency, answer):
        ticket.set(Ticket(urgency, on_error=lambda: self.failed.append(name)))
        attempt, trace = SimpleNamespace(), self.gate.trace
        await trace.on_request_start[0](None, attempt, request_to())
        await self._both_sent.wait()
        await trace.on_request_end[0](None, attempt, answer)
        await self.request()
        self.retried.append(name)


@pytest.fixture
async def rig(monkeypatch):
    rig = Retries()
    monkeypatch.setattr("bot.platform.gate.time", SimpleNamespace(monotonic=lambda: rig.time))
    yield rig
    rig.gate.shut()
    for task in rig.tasks.values():
        task.cancel()


async def test_both_retries_wait_for_the_budget_and_each_spends_its_own_share(rig):
    await rig.fail(first=Urgency.AWAITED, second=Urgency.AWAITED)
    rig.enter("next")
    await rig.wait(0.85)
    assert rig.retried == []
    await rig.wait(0.2)
    assert (rig.retried, rig.admitted) == (rig.failed, [])
    assert sorted(rig.failed) == ["first", "second"]
    await rig.wait(1.3)
    assert rig.admitted == ["next"]


async def test_each_retry_keeps_its_own_urgency(rig):
    await rig.fail(recap=Urgency.SPARE, verdict=Urgency.VERDICT)
    rig.enter("word", "another")
    await rig.wait(1.05)
    assert (rig.retried, rig.admitted) == (["verdict"], ["word"])
    await rig.wait(1.3)
    assert (rig.retried, rig.admitted) == (["verdict", "recap"], ["word", "another"])


async def test_a_retry_that_is_given_up_does_not_strand_the_other(rig):
    await rig.fail(dropped=Urgency.VERDICT, kept=Urgency.AWAITED)
    rig.tasks["dropped"].cancel()
    await rig.wait(1.05)
    assert rig.retried == ["kept"]


async def test_cloudflares_limit_holds_both_retries_and_then_lets_both_go(rig):
    await rig.fail(429, {"Retry-After": "3"}, word=Urgency.AWAITED, verdict=Urgency.VERDICT)
    await rig.wait(2.85)
    assert rig.retried == []
    await rig.wait(0.2)
    assert rig.retried == ["verdict", "word"]
