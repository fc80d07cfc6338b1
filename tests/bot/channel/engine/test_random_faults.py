"""Seeded games through crashes, failed and slow sends, and doubled, late and missing events."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.channel.engine.inputs import Setback
from bot.channel.engine.outgoing import MessageKind, Outage, Task
from bot.times import time_of
from referee import Fault
from referee.endless.endless import Endless
from referee.endless.events import Milestone
from referee.game.events import Answered, Left, RoundClosed
from referee.game.game import GamePlay
from referee.moves.second_tries import replacement
from referee.options import ChainOptions, Options
from referee.play.events import Accepted, Ended, Ending, Slipped, Started
from referee.word_lists import word_list
from tests.bot.channel.engine.world import World

PEOPLE = (101, 102, 103)
WORDS = word_list("en-everyday")


def send(world, rng, person, word):
    """Type a word or use /play. Now and then it is edited or deleted afterwards."""
    if not world.risk:
        return world.say(person, word)
    if rng.random() < 0.15 and " " not in word:
        return world.play(person, word)
    message_id = world.say(person, word)
    if rng.random() < 0.15:
        for _ in range(rng.randrange(6)):
            world.tick()
        world.change(message_id, rng.choice([None, word + "s", "zebra"]))
    return message_id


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
        if person := world.record.user_in(game.asked[0]):
            legal = rng.choice(
                [w for w in WORDS.starting(game.link) if not game.check(w)] or ["ox"]
            )
            word = rng.choice([legal] * 5 + ["ox", "qqq" + legal, legal + "zq", "0 idea"])
            meant[send(world, rng, person, word)] = (game.asked[0], word)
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


def as_typed(events):
    return [replace(e, by_command=False) if isinstance(e, Accepted) else e for e in events]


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
    clean, prompts = GamePlay(world.options), [id for id, draft in world.told if draft.prompt]
    used = set()
    for step in world.steps:
        first = step.events[0] if step.events else None
        if isinstance(first, Accepted | Slipped) and first.word and first.seat <= len(PEOPLE):
            replaced = (
                replacement(clean, first.seat, first.word)
                if not clean.is_on_turn(first.seat)
                else []
            )
            assert meant[step.cursor] == (first.seat, first.word)
            assert (replaced or clean.say(first.seat, first.word)) == as_typed(step.events)
            assert step.cursor not in used
            used.add(step.cursor)
        elif isinstance(first, Slipped) and first.fault is Fault.OUT_OF_TIME:
            shown = max(id for id in prompts if time_of(id) < step.active_at)
            assert step.active_at - time_of(shown) >= clean.seconds
            in_time = [
                word
                for id, (seat, word) in meant.items()
                if seat == first.seat and id > shown and time_of(id) < time_of(shown) + 30
                if id in world.played or any(m.id == id and not m.edited for m in world.channel)
            ]
            assert not any(clean.is_playable(w) and not clean.is_unknown(w) for w in in_time)
        for event in step.events:
            clean.apply(event)


@pytest.mark.parametrize("seed", range(20))
def test_with_no_faults_nothing_is_forgiven(seed):
    world, meant = play(seed, risk=0)
    slips = [slip.word for slip in events_of(world, Slipped)]
    assert slips.count("ox") == [word for _, word in meant.values()].count("ox")
    assert world.game.ended.reason in (Ending.PLAYED_OUT, Ending.IDLE, Ending.ABANDONED)


@pytest.mark.parametrize("seed", range(60))
def test_a_party_tells_each_round_once_and_counts_each_word_once(seed):
    rng, faults = random.Random(seed), random.Random(-seed)
    options = Options(4, "party", timer=20, dictionary=True, computers=1, rounds=6)
    world, meant = World(options, PEOPLE, faults), set()
    world.risk = 0.15
    while not world.game.ended:
        game, person = world.game, rng.choice([*PEOPLE, 104])
        legal = rng.choice([w for w in WORDS.starting(game.link) if not game.check(w)] or ["ox"])
        world.say(person, word := rng.choice([legal] * 3 + ["ox", legal + "zq"]))
        meant.add((person, word))
        for _ in range(faults.randrange(12)):
            world.tick()
        if world.happens():
            world.crash()
        world.wait(rng.choice([0, 2, 2, 25]))
    world.risk = 0
    world.crash()
    world.wait(300)
    owed = (Started, RoundClosed, Ended)
    assert [item for item in told(world) if isinstance(item, owed)] == events_of(world, *owed)
    answers = [(world.record.user_in(e.seat), e.word) for e in events_of(world, Answered)]
    assert len({word for _, word in answers}) == len(answers)
    assert set() < {answer for answer in answers if answer[0]} <= meant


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
    options = ChainOptions(twist=rng.choice(["none", "longer"]), saves=0)
    world = World(options, PEOPLE[:1], random.Random(-seed))
    world.risk = risk
    for _ in range(70):
        game, person = world.game, rng.randrange(101, 106)
        legal = rng.choice([w for w in WORDS.starting(game.link) if not game.check(w)] or ["ox"])
        word = rng.choice([legal] * 12 + ["zebra", "nice", legal + "zq"])
        meant[send(world, rng, person, word)] = (person, word)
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

    clean, moves = Endless(world.options), []
    for step in world.steps:
        if step.events and isinstance(move := step.events[0], Accepted | Slipped):
            assert meant[step.cursor] == (world.record.user_in(move.seat), move.word)
            if move.seat == clean.run.seat:
                assert replacement(clean, move.seat, move.word) == step.events
            else:
                assert clean.say(move.seat, move.word) == as_typed(step.events)
            assert isinstance(move, Slipped) or step.cursor in {*in_words, *world.reacted}
            assert step.cursor not in world.played or step.cursor not in world.reacted
            moves.append(step.cursor)
        for event in step.events:
            clean.apply(event)
    assert moves == sorted(set(moves))
    assert len(moves) > 20


@pytest.mark.parametrize("seed", range(60))
def test_a_word_that_was_turned_down_never_counts_later(seed):
    """Words are allowed and bans are lifted once the bot has dealt with them, and it crashes."""
    rng, refused = random.Random(seed), set()
    is_chain = seed % 2
    options = ChainOptions(saves=0) if is_chain else Options(3, dictionary=True)
    world = World(options, PEOPLE[: 1 if is_chain else 3], random.Random(-seed))
    for number in range(30):
        game = world.game
        person = 200 + number if is_chain else world.record.user_in(game.asked[0])
        word = rng.choice([w for w in WORDS.starting(game.link) if game.is_playable(w)] or ["ox"])
        trouble = rng.choice(["none", "unknown", "blocked", "banned" if is_chain else "none"])
        word += "zq" * (number + 1) + "e" if trouble == "unknown" else ""
        world.vocabulary.blocked = {word} if trouble == "blocked" else set()
        world.bans.fingerprints = {world.bans.fingerprint(person)} if trouble == "banned" else set()
        message_id = rng.choice([world.say, world.play])(person, word)
        world.wait(1)
        refused |= {message_id} if trouble != "none" else set()
        world.vocabulary.allowed.add(word)
        world.vocabulary.blocked, world.bans.fingerprints = set(), set()
        if rng.random() < 0.5:
            world.say(300, "so much chat")
            world.crash()
            world.wait(1)
    counted = {s.cursor for s in world.steps if s.events and type(s.events[0]) is Accepted}
    assert counted and refused and not counted & refused
