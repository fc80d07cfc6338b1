"""Seeded games through crashes, failed and slow sends, and doubled, late and missing events."""

import random
from collections import Counter

import pytest

from bot.table.inputs import Setback, time_of
from bot.table.outgoing import MessageKind, Outage, Task
from referee import Fault
from referee.dictionary import word_list
from referee.events import Accepted, Ended, Ending, Left, Milestone, Slipped, Started
from referee.game import Game
from referee.options import Options
from tests.table.world import World

PEOPLE = (101, 102, 103)
WORDS = word_list("computer-common")


def play(seed, risk):
    """Players aim at the table's real turn, as far as the stored steps have it."""
    rng, faults = random.Random(seed), random.Random(-seed)
    options = Options(
        3 + (computers := rng.choice([0, 0, 1])),
        mode="knockout",
        lives=3,
        timer=rng.choice([0, 0, 30]),
        dictionary=rng.random() < 0.3,
        computers=computers,
    )
    world, meant = World(options, PEOPLE, faults), {}
    world.risk = risk
    for _ in range(60):
        game = world.game
        if game.ended:
            break
        if person := world.record.user_in(game.seat):
            legal = rng.choice(
                [w for w in WORDS.starting(game.link) if not game.check(w)] or ["ox"]
            )
            word = rng.choice([legal] * 5 + ["ox", "qqq" + legal, legal + "zq", "0 idea"])
            meant[world.say(person, word)] = (game.seat, word)
        for _ in range(faults.randrange(12) if risk else 99):
            world.tick()
        if world.happens():
            world.crash()
        if rng.random() < 0.4 or not person:
            world.wait(rng.choice([2, 2, 2, 35]))
    world.risk = 0
    world.wait(300)
    world.crash()
    world.wait(6 * 3600)
    return world, meant


def events_of(world, *kinds):
    return [event for step in world.steps for event in step.events if isinstance(event, kinds)]


def told(world):
    return [update.item for _, draft in world.told for update in draft.updates]


@pytest.mark.parametrize("seed", range(150))
def test_all_that_is_owed_is_told_once_and_in_order(seed):
    world, _ = play(seed, risk=0.15)
    owed = (Started, Slipped, Left, Ended)
    assert [item for item in told(world) if isinstance(item, owed)] == events_of(world, *owed)
    words = [
        word
        for item in told(world)
        for word in (item.counted if isinstance(item, Outage) else [item])
        if isinstance(word, Accepted)
    ]
    assert Counter(words) == Counter(events_of(world, Accepted))
    parts = Counter(draft.kind for _, draft in world.told)
    assert (parts[MessageKind.ENDING], parts[MessageKind.RECAP]) == (1, world.game.position > 4)
    assert world.table.due(world.now)[0] is Task.CLOSE


@pytest.mark.parametrize("seed", range(400, 500))
def test_the_result_is_that_of_a_game_with_no_faults_or_forgives(seed):
    """A fault may cost a message its effect. It never gives one a different effect."""
    world, meant = play(seed, risk=0.15)
    clean, prompts = Game(world.options), [id for id, draft in world.told if draft.prompt]
    used = set()
    for step in world.steps:
        first = step.events[0] if step.events else None
        if isinstance(first, Accepted | Slipped) and first.word and first.seat <= len(PEOPLE):
            assert meant[step.cursor] == (clean.seat, first.word)
            assert clean.say(first.word) == list(step.events)
            assert step.cursor not in used
            used.add(step.cursor)
        elif isinstance(first, Slipped) and first.fault is Fault.OUT_OF_TIME:
            shown = max(id for id in prompts if time_of(id) < step.active_at)
            assert step.active_at - time_of(shown) >= clean.seconds
            in_time = [
                word
                for id, (seat, word) in meant.items()
                if seat == first.seat and id > shown and time_of(id) < time_of(shown) + 30
            ]
            assert not any(clean.is_playable(w) and not clean.is_unknown(w) for w in in_time)
        for event in step.events:
            clean.apply(event)


@pytest.mark.parametrize("seed", range(20))
def test_with_no_faults_nothing_is_forgiven(seed):
    world, meant = play(seed, risk=0)
    slips = [slip.word for slip in events_of(world, Slipped)]
    assert slips.count("ox") == [word for _, word in meant.values()].count("ox")
    assert world.game.ended.reason in (Ending.PLAYED_OUT, Ending.IDLE)


def test_a_send_that_hangs_hides_the_turn_and_starts_no_clock():
    world = World(Options(2, timer=10), PEOPLE[:2], random.Random(0))
    world.say(101, "gate")
    world.tick()
    world.tick()
    world.now += 60
    world.tell(world.channel[-1]._replace(id=world.new_id(), author=102, text="zebra"))
    world.pump()
    assert (world.game.ended, world.table.status(world.now).time_left) == (None, 10)


def test_a_first_try_that_arrives_after_all_swallows_no_later_verdict():
    world = World(Options(2, "knockout", 3), PEOPLE[:2], random.Random(0))
    world.say(101, "gate")
    world.tick()
    world.tick()
    first_try, world.request = world.request, None
    world.tell(Setback.FAILED)
    world.say(102, "ox")
    world.tick()
    world.now += 2
    world.start_request()
    world.finish_request()  # the history does not have it
    world.post(first_try)
    world.gateway.clear()
    world.wait(5)
    assert [item.word for item in told(world) if isinstance(item, Accepted | Slipped)] == [
        "gate",
        "ox",
    ]


def play_endless(seed, risk):
    rng, meant = random.Random(seed), {}
    options = Options(0, dictionary=True, twist=rng.choice(["none", "longer"]), endless=True)
    world = World(options, PEOPLE[:1], random.Random(-seed))
    world.risk = risk
    for _ in range(70):
        game, person = world.game, rng.randrange(101, 106)
        legal = rng.choice([w for w in WORDS.starting(game.link) if not game.check(w)] or ["ox"])
        word = rng.choice([legal] * 12 + ["zebra", "nice", legal + "zq"])
        meant[world.say(person, word)] = (person, word)
        for _ in range(world.rng.randrange(12) if risk else 99):
            world.tick()
        if world.happens():
            world.crash()
        world.wait(rng.choice([0, 0, 6]))
    world.risk = 0
    world.wait(300)
    world.crash()
    world.wait(300)
    return world, meant


@pytest.mark.parametrize("seed", range(80))
def test_an_endless_chain_loses_and_doubles_nothing(seed):
    world, meant = play_endless(seed, risk=0.15 * (seed > 5))
    owed = (Slipped, Milestone)
    assert [item for item in told(world) if isinstance(item, owed)] == events_of(world, *owed)
    in_words = Counter(
        n.message_id for _, draft in world.told for n in draft.updates if type(n.item) is Accepted
    )
    assert set(in_words.values()) <= {1}

    clean, moves = Game(world.options), []
    for step in world.steps:
        if step.events and isinstance(move := step.events[0], Accepted | Slipped):
            assert meant[step.cursor] == (world.record.user_in(move.seat), move.word)
            assert move.seat != clean.last_seat
            assert clean.say(move.word, seat=move.seat) == list(step.events)
            assert isinstance(move, Slipped) or step.cursor in {*in_words, *world.reacted}
            moves.append(step.cursor)
        for event in step.events:
            clean.apply(event)
    assert moves == sorted(set(moves))
    assert len(moves) > 20
