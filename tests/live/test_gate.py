"""The request budget, on a clock that moves only when the test says so."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.live.gate import Gate, Ticket, ticket
from bot.table.outgoing import Urgency

TOKEN = {"Authorization": "Bot token"}


class Rig:
    def __init__(self, per_second):
        self.time, self.sleepers, self.admitted, self.corrected = 100.0, [], [], []
        self.gate = Gate(
            per_second, SimpleNamespace(sleep=self.sleep, correct=self.corrected.append)
        )

    async def sleep(self, seconds):
        self.sleepers.append((self.time + seconds, woken := asyncio.Event()))
        await woken.wait()

    async def wait(self, seconds):
        for _ in range(round(seconds * 100)):
            self.time += 0.01
            for until, woken in self.sleepers:
                if until <= self.time:
                    woken.set()
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    def enter(self, *keys, urgency=Urgency.AWAITED):
        for key in keys:
            self.gate.enter(key, urgency, lambda slot, key=key: self.admitted.append(key))

    async def request(self, status=200, headers=(), sent=TOKEN, takes=0):
        attempt, trace = SimpleNamespace(), self.gate.trace
        await trace.on_request_start[0](None, attempt, SimpleNamespace(headers=sent))
        await asyncio.sleep(0)
        self.time += takes
        answer = SimpleNamespace(response=SimpleNamespace(status=status, headers=dict(headers)))
        await trace.on_request_end[0](None, attempt, answer)


@pytest.fixture
async def rig(monkeypatch, request):
    rig = Rig(getattr(request, "param", 2))
    monkeypatch.setattr("bot.live.gate.time", SimpleNamespace(monotonic=lambda: rig.time))
    yield rig
    rig.gate.shut()


async def test_the_most_urgent_go_first_once_a_second_and_the_way_there_have_passed(rig):
    rig.enter("a", "b", "word", "promoted")
    rig.enter("recap", urgency=Urgency.SPARE)
    rig.enter("promoted", urgency=Urgency.VERDICT)
    rig.enter("word", urgency=Urgency.SPARE)
    await rig.wait(1.15)
    assert rig.admitted == ["a", "b"]
    await rig.wait(0.1)
    assert rig.admitted[2:] == ["promoted", "word"]
    await rig.wait(3)
    assert rig.admitted[4:] == ["recap"]


async def test_a_slot_that_is_not_used_goes_to_the_next_at_once(rig):
    slots = []
    rig.gate.enter("unused", Urgency.AWAITED, slots.append)
    rig.enter("a", "b")
    rig.gate.give_back(*slots)
    assert rig.admitted == ["a", "b"]


@pytest.mark.parametrize("rig", [50], indirect=True)
async def test_catching_up_leaves_room_for_live_games(rig):
    rig.enter(*range(200), urgency=Urgency.CATCHING_UP)
    rig.enter("recap", urgency=Urgency.SPARE)
    assert rig.admitted == [*range(8), "recap"]
    await rig.wait(0.51)
    assert len(rig.admitted) == 9 + 20


@pytest.mark.parametrize("rig", [1], indirect=True)
@pytest.mark.parametrize(("takes", "free_after"), [(0, 1), (0.5, 0.7)])
async def test_an_answer_frees_its_slot_sooner_but_never_later(rig, takes, free_after):
    await rig.request(takes=takes)
    rig.enter("next")
    await rig.wait(free_after - 0.05)
    assert not rig.admitted
    await rig.wait(0.1)
    assert rig.admitted


@pytest.mark.parametrize("rig", [1], indirect=True)
async def test_a_granted_slot_serves_one_attempt_and_an_interaction_needs_none(rig):
    errors = []
    held = Ticket(Urgency.AWAITED, on_error=lambda: errors.append("told"))
    rig.gate.enter("word", held.urgency, lambda slot: setattr(held, "slot", slot))
    ticket.set(held)
    await rig.request(sent={})
    await rig.request(400)
    retry = asyncio.create_task(rig.request())
    await rig.wait(0.9)
    assert (errors, retry.done()) == (["told"], False)
    await rig.wait(0.2)
    assert (errors, retry.done()) == (["told"], True)


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, {"Retry-After": "3"}, 3),
        (429, {}, 60),
        (429, {"Retry-After": "3", "Via": "1.1 google"}, 0),
        (503, {"Retry-After": "3"}, 0),
    ],
)
async def test_only_cloudflares_limit_holds_every_route(rig, status, headers, seconds):
    await rig.request(status, headers)
    rig.enter("next")
    await rig.wait(seconds - 0.1)
    assert bool(rig.admitted) == (not seconds)
    await rig.wait(0.2)
    assert rig.admitted and not rig.gate.revoked.is_set()


async def test_a_shorter_limit_does_not_cut_a_longer_one_short(rig):
    await asyncio.gather(*(rig.request(429, {"Retry-After": s}, takes=0.01) for s in ("9", "1")))
    rig.enter("next")
    await rig.wait(5)
    assert not rig.admitted


async def test_a_dead_token_stops_every_request(rig):
    await rig.request(401)
    rig.enter("next")
    await rig.wait(5)
    assert rig.gate.revoked.is_set() and not rig.admitted


@pytest.mark.parametrize("rig", [50], indirect=True)
async def test_discords_time_is_taken_now_and_then_from_a_quick_answer(rig):
    date = {"Date": "Thu, 01 Jan 1970 00:01:00 GMT"}
    await rig.request()
    await rig.request(headers=date, takes=1.5)
    assert rig.corrected == []
    await rig.request(headers=date)
    await rig.request(headers=date)
    assert rig.corrected == [60.5]
    rig.time += 11
    await rig.request(headers=date)
    assert rig.corrected == [60.5] * 2
