"""Each person's figures in a server's endless chains."""

import sqlite3
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from bot.channel.engine.record import Step
from bot.db.database import OWN, PERSON
from bot.db.days import Days
from bot.db.jobs import Job, Jobs, Slices
from bot.db.seasons import Seasons
from bot.features.endless.engine.past_runs import Fate
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.store.roles import Roles
from bot.features.endless.store.runs import LINKS_ID, Runs
from bot.times import time_of
from referee.endless.earnings import MISTAKE, REMEMBERED, karma_for, letter_left
from referee.endless.events import Restored
from referee.endless.runs import Run
from referee.play.events import Accepted, Cost, Pardoned, Slipped

MOVE_KARMA = "move-karma"
RELIABLE_WORDS = 50
RELIABLE_ACCURACY = 0.95
PEOPLE_PER_SLICE = 20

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
    """Adds each word and mistake of an endless chain to its player's tally.

    A restore drops a run, and a job takes its players' shares back, or returns them if the run
    comes back. Each share says whether it has been taken back, so nothing can happen twice.
    """

    def __init__(self, db: sqlite3.Connection, jobs: Jobs, roles: Roles, runs: Runs) -> None:
        self._db, self._jobs, self._roles, self._runs = db, jobs, roles, runs
        self._seasons, self._days = Seasons(db), Days(db)

    def of(self, guild_id: int, user_id: int) -> Tally | None:
        query = f"SELECT {_COLUMNS}, endings FROM karma WHERE {OWN}"
        row = self._db.execute(query, (guild_id, user_id)).fetchone()
        return row and Tally(*row)

    def count(self, record: ChainRecord, step: Step) -> None:
        """The caller's transaction makes this happen exactly once."""
        # A word that is read after an outage belongs to the day on which it was said.
        endless, now = record.play, time_of(step.cursor)
        match step.events:
            case [Accepted(seat=seat, word=word, replaces=old), *_] if user_id := record.user_in(
                seat, step
            ):
                code = endless.options.language
                self._move_shares_of(record.guild_id, user_id)
                if old:
                    self._take_back(record, user_id, now, old)
                endings = (self.of(record.guild_id, user_id) or Tally()).endings
                change = (1, 0, *karma_for(word, code, endings[-REMEMBERED:]))
                self._add(record, user_id, now, change, letter_left(word, code))
            case [Slipped(seat=seat, cost=cost), *_] if cost is not Cost.NOTHING and (
                user_id := record.user_in(seat, step)
            ):
                self._move_shares_of(record.guild_id, user_id)
                self._add(record, user_id, now, (0, 1, -MISTAKE, 0, 0, 0))
                if cost is Cost.FULL:
                    self._note_break(record.guild_id, user_id, now)
            case [Pardoned(seat=seat), *_] if endless.undo:
                self._refund(
                    record, record.user_in(seat) or 0, endless.run_of_slip, endless.undo.slip.cost
                )
            case [Restored(run=Run(number=number), is_import=False), *_]:
                fate, breaker = self._runs.end_of(record.id, number)
                self._begin_move(record, endless.run.number, takes_back=True)
                if fate is Fate.DROPPED:
                    self._begin_move(record, number, takes_back=False)
                self._refund(record, breaker, number, Cost.FULL)
            case _:
                return
        # Halfway through a move, the wrong person may be in the lead.
        if not self._jobs.pending(MOVE_KARMA, record.guild_id, 1):
            self._roles.crown_leader(record.guild_id)

    def move_shares(self, job: Job) -> Slices:
        """Take all that was earned in a run from its players, or give it back."""
        while self._move_some_shares(job):
            yield
        self._jobs.remove(job)  # No word may come between this and the crowning.
        self._roles.crown_leader(job.guild_id)

    def change_roles(self, job: Job) -> Slices:
        """Take back the old roles, and give a new one to those who are reliable already."""
        guild_id, place = job.guild_id, (sys.maxsize, 0)
        yield from self._roles.withdraw_outdated(guild_id)
        query = (
            "SELECT user_id, words, karma.rowid FROM karma JOIN people ON id = person_id"
            " WHERE guild_id = ?1 AND is_gone = 0 AND words BETWEEN ?2 AND ?3"
            " AND (words < ?3 OR karma.rowid > ?4) ORDER BY words DESC, karma.rowid LIMIT ?5"
        )
        while job.details["gives_reliable"] and (
            rows := self._db.execute(
                query, (guild_id, RELIABLE_WORDS, *place, PEOPLE_PER_SLICE)
            ).fetchall()
        ):
            for user_id, *_ in rows:
                self._judge_reliability(guild_id, user_id)
            place = rows[-1][1:]
            yield

    def _add(
        self,
        record: ChainRecord,
        user_id: int,
        now: float,
        change: tuple[int, ...],
        ending: str = "",
    ) -> None:
        day = self._days.of(record.guild_id, now)
        self._add_to_tallies(record, user_id, day, now, change, ending)
        self._seasons.add(record.guild_id, user_id, day, _on_boards(change))

    def _add_to_tallies(
        self,
        record: ChainRecord,
        user_id: int,
        day: int,
        now: float,
        change: tuple[int, ...],
        ending: str = "",
    ) -> None:
        guild_id = record.guild_id
        self._db.execute(
            f"{_INTO_TALLIES} VALUES (?, {PERSON}, ?, {_MARKS})"
            f" ON CONFLICT (person_id, guild_id) {_ADD}, {_ADD_ENDING}, is_gone = 0",
            (guild_id, user_id, ending, *change),
        )
        self._db.execute(
            f"INSERT INTO run_karma VALUES ({LINKS_ID}, ?, {PERSON}, ?, ?, {_MARKS}, ?, ?, 0)"
            f" ON CONFLICT (links_id, run, person_id, day) {_ADD}, {_ADD_ENDING},"
            " played_at = excluded.played_at",
            (record.id, record.play.run.number, user_id, day, guild_id, *change, ending, now),
        )
        self._judge_reliability(guild_id, user_id)

    def _take_back(self, record: ChainRecord, user_id: int, now: float, word: str) -> None:
        """Take back someone's latest word, unless a reset since then has left nothing of it."""
        own = (record.guild_id, user_id)
        share = (*own, record.id, record.play.run.number)
        query = (
            f"SELECT day, played_at FROM run_karma WHERE words AND {OWN} AND {_OF_RUN}"
            " ORDER BY played_at DESC"
        )
        if not (tally := self.of(*own)):
            return
        # The word may be from before midnight, and so from another week.
        today = self._days.of(record.guild_id, now)
        day, played_at = self._db.execute(query, share).fetchone() or (today, now)
        earned = karma_for(word, record.play.options.language, tally.endings[:-1])
        undone = (-1, 0, *(-figure for figure in earned))
        self._add_to_tallies(record, user_id, day, played_at, undone)
        self._seasons.correct(*own, day, _on_boards(undone))
        change = f"SET endings = substr(endings, 1, length(endings) - 1) WHERE {OWN}"
        self._db.execute(f"UPDATE karma {change}", own)
        self._db.execute(f"UPDATE run_karma {change} AND {_OF_RUN} AND day = ?", (*share, day))

    def _refund(self, record: ChainRecord, user_id: int, run: int, cost: Cost) -> None:
        """Take back a mistake in a run. A reset since then has left none to take back."""
        own = (record.guild_id, user_id)
        self._move_shares_of(*own)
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

    def _begin_move(self, record: ChainRecord, run: int, *, takes_back: bool) -> None:
        """The first slice is done at once, which for most runs is all of it."""
        (links_id,) = self._db.execute(f"SELECT {LINKS_ID}", (record.id,)).fetchone()
        which = {"links_id": links_id, "run": run}
        for earlier in self._jobs.pending(MOVE_KARMA, record.guild_id):
            if which.items() <= earlier.details.items():
                self._jobs.remove(earlier)
        job = self._jobs.add(MOVE_KARMA, record.guild_id, **which, takes_back=takes_back, after=0)
        if not self._move_some_shares(job):
            self._jobs.remove(job)

    def _move_some_shares(self, job: Job) -> bool:
        """This gives False once the run has no more players."""
        rows = self._db.execute(
            "SELECT DISTINCT person_id, user_id FROM run_karma JOIN people ON id = person_id"
            " WHERE links_id = :links_id AND run = :run AND person_id > :after"
            f" ORDER BY person_id LIMIT {PEOPLE_PER_SLICE}",
            job.details,
        ).fetchall()
        for person_id, user_id in rows:
            self._move_share(job, user_id)
            job.details["after"] = person_id
        return len(rows) == PEOPLE_PER_SLICE

    def _move_shares_of(self, guild_id: int, user_id: int) -> None:
        """Someone whose figures are about to change cannot wait for the jobs to reach them."""
        for job in self._jobs.pending(MOVE_KARMA, guild_id):
            self._move_share(job, user_id)

    def _move_share(self, job: Job, user_id: int) -> None:
        own, details = (job.guild_id, user_id), job.details
        which = (details["takes_back"], details["links_id"], details["run"], user_id)
        due = f"is_taken_back != ?1 AND links_id = ? AND run = ? AND person_id = {PERSON}"
        query = f"SELECT day, {_COLUMNS} FROM run_karma WHERE {due}"
        if not (days := self._db.execute(query, which).fetchall()):
            return
        self._db.execute(f"UPDATE run_karma SET is_taken_back = ?1 WHERE {due}", which)
        for day, *earned in days:
            change = [-figure if details["takes_back"] else figure for figure in earned]
            self._db.execute(
                f"{_INTO_TALLIES} VALUES (?, {PERSON}, '', {_MARKS})"
                f" ON CONFLICT (person_id, guild_id) {_ADD}",
                (*own, *change),
            )
            self._seasons.correct(*own, day, _on_boards(change))
        self._db.execute(f"DELETE FROM karma WHERE words <= 0 AND mistakes <= 0 AND {OWN}", own)
        self._find_endings(*own)
        self._judge_reliability(*own)

    def _find_endings(self, guild_id: int, user_id: int) -> None:
        """Work out someone's last endings from the shares that still count."""
        shares = self._db.execute(
            "SELECT endings FROM run_karma INDEXED BY run_karma_by_person"
            f" WHERE {OWN} AND NOT is_taken_back ORDER BY played_at",
            (guild_id, user_id),
        )
        endings = "".join(text for (text,) in shares)[-_KEPT:]
        self._db.execute(f"UPDATE karma SET endings = ? WHERE {OWN}", (endings, guild_id, user_id))

    def _judge_reliability(self, guild_id: int, user_id: int) -> None:
        if self._roles.chosen(guild_id).reliable:
            tally = self.of(guild_id, user_id) or Tally()
            is_reliable = tally.words >= RELIABLE_WORDS and tally.accuracy >= RELIABLE_ACCURACY
            self._roles.set_reliable(guild_id, user_id, is_reliable)


def _on_boards(change: Sequence[int]) -> dict[str, int]:
    """Those of `_FIGURES` that have a board for each week and month."""
    words, _, karma, *_ = change
    return {"karma": karma, "chain-words": words}
