"""/startgame starts_in: a lobby that waits for its time, and starts with whoever answers."""

import re

import pytest

from bot.channel.engine.inputs import Source
from bot.channel.engine.outgoing import MessageKind
from bot.channel.hearing import heard
from bot.times import DAY, HOUR, time_of
from referee.game.modes import MODES
from tests.bot.channel.test_edits_during_reconnect import reconnecting
from tests.bot.club import labels, pick, private, text_of
from tests.bot.features.calls.test_pingme import calls, subscribe
from tests.bot.features.games.test_option_forms import submit

HERE = "I'm here"
WAIT = 120


async def plan(club, people=3, minutes=120, **options):
    """The first few people sign up. This gives the card."""
    host, *others = club.people[:people]
    card = (await club.slash(host, "startgame", starts_in=minutes, **options)).response
    for person in others:
        await person.click(card, label="Join")
    return card


async def plan_and_wait(club, people=3, **options):
    """This gives the roll call."""
    await plan(club, people, **options)
    await club.wait(2 * HOUR + 1)
    return club.with_button(HERE)


async def answer(call, *people):
    for person in people:
        await person.click(call, label=HERE)


def record_of(club):
    (driver,) = club.bot.registry.by_channel.values()
    return driver.record


def playing(club):
    record = record_of(club)
    return record.users if record.play.started else []


def ids(*people):
    return [person.id for person in people]


def notified(club):
    """Whom each message notified as it was sent. A later edit changes what `club.pinged` gives."""
    requests = club.env.http_requests
    sent = (r.json for r in requests if r.method == "POST" and r.path.endswith("/messages"))
    loud = (body for body in sent if not body.get("flags"))
    users = ({*map(int, body["allowed_mentions"].get("users", ()))} for body in loud)
    return [*filter(None, users)]


def start_on(message):
    return int(re.search(r"<t:(\d+):f>", text_of(message))[1])


async def test_a_full_lobby_waits_a_whole_day_and_then_calls_everyone(club, ann, ben):
    card = await plan(club, 2, minutes=24 * 60, players=2)
    assert start_on(card) == pytest.approx(time_of(card.id) + DAY, abs=2)
    assert "I will call you" in private(await ben.click(card, label="Join"))
    await club.wait(DAY - 10)
    assert [post.id for post in club.posts()] == [card.id]
    await club.wait(11)
    assert notified(club) == [{ann.id, ben.id}]
    assert "120 seconds" in club.last.content
    await answer(call := club.last, ben, ben)
    assert not playing(club)
    await answer(call, ann)
    await club.play("gate earth")
    assert "**earth** (2)" in club.last.content


@pytest.mark.parametrize("mode", MODES)
async def test_it_starts_without_an_absent_host(club, ann, ben, cat, mode):
    await answer(await plan_and_wait(club, mode=mode), ben, cat)
    await club.wait(WAIT - 5)
    assert not playing(club)
    await club.wait(6)
    assert playing(club) == ids(ben, cat)
    assert "Game on" in club.last.content
    await club.restart()
    assert playing(club) == ids(ben, cat)


async def test_someone_who_was_absent_has_no_result(club, ben, cat):
    await answer(await plan_and_wait(club), *club.people[:2])
    await club.wait(WAIT)
    await club.play("gate earth hat tree ox")
    assert "Rating" in await club.stats(ben)
    assert "Rating" not in await club.stats(cat)


async def test_those_who_answer_keep_their_teams(club, ben, cat, dan):
    await answer(await plan_and_wait(club, 4, mode="teams"), ben, cat, dan)
    await club.wait(WAIT)
    assert (playing(club), club.game.sides) == (ids(ben, cat, dan), (2, 1, 2))


@pytest.mark.parametrize(
    ("people", "options"),
    [(1, {"players": 1}), (1, {"players": 2, "computers": 1}), (2, {"computers": 1})],
)
async def test_one_person_is_enough_alone_or_with_a_computer(club, ann, people, options):
    await answer(await plan_and_wait(club, people, **options), ann)
    await club.wait(WAIT)
    assert playing(club) == ids(ann)


async def test_it_moves_to_its_thread_when_it_starts(club, ben, cat):
    await answer(await plan_and_wait(club, thread=True), ben, cat)
    assert not club.channel.threads
    await club.wait(WAIT)
    (thread,) = club.channel.threads
    await club.play("gate", thread)
    assert "**gate** (1)" in club.posts(thread)[-1].content


async def test_people_can_come_and_go_during_the_call(club, ann, ben, cat, dan):
    card = await plan(club)
    await club.wait(2 * HOUR + 1)
    await ann.click(card, label="Leave")
    await answer(club.with_button(HERE), dan)
    await pick(ben, card, "Knockout")
    await cat.click(card, label="Join")
    assert not playing(club)
    await ben.click(card, label="Start now")
    assert playing(club) == ids(ben, cat, dan)
    assert sum("Time to play" in post.content for post in club.posts()) == 1


async def test_with_one_answer_the_lobby_stays_open_for_latecomers(club, ann, ben):
    await answer(call := await plan_and_wait(club, 2, players=2), ben)
    await club.wait(WAIT)
    assert "Too few answered" in club.last.content
    assert "ben can start or change the game" in club.last.content
    assert heard(club.last, Source.HISTORY, record_of(club), club.bot.user.id).kind is (
        MessageKind.UPDATE
    )
    await club.restart()
    await club.wait(9 * 60)
    await answer(call, ann)
    assert playing(club) == ids(ben, ann)


async def test_a_host_whom_nobody_joined_is_not_made_to_play_alone(club, ann):
    await answer(await plan_and_wait(club, 1), ann)
    assert "Too few answered" in club.last.content
    await club.wait(10 * 60 + 1)
    assert "lobby is closed" in club.posts()[0].content


@pytest.mark.parametrize("send_fails", [False, True])
async def test_with_no_answer_the_game_is_called_off(club, ann, send_fails):
    await plan_and_wait(club)
    if send_fails:
        club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.wait(WAIT - 0.5)
    await club.restart()
    await club.wait(60)
    card, _call, last = club.posts()
    assert "nobody came" in card.content
    assert "Nobody answered" in last.content
    assert not (await club.slash(ann, "startgame")).response.ephemeral


async def test_the_host_can_start_at_once_with_those_who_have_just_joined(club, ann, ben):
    card = await plan(club, 2)
    assert "Only player 1" in private(await ben.click(card, label="Start now"))
    await ann.click(card, label="Start now")
    assert playing(club) == ids(ann, ben)


async def test_an_early_start_calls_those_who_expect_it_later(club, ann, ben, cat):
    card = await plan(club)
    await club.wait(HOUR)
    await ann.click(card, label="Start now")
    await ann.click(card, label="Start now")
    assert notified(club) == [{ben.id, cat.id}]
    await answer(club.last, cat)
    await club.wait(WAIT + 1)
    assert playing(club) == ids(ann, cat)


async def test_an_early_start_that_nobody_answers_keeps_the_plan(club, ann, ben):
    card = await plan(club, 2)
    starts_at = start_on(card)
    await club.wait(HOUR)
    await ann.click(card, label="Start now")
    await club.wait(WAIT + 1)
    assert start_on(club.last) == start_on(card) == starts_at
    await club.wait(HOUR - WAIT)
    assert notified(club) == [{ben.id}, {ann.id, ben.id}]


@pytest.mark.parametrize("down_for", [60, 2 * HOUR + 600, 7 * HOUR])
async def test_the_call_comes_once_across_restarts(club, ann, ben, down_for):
    await plan(club, 2)
    async with club.downtime():
        await club.wait(down_for)
    await club.wait(max(2 * HOUR - down_for, 0) + 1)
    await club.restart()
    await club.wait(WAIT - 10)
    assert notified(club) == [{ann.id, ben.id}]
    await answer(club.last, ann, ben)
    assert playing(club) == ids(ann, ben)


async def test_a_short_outage_begins_the_wait_again(club, ann, ben):
    await answer(await plan_and_wait(club), ann, ben)
    async with club.downtime():
        await club.wait(WAIT - 10)
    await club.wait(WAIT - 5)
    assert (playing(club), len(notified(club))) == ([], 1)
    await club.wait(6)
    assert playing(club) == ids(ann, ben)


@pytest.mark.parametrize("how", ["resumed", "new session"])
@pytest.mark.parametrize(("deaf_for", "calls_made"), [(WAIT - 10, 1), (WAIT + 60, 2)])
async def test_a_lost_connection_costs_no_seat(club, ann, ben, how, deaf_for, calls_made):
    await answer(await plan_and_wait(club), ann, ben)
    async with reconnecting(club, how):
        await club.wait(deaf_for)
    await club.wait(WAIT - 5)
    assert (playing(club), len(notified(club))) == ([], calls_made)


@pytest.mark.logs_errors
async def test_a_full_disk_only_puts_the_call_off(club, ann, ben):
    await plan(club, 2)
    await club.wait(2 * HOUR - 5)
    with club.disk_full():
        await club.wait(WAIT + 30)
    await club.wait(WAIT - 10)
    assert notified(club) == [{ann.id, ben.id}]
    await answer(club.last, ann, ben)
    assert playing(club) == ids(ann, ben)


@pytest.mark.parametrize(
    ("down_for", "asked"), [(WAIT + 60, slice(2, 3)), (600, slice(3)), (3 * HOUR, slice(3))]
)
async def test_a_call_that_ran_out_in_an_outage_is_made_again(club, down_for, asked):
    await answer(await plan_and_wait(club), *club.people[:2])
    async with club.downtime():
        await club.wait(down_for)
    await club.wait(WAIT - 10)
    assert notified(club)[1:] == [{*ids(*club.people[asked])}]
    await answer(club.last, *club.people[asked])
    assert playing(club) == ids(*club.people[:3])


async def test_the_wait_begins_when_the_call_reaches_the_channel(club, ann, ben):
    await plan(club, 2)
    await club.wait(2 * HOUR - 5)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=8)
    await club.wait(200)
    _card, call = club.posts()
    shown = int(re.search(r"<t:(\d+):R>", call.content)[1])
    assert shown == pytest.approx(time_of(call.id) + WAIT, abs=2)
    await answer(call, ann, ben)
    assert playing(club) == ids(ann, ben)


async def test_the_menu_the_form_and_a_lock_keep_the_time(club, ann):
    card = await plan(club, 1, players=2)
    starts_at = start_on(card)
    await pick(ann, card, "With a computer")
    await submit(ann, card, lives="2")
    assert (club.game.options.computers, club.game.options.lives) == (1, 2)
    await club.slash(club.mod, "settings", computers=1, lives=3, locked=True)
    await club.restart()
    assert (start_on(card), club.game.options.lives, playing(club)) == (starts_at, 3, [])


async def test_a_lock_allows_it_and_a_rematch_does_not_repeat_it(club, ann, ben):
    await club.slash(club.mod, "settings", locked=True)
    await answer(await plan_and_wait(club, 2, players=2), ann, ben)
    await club.play("ox")
    for person in (ann, ben):
        await person.click(club.ending, label="Rematch")
    assert playing(club) == ids(ben, ann)


async def test_someone_who_wants_to_play_meanwhile_is_told_how(club, ann, ben):
    await club.start(1)
    await club.play("ox")
    card = await plan(club, 1, players=1)
    for refused in (
        await club.slash(ben, "startgame"),
        await ben.click(club.ending, label="Rematch"),
    ):
        assert "in a thread or another channel" in private(refused)
        assert start_on(refused.response) == start_on(card)
        assert "Join" in labels(refused.response.message)
    assert "Only player 1 or a moderator" in private(await club.slash(ben, "stopgame"))
    await club.slash(club.mod, "stopgame")
    await club.wait(3 * HOUR)
    assert "called off" in club.last.content


async def test_subscribers_are_called_when_it_is_planned_and_told_the_time(club, dan):
    await subscribe(club, dan)
    card = await plan(club)
    (call,) = calls(club)
    assert (club.pinged(call), start_on(call)) == ({dan.id}, start_on(card))
    await club.wait(3 * HOUR)
    assert sum(dan.id in each for each in notified(club)) == 1


async def test_someone_who_is_forgotten_is_not_called(club, ann, ben, cat):
    await plan(club)
    asked = (await club.slash(ben, "forgetme")).response
    await ben.click(asked, label=labels(asked.message)[0])
    await club.wait(2 * HOUR + 1)
    assert notified(club) == [{ann.id, cat.id}]


async def test_a_game_whose_time_is_long_past_closes_and_calls_nobody(club):
    await plan(club)
    async with club.downtime():
        await club.env.advance_time(2 * DAY)
    assert not club.bot.registry.by_channel
    assert not any(map(club.pinged, club.posts()))


async def test_those_who_joined_are_told_when_it_is_called_off(club, ann, ben, cat):
    await plan(club)
    await club.wait(HOUR)
    await club.slash(ann, "stopgame")
    await club.restart()
    (told,) = (post for post in club.posts() if "has been called off" in text_of(post))
    assert club.pinged(told) == {ben.id, cat.id}
