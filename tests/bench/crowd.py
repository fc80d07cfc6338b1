"""A seeded crowd plays an endless chain, through the real table and store."""

import itertools
import random
import string
import tempfile
from pathlib import Path
from statistics import mean, median, median_low
from typing import NamedTuple

from bot.channel.engine.bookmark import Bookmark
from bot.channel.engine.inputs import CardShown, HistoryPage, Message, Sent, Source
from bot.channel.engine.outgoing import MessageKind, Task
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.engine.table import ChainTable
from bot.store import open_store
from referee.endless.endless import FIRST_SAVE, Endless
from referee.options import ChainOptions
from referee.play.events import Accepted, Cost, Slipped

EPOCH = 1_420_070_400
PEOPLE, CARELESS, TROLLS = 200, 20, 2
SECONDS_BETWEEN, RACES = 60, 0.05
# The words are made up, so the dictionary is off. It never breaks a chain anyway.
OLD_DEFAULTS, NEW_DEFAULTS = ChainOptions(False, saves=0), ChainOptions(False)


class Crowd(NamedTuple):
    slips: float
    """How often an ordinary person's word is a mistake. A careless one's is ten times as often."""
    trolls_from: int
    """A troll plays along until the chain has this many words, and then tries to break it."""


class Result(NamedTuple):
    lengths: list[int]
    """Of each chain, the one that is still running included."""
    requests_a_word: float

    @property
    def median(self):
        return median(self.lengths)

    @property
    def with_a_save(self):
        """The share of chains that lasted long enough to earn a save."""
        return mean(length >= FIRST_SAVE for length in self.lengths)

    @property
    def middle_words(self):
        """Half of all words went into chains that were at least this long."""
        return median_low(length for length in self.lengths for _ in range(length))


class Channel:
    def __init__(self, store, options):
        self.store, self.now, self.last_id = store, EPOCH + 1000.0, 0
        self.lengths, self.words, self.requests = [], 0, 0
        game = self.game = Endless(options)
        mark = Bookmark(posted={MessageKind.CARD: 0})
        self.record = ChainRecord(
            self.new_id(), 1, 1, 1, game, [], self.now, mark, lookups=store.chains.runs
        )
        store.chains.create(self.record)
        self.table = ChainTable(self.record, self.now)
        self.commit(self.table.first_step(self.new_id(), self.now))

    def new_id(self):
        self.last_id = max(self.last_id + 1, int((self.now - EPOCH) * 1000) << 22)
        return self.last_id

    def commit(self, step):
        match step.events:
            case [Accepted(), *_]:
                self.words += 1
            case [Slipped(cost=Cost.FULL), *_]:
                self.lengths.append(self.game.chain.length)
        self.store.chains.append(self.record, step)
        self.table.apply(step)

    def say(self, person, word, after):
        self.now += after
        table = self.table
        table.receive(Message(self.new_id(), Source.LIVE, person, word), self.now)
        while True:
            while step := table.next_step(self.now):
                self.commit(step)
            if not (request := table.next_request(self.now)):
                return
            self.requests += 1
            outcomes = {Task.SAY: Sent(self.new_id()), Task.READ: HistoryPage([], is_last=True)}
            table.receive(outcomes.get(request.task, CardShown(True)), self.now)


def play(options, crowd, messages, seed=0):
    rng = random.Random(seed)
    middles = map("".join, itertools.permutations(string.ascii_lowercase, 5))

    def word_by(person):
        game = channel.game
        chance = crowd.slips * (10 if person <= CARELESS else 1)
        is_trolling = person > PEOPLE - TROLLS and game.chain.length >= crowd.trolls_from
        if game.chain.length and (rng.random() < chance or is_trolling):
            return "tiger" if game.link == "z" else "zebra"
        return f"{game.link}{next(middles)}{rng.choice('bcdfg')}"

    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder, "crowd.db")) as store:
        # Everyone is a regular, trolls too. As newcomers they could not break the first chain.
        for person in range(1, PEOPLE + 1):
            store.db.execute("INSERT INTO people VALUES (?1, ?1)", (person,))
            store.db.execute(
                "INSERT INTO karma (guild_id, person_id, words, mistakes, karma, endings)"
                " VALUES (1, ?, 3, 0, 6, '')",
                (person,),
            )
        channel = Channel(store, options)
        for _ in range(messages):
            person, rival = rng.sample(range(1, PEOPLE + 1), 2)
            word, late = word_by(person), word_by(rival) if rng.random() < RACES else ""
            channel.say(person, word, 6 + rng.expovariate(1 / SECONDS_BETWEEN))
            if late:
                channel.say(rival, late, rng.uniform(0.2, 3))
        lengths = [*channel.lengths, channel.game.chain.length]
        return Result(lengths, channel.requests / channel.words)


def weeks(options, crowd, count, messages=10_000):
    """Each week begins with an empty chain, and has about 10,000 messages."""
    results = [play(options, crowd, messages, seed) for seed in range(count)]
    lengths = [length for result in results for length in result.lengths]
    return Result(lengths, mean(result.requests_a_word for result in results))


async def crowds():
    """The median length of a chain in a crowd of 200, under the old and the new defaults"""
    for crowd in itertools.starmap(Crowd, itertools.product((0.001, 0.005), (100, 1))):
        old, new = (weeks(options, crowd, 10) for options in (OLD_DEFAULTS, NEW_DEFAULTS))
        print(
            f"  {crowd}: {old.median:,.0f} to {new.median:,.0f}, {new.median / old.median:.1f} x;"
            f" the middle word's chain {old.middle_words:,} to {new.middle_words:,};"
            f" {len(old.lengths)} to {len(new.lengths)} chains, {new.with_a_save:.0%} with a save;"
            f" {new.requests_a_word:.2f} requests a word"
        )
