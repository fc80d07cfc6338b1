"""The request budget, on a clock that moves only when the test says so."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.platform.gate import NO_SERVER, Gate, Ticket, ticket
from bot.platform.urgency import Urgency

TOKEN = {"Authorization": "Bot token"}
BUSY, QUIET = 1, 2
CHANNELS = {10: SimpleNamespace(guild=SimpleNamespace(id=BUSY))}


def request_to(path="/users/@me", headers=TOKEN):
    return SimpleNamespace(headers=headers, url=SimpleNamespace(path=f"/api/v10{path}"))


class Rig:
    def __init__(self, per_second):
        self.time, self.sleepers, self.admitted, self.corrected = 100.0, [], [], []
        clock = SimpleNamespace(sleep=self.sleep, correct=self.corrected.append)
        self.gate = Gate(per_second, clock, CHANNELS.get)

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

    def enter(self, *keys, urgency=Urgency.AWAITED, server=NO_SERVER):
        for key in keys:
            self.gate.enter(key, server, urgency, lambda slot, key=key: self.admitted.append(key))

    async def request(self, status=200, headers=(), sent=TOKEN, takes=0, path="/users/@me"):
        attempt, trace = SimpleNamespace(), self.gate.trace
        await trace.on_request_start[0](None, attempt, request_to(path, sent))
        await asyncio.sleep(0)
        self.time += takes
        answer = SimpleNamespace(response=SimpleNamespace(status=status, headers=dict(headers)))
        await trace.on_request_end[0](None, attempt, answer)


@pytest.fixture
async def rig(monkeypatch, request):
    rig = Rig(getattr(request, "param", 2))
    monkeypatch.setattr("bot.platform.gate.time", SimpleNamespace(monotonic=lambda: rig.time))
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
    rig.gate.enter("unused", NO_SERVER, Urgency.AWAITED, slots.append)
    rig.enter("a", "b")
    rig.gate.give_back(*slots)
    assert rig.admitted == ["a", "b"]


@pytest.mark.parametrize("rig", [50], indirect=True)
async def test_morning_posts_come_last_and_leave_room(rig):
    for number in range(250):
        rig.enter(number, urgency=Urgency.AWAITED if number < 50 else Urgency.LAST, server=number)
    rig.enter("recap", urgency=Urgency.SPARE, server=QUIET)
    await rig.wait(1.7)
    assert rig.admitted[50:52] == ["recap", 50]
    rig.enter("verdict", urgency=Urgency.VERDICT, server=QUIET)
    assert rig.admitted[-1] == "verdict"


@pytest.mark.parametrize("rig", [50], indirect=True)
async def test_catching_up_leaves_room_for_live_games(rig):
    rig.enter(*range(200), urgency=Urgency.CATCHING_UP)
    rig.enter("recap", urgency=Urgency.SPARE)
    assert rig.admitted == [*range(8), "recap"]
    await rig.wait(0.51)
    assert len(rig.admitted) == 9 + 20


@pytest.mark.parametrize("rig", [50], indirect=True)
@pytest.mark.parametrize("urgency", Urgency)
@pytest.mark.parametrize("floods", [1, 3])
async def test_a_word_never_waits_for_a_flood_in_other_servers(rig, urgency, floods):
    for number in range(600):
        rig.enter(number, urgency=urgency, server=100 + number % floods)
    for word in "abcdefgh":
        rig.enter(word, server=QUIET)
        assert rig.admitted[-1] == word
        await rig.wait(0.5)
    assert len(rig.admitted) > 130


@pytest.mark.parametrize("rig", [50], indirect=True)
@pytest.mark.parametrize(("servers", "used"), [(1, 40), (2, 45), (5, 48), (20, 50)])
async def test_the_more_servers_ask_the_more_of_the_budget_is_used(rig, servers, used):
    for number in range(200):
        rig.enter(number, server=100 + number % servers)
    assert len(rig.admitted) == used
    await rig.wait(1.25)
    assert len(rig.admitted) == 2 * used


async def test_servers_take_turns_when_the_budget_is_spent(rig):
    rig.enter(*"abcdef", server=BUSY)
    rig.enter("word", server=QUIET)
    await rig.wait(1.25)
    assert rig.admitted == ["a", "b", "c", "word"]


@pytest.mark.parametrize("rig", [50], indirect=True)
async def test_a_slot_that_is_given_back_does_not_count_against_its_server(rig):
    slots = []
    for number in range(40):
        rig.gate.enter(number, BUSY, Urgency.AWAITED, slots.append)
    for slot in slots:
        rig.gate.give_back(slot)
    rig.enter(*range(50), server=BUSY)
    assert len(rig.admitted) == 40


@pytest.mark.parametrize("rig", [50], indirect=True)
@pytest.mark.parametrize(
    ("path", "waits"),
    [
        (f"/guilds/{BUSY}/members/7/roles/8", True),
        ("/channels/10/messages/9", True),
        (f"/guilds/{QUIET}/members/7/roles/8", False),
        ("/channels/11/messages/9", False),
    ],
)
async def test_a_role_or_an_edit_comes_out_of_its_own_servers_share(rig, path, waits):
    rig.enter(*range(40), server=BUSY)
    request = asyncio.create_task(rig.request(path=path))
    await rig.wait(1)
    assert request.done() != waits
    await rig.wait(0.3)
    assert request.done()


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
    rig.gate.enter("word", NO_SERVER, held.urgency, lambda slot: setattr(held, "slot", slot))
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
