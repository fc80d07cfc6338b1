"""Each person's figures in a server's endless chains."""

import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.store.database import OWN, PERSON, transaction
from bot.store.roles import Roles
from bot.store.runs import LINKS_ID, Runs
from bot.store.seasons import Seasons, day_of
from bot.table.chain_record import ChainRecord
from bot.table.history import Fate
from bot.table.record import Step
from referee.checkpoint import Run
from referee.endless_events import Restored
from referee.events import Accepted, Cost, Pardoned, Slipped
from referee.karma import MISTAKE, REMEMBERED, karma_for, letter_left

RELIABLE_WORDS = 50
RELIABLE_ACCURACY = 0.95
PEOPLE_PER_SLICE = 100

# The figures that add up, both in a person's tally and in their share of one run.
_FIGURES = ("words", "mistakes", "karma", "for_starts", "for_ends", "halved")
_COLUMNS, _MARKS = ", ".join(_FIGURES), ", ".join("?" * len(_FIGURES))
_ADD = "DO UPDATE SET " + ", ".join(f"{name} = {name} + excluded.{name}" for name in _FIGURES)
# One more ending is kept than counts, so that a word that is replaced can be taken back exactly.
_KEPT = REMEMBERED + 1
_ADD_ENDING = f"endings = substr(endings || excluded.endings, -{_KEPT})"
_INTO_TALLIES = f"INSERT INTO karma (guild_id, person_id, endings, {_COLUMNS})"
_OF_RUN = f"links_id = {LINKS_ID} AND run = ?"


@dataclass(slots=True)
class Tally:
    """One person's figures in the endless chains of one server."""

    words: int = 0
    mistakes: int = 0
    karma: int = 0
    for_starts: int = 0
    for_ends: int = 0
    halved: int = 0
    endings: str = ""

    @property
    def accuracy(self) -> float:
        return self.words / (self.words + self.mistakes or 1)


class Karma:
    """Adds each word and mistake of an endless chain to its player's tally."""

    def __init__(self, db: sqlite3.Connection, roles: Roles, runs: Runs) -> None:
        self._db, self._roles, self._runs = db, roles, runs
        self._seasons = Seasons(db)

    def of(self, guild_id: int, user_id: int) -> Tally | None:
        query = f"SELECT {_COLUMNS}, endings FROM karma WHERE {OWN}"
        row = self._db.execute(query, (guild_id, user_id)).fetchone()
        return row and Tally(*row)

    def count(self, record: ChainRecord, step: Step) -> None:
        """The caller's transaction makes this happen exactly once."""
        game, now = record.play, step.active_at
        match step.events:
            case [Accepted(seat=seat, word=word, replaces=old), *_] if user_id := record.user_in(
                seat, step
            ):
                code = game.options.language
                if old:
                    self._take_back(record, user_id, now, old)
                endings = (self.of(record.guild_id, user_id) or Tally()).endings
                change = (1, 0, *karma_for(word, code, endings[-REMEMBERED:]))
                self._add(record, user_id, now, change, letter_left(word, code))
            case [Slipped(seat=seat, cost=cost), *_] if cost is not Cost.NOTHING and (
                user_id := record.user_in(seat, step)
            ):
                self._add(record, user_id, now, (0, 1, -MISTAKE, 0, 0, 0))
                if cost is Cost.FULL:
                    self._note_break(record.guild_id, user_id, now)
            case [Pardoned(seat=seat), *_] if game.undo:
                self._refund(
                    record, record.user_in(seat) or 0, game.run_of_slip, game.undo.slip.cost
                )
            case [Restored(run=Run(number=number), is_import=False), *_]:
                fate, breaker = self._runs.end_of(record.id, number)
                self._move(record, game.run.number, -1, day_of(now))
                if fate is Fate.DROPPED:
                    self._move(record, number, 1, day_of(now))
                self._refund(record, breaker, number, Cost.FULL)
                self._find_endings(
                    record, game.run.number, number if fate is Fate.DROPPED else None
                )
            case _:
                return
        self._roles.crown_leader(record.guild_id)

    def give_new_roles(self) -> Iterator[None]:
        """Give a newly chosen role to those who are reliable already, a slice at a time."""
        while chosen := self._roles.next_new():
            guild_id, place = chosen[0], (sys.maxsize, 0)
            while rows := self._db.execute(
                "SELECT user_id, words, karma.rowid FROM karma JOIN people ON id = person_id"
                " WHERE guild_id = ?1 AND is_gone = 0 AND words BETWEEN ?2 AND ?3"
                " AND (words < ?3 OR karma.rowid > ?4) ORDER BY words DESC, karma.rowid LIMIT ?5",
                (guild_id, RELIABLE_WORDS, *place, PEOPLE_PER_SLICE),
            ).fetchall():
                with transaction(self._db):
                    for user_id, *_ in rows:
                        self._judge_reliability(guild_id, user_id)
                place = rows[-1][1:]
                yield
            self._roles.note_given(*chosen)

    def _add(
        self,
        record: ChainRecord,
        user_id: int,
        now: float,
        change: tuple[int, ...],
        ending: str = "",
    ) -> None:
        guild_id, day = record.guild_id, day_of(now)
        self._db.execute(
            f"{_INTO_TALLIES} VALUES (?, {PERSON}, ?, {_MARKS})"
            f" ON CONFLICT (person_id, guild_id) {_ADD}, {_ADD_ENDING}, is_gone = 0",
            (guild_id, user_id, ending, *change),
        )
        self._db.execute(
            f"INSERT INTO run_karma VALUES ({LINKS_ID}, ?, {PERSON}, ?, ?, {_MARKS}, ?, ?)"
            f" ON CONFLICT (links_id, run, person_id, day) {_ADD}, {_ADD_ENDING},"
            " played_at = excluded.played_at",
            (record.id, record.play.run.number, user_id, day, guild_id, *change, ending, now),
        )
        words, _, karma, *_ = change
        self._seasons.add(guild_id, user_id, day, {"karma": karma, "chain-words": words})
        self._judge_reliability(guild_id, user_id)

    def _take_back(self, record: ChainRecord, user_id: int, now: float, word: str) -> None:
        """Take back someone's latest word, unless a reset since then has left nothing of it."""
        own = (record.guild_id, user_id)
        if not (tally := self.of(*own)):
            return
        earned = karma_for(word, record.play.options.language, tally.endings[:-1])
        self._add(record, user_id, now, (-1, 0, *(-figure for figure in earned)))
        change = f"SET endings = substr(endings, 1, length(endings) - 1) WHERE {OWN}"
        self._db.execute(f"UPDATE karma {change}", own)
        share = (*own, record.id, record.play.run.number, day_of(now))
        self._db.execute(f"UPDATE run_karma {change} AND {_OF_RUN} AND day = ?", share)

    def _refund(self, record: ChainRecord, user_id: int, run: int, cost: Cost) -> None:
        """Take back a mistake in a run. A reset since then has left none to take back."""
        own = (record.guild_id, user_id)
        share = (*own, record.id, run)
        query = f"SELECT max(day) FROM run_karma WHERE mistakes AND {OWN} AND {_OF_RUN}"
        if (day := self._db.execute(query, share).fetchone()[0]) is None:
            return
        change = f"SET mistakes = mistakes - 1, karma = karma + {MISTAKE} WHERE mistakes AND {OWN}"
        self._db.execute(f"UPDATE karma {change}", own)
        self._db.execute(f"UPDATE run_karma {change} AND {_OF_RUN} AND day = ?", (*share, day))
        self._seasons.take_back(*own, day, {"karma": -MISTAKE})
        self._db.execute(f"DELETE FROM karma WHERE NOT (words OR mistakes) AND {OWN}", own)
        self._judge_reliability(*own)
        if cost is Cost.FULL:
            self._note_break(*own, self._runs.last_break_by(*own, but=(record.id, run)))

    def _note_break(self, guild_id: int, user_id: int, broke_at: float | None) -> None:
        self._db.execute(
            f"UPDATE karma SET broke_at = ? WHERE {OWN}", (broke_at, guild_id, user_id)
        )
        self._roles.name_breaker(guild_id)

    def _find_endings(self, record: ChainRecord, dropped: int, restored: int | None) -> None:
        """Work out the last endings of those whose words have been dropped or have come back."""
        (links_id,) = self._db.execute(f"SELECT {LINKS_ID}", (record.id,)).fetchone()
        players = "SELECT person_id FROM run_karma WHERE links_id = ?2 AND run IN (?3, ?4)"
        shares = self._db.execute(
            "SELECT person_id, endings, links_id, run, fate"
            " FROM run_karma INDEXED BY run_karma_by_person LEFT JOIN"
            " (SELECT links_id, number AS run, fate FROM runs) USING (links_id, run)"
            f" WHERE guild_id = ?1 AND person_id IN ({players}) ORDER BY played_at",
            (record.guild_id, links_id, dropped, restored),
        )
        # The two runs are filed and taken out only after this.
        fates = {(links_id, dropped): Fate.DROPPED, (links_id, restored): None}
        found: defaultdict[int, str] = defaultdict(str)
        for person_id, endings, *run, fate in shares:
            found[person_id] += "" if fates.get(tuple(run), fate) == Fate.DROPPED else endings
        self._db.executemany(
            "UPDATE karma SET endings = ? WHERE guild_id = ? AND person_id = ?",
            ((text[-_KEPT:], record.guild_id, person) for person, text in found.items()),
        )

    def _move(self, record: ChainRecord, run: int, sign: int, today: int) -> None:
        """Take all that was earned in a run from its players or, with a sign of 1, give it back."""
        guild_id, which = record.guild_id, (record.id, run)
        signed = ", ".join(f"{sign} * {name}" for name in _FIGURES)
        self._db.execute(
            f"{_INTO_TALLIES} SELECT guild_id, person_id, '', {signed} FROM run_karma"
            f" WHERE {_OF_RUN} ON CONFLICT (person_id, guild_id) {_ADD}",
            which,
        )
        self._seasons.move_run(guild_id, record.id, run, sign, today)
        players = f"SELECT person_id FROM run_karma WHERE {_OF_RUN}"
        self._db.execute(
            "DELETE FROM karma WHERE words <= 0 AND mistakes <= 0"
            f" AND guild_id = ? AND person_id IN ({players})",
            (guild_id, *which),
        )
        if self._roles.chosen(guild_id).reliable:
            query = f"SELECT user_id FROM people WHERE id IN ({players})"
            for (user_id,) in self._db.execute(query, which).fetchall():
                self._judge_reliability(guild_id, user_id)

    def _judge_reliability(self, guild_id: int, user_id: int) -> None:
        if self._roles.chosen(guild_id).reliable:
            tally = self.of(guild_id, user_id) or Tally()
            is_reliable = tally.words >= RELIABLE_WORDS and tally.accuracy >= RELIABLE_ACCURACY
            self._roles.set_reliable(guild_id, user_id, is_reliable)
