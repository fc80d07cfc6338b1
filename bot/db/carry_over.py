"""Brings a backup up to date with what must not be undone, before it is restored.

The two files may be of different formats, because going back to an earlier release needs a backup
to keep its own. So this code asks each file which tables and columns it has.
"""

import json
import sqlite3
from contextlib import suppress
from typing import NamedTuple

from bot.db import erased

# For each kind of thing, its tables, and which of their rows are meant.
_KINDS: dict[str, dict[str, str]] = {
    "bans": {"bans": "1"},
    "blocked and allowed words": {"house_words": "1"},
    "themes": {"themes": "1"},
    "settings and locks": {"defaults": "1", "greeted": "1", "application": "1"},
    "time zones and morning posts": {"homes": "1"},
    "choices made with /pingme": {"subscribers": "1", "calls": "1"},
    "roles": {"roles": "1", "grants": "1"},
    "counts of puzzles": {"solvers": "1", "group_streaks": "1"},
    "daily puzzles": {
        **dict.fromkeys(("puzzles", "routes", "visits", "last_servers", "last_visits"), "1"),
        **dict.fromkeys(("streaks", "downtimes", "last_seen"), "1"),
        "days_down": "1",  # Release 1.2.0 has this in place of `downtimes`.
        "seasons": "board LIKE 'daily-%'",
    },
}
_IN_SERVER = "guild_id IN temp.servers"
_GAME_TABLES = ("seats", "steps", "bookmarks", "checkpoints", "links", "runs", "uses")
_PLAY = {
    "games": "id IN temp.chosen",
    **dict.fromkeys(_GAME_TABLES, "game_id IN temp.chosen"),
    **dict.fromkeys(("karma", "run_karma"), _IN_SERVER),
    "seasons": f"{_IN_SERVER} AND board IN ('karma', 'chain-words')",
}
# Catching up on a channel would judge its words again, and some may have been deleted. So whatever
# has been played on is taken whole. Karma is kept for a whole server, so its chains go together.
_CHOOSE_PLAY = """
CREATE TEMP TABLE servers AS
SELECT DISTINCT guild_id FROM later.games AS new WHERE links_id IS NOT NULL AND (
    (SELECT max(number) FROM later.steps WHERE game_id = id)
        > (SELECT coalesce(max(number), -1) FROM main.steps WHERE game_id = id)
    OR is_open > (SELECT is_open FROM main.games WHERE id = new.id));

CREATE TEMP TABLE under_way AS
SELECT id FROM main.games AS old JOIN later.games USING (id)
WHERE {with_games} AND old.is_open AND old.links_id IS NULL AND NOT {has_ended};

CREATE TEMP TABLE chosen AS SELECT id FROM under_way
UNION SELECT id FROM later.games WHERE links_id IS NOT NULL AND guild_id IN servers;
"""
# From this format on, a chain's tables and checkpoints can hold a chain of today. Raise it when a
# checkpoint changes so that a release of this format could no longer read it.
_OLDEST_FOR_CHAINS = 11
_HAS_ENDED = """coalesce((SELECT instr(events, '["ended",') FROM main.steps
    WHERE game_id = id ORDER BY number DESC LIMIT 1), 0)"""
# An open game cannot catch up on a channel in which a later chain has been carried over.
_IS_DISPLACED = """EXISTS (SELECT 1 FROM main.games AS next
    WHERE next.is_open AND next.channel_id = old.channel_id AND next.id > old.id)"""
_OF_SERVERS = ("games", "defaults", "house_words", "themes")
_STARTED = """SELECT game_id FROM {}.steps WHERE instr(events, '["started",')"""
# Where a file's latest times are. Only the lasting ones show which of two files is the later,
# because lobbies and routes get deleted.
_LASTING_TIMES = {
    "last_seen": "SELECT max(seen_at) FROM {}.last_seen",
    "steps": f"SELECT max(active_at) FROM {{0}}.steps WHERE game_id IN ({_STARTED.format('{0}')})",
}
_ALL_TIMES = _LASTING_TIMES | {
    "games": "SELECT max(seated_at) FROM {}.games",
    "routes": "SELECT max(opened_at) FROM {}.routes",
}


class LostGame(NamedTuple):
    """A game that the replaced file has, and the restored one has not."""

    channel_id: int
    language: str
    is_open: bool
    is_chain: bool


def latest_time(db: sqlite3.Connection) -> float:
    """When a bot last worked on this file, or 0 if none ever has."""
    return max(_times(db, "main", _ALL_TIMES).values(), default=0.0)


def _times(db: sqlite3.Connection, file: str, queries: dict[str, str]) -> dict[str, float]:
    """A table that is damaged is left out, and one that the file's format lacks gives 0."""
    times = {}
    for table, query in queries.items():
        with suppress(sqlite3.DatabaseError):
            exists = db.execute("SELECT 1 FROM pragma_table_info(?, ?)", (table, file)).fetchall()
            times[table] = (exists and db.execute(query.format(file)).fetchone()[0]) or 0.0
    return times


class CarryOver:
    """Works on a copy of the backup. The file that it replaces is attached as `later`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.made_at = latest_time(db)
        self.replaced_at = 0.0
        """The latest time in the replaced file."""
        self._is_later = self.is_descendant = False
        """Whether the replaced file grew from this backup, and so has all that came after it."""
        self.is_ancestor = False
        """Whether this backup grew from the replaced file, as when a restore is being undone."""
        self._has_chains = self._has_games = False
        self.carried: list[str] = []
        self.not_carried: list[str] = []
        self.chains_from_newer_format: list[int] = []

    def attach(self, uri: str) -> None:
        """A file from before the backup has nothing to add, as when a restore is being undone."""
        with suppress(sqlite3.DatabaseError):
            self._db.execute("ATTACH ? AS later", (uri,))
            self.replaced_at = max(_times(self._db, "later", _ALL_TIMES).values(), default=0.0)
            ours, theirs = (_times(self._db, file, _LASTING_TIMES) for file in ("main", "later"))
            # A table that is damaged says nothing, so the files are compared by the others.
            self._is_later = bool(theirs) and (
                max(theirs.values()) >= max(ours.get(table, 0.0) for table in theirs)
            )
            query = "SELECT 1 FROM main.{0} JOIN later.{0} USING (id) LIMIT 1"
            if self._rows(query.format("origin"), query.format("games")):
                self.is_descendant, self.is_ancestor = self._is_later, not self._is_later

    def erase(self, erasures: dict[str, float], *, keep_open_seats: bool) -> dict[str, float]:
        """Erase these people and servers, and whoever else the replaced file has erased.

        This gives those whom the bot may have to erase once more, after it has read their words in
        the channels, with the time of each erasure. An open game needs their seats until then.
        """
        unlisted = self._fingerprints(
            "SELECT user_id FROM main.people JOIN main.seats AS old ON old.person_id = id"
            " JOIN later.seats AS new USING (game_id, seat)"
            f" WHERE new.person_id IS NULL AND game_id IN ({_STARTED.format('main')})"
        )
        erasures = dict.fromkeys(unlisted, self.replaced_at) | erasures
        people = self._db.execute("SELECT id, user_id FROM main.people").fetchall()
        with self._transaction():
            for person_id, user_id in people:
                if erased.fingerprint(user_id) in erasures:
                    self._erase(person_id, keep_open_seats)
            tables = (table for table in _OF_SERVERS if self._columns("main", table))
            servers = " UNION ".join(f"SELECT guild_id FROM main.{table}" for table in tables)
            for (guild_id,) in self._db.execute(servers).fetchall():
                if erased.fingerprint(guild_id) in erasures:  # The first sweep erases it.
                    self._db.execute("REPLACE INTO main.departures VALUES (?, 0)", (guild_id,))
        are_back = self._fingerprints("SELECT user_id FROM later.people")
        return {each: at for each, at in erasures.items() if each not in are_back}

    def carry(self, *, with_play: bool) -> None:
        """A kind of thing that cannot be read, or that the backup has no room for, is named."""
        if with_play and self.is_descendant:
            with suppress(sqlite3.DatabaseError):
                self._carry_play()
        for kind, tables in _KINDS.items() if self._is_later else ():
            (self.carried if self._carry(tables) else self.not_carried).append(kind)
        self.carried += ["chains"] * self._has_chains
        self.carried += ["moves in the backup's open games"] * self._has_games
        is_whole = self.is_ancestor or (self._has_chains and not self.not_carried)
        if not is_whole and self._columns("main", "origin"):
            # It has a gap now, so it must never pass for the successor of a newer backup.
            self._db.execute("UPDATE main.origin SET id = random()")

    def drop_the_unseated(self, erasures: dict[str, float]) -> None:
        """A game that was carried over no longer needs the seat that was kept for someone."""
        for person_id, user_id in self._db.execute("SELECT * FROM main.people").fetchall():
            if erased.fingerprint(user_id) in erasures:
                self._drop_if_unseated(person_id)

    def channels_behind(self) -> list[int]:
        """The channels whose open game or chain was not carried over, and has to catch up."""
        if self._has_games or self.is_ancestor:
            return []
        others = " AND links_id IS NULL" if self._has_chains else ""
        query = f"SELECT channel_id FROM main.games AS old WHERE is_open{others}"
        rows = self._db.execute(f"{query} AND NOT {_IS_DISPLACED}")
        return [channel_id for (channel_id,) in rows]

    def lost_games(self) -> list[LostGame]:
        """Those that began or reopened after the backup, or whose channel a chain has taken.

        A row with a negative id is no game, and only holds the words of an import.
        """
        opened = (
            "SELECT new.channel_id, new.home_id, new.options, new.is_open FROM later.games AS new"
            " LEFT JOIN main.games AS old USING (id)"
            " WHERE id > 0 AND old.id IS NULL OR new.is_open > old.is_open"
            f" OR old.is_open > new.is_open AND {_IS_DISPLACED}"
        )
        started = f"id IN ({_STARTED.format('later')} EXCEPT {_STARTED.format('main')})"
        rows = self._later_rows(f"{opened} OR {started} ORDER BY id", f"{opened} ORDER BY id")
        if rows is None and self._is_later:
            self.not_carried.append("games and chains, whose channels cannot be told")
        lost = []
        for channel_id, home_id, text, is_open in rows or ():
            options = json.loads(text)
            # The thread of a game that is over has been left, so its lobby's channel is told.
            place = channel_id if is_open else home_id or channel_id
            is_chain = "players" not in options or options.get("endless", False)
            lost.append(LostGame(place, options.get("language", "en"), bool(is_open), is_chain))
        return lost

    def _erase(self, person_id: int, keep_open_seats: bool) -> None:
        run = self._db.execute
        kept = "SELECT id FROM main.games WHERE is_open AND links_id IS NULL" * keep_open_seats
        tables = run("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            if "person_id" not in self._columns("main", table):
                continue
            change = f"DELETE FROM main.{table}"
            if table in ("seats", "bans"):
                change = f"UPDATE main.{table} SET person_id = NULL"
            spared = f" AND game_id NOT IN ({kept})" if table == "seats" else ""
            run(f"{change} WHERE person_id = ?{spared}", (person_id,))
        self._drop_if_unseated(person_id)

    def _drop_if_unseated(self, person_id: int) -> None:
        is_unseated = "NOT EXISTS (SELECT * FROM main.seats WHERE person_id = id)"
        # The table has two more names while it is being rewritten.
        for table in ("people", "new_people", "old_people"):
            if self._columns("main", table):
                change = f"DELETE FROM main.{table} WHERE id = ? AND {is_unseated}"
                self._db.execute(change, (person_id,))

    def _carry_play(self) -> None:
        """Take the chains, and the games that were under way, as they stand now.

        A game is rebuilt from all of its steps, which an earlier release may not understand. A
        chain needs only its last checkpoint, so it can go back to an earlier format.
        """
        ours, theirs = self._format("main"), self._format("later")
        if not ((is_same := ours == theirs) or _OLDEST_FOR_CHAINS <= ours < theirs):
            return
        self._db.executescript(_CHOOSE_PLAY.format(has_ended=_HAS_ENDED, with_games=int(is_same)))
        if not self._carry(_PLAY):
            return
        self._has_chains, self._has_games = True, is_same
        self._count_later()
        if is_same:
            self._drop_displaced_lobbies()
        else:
            rows = self._db.execute("SELECT id FROM chosen")
            self.chains_from_newer_format = [game_id for (game_id,) in rows]

    def _count_later(self) -> None:
        """The games that have ended since the backup are added to the standings at the start."""
        ended = f"FROM main.games WHERE id IN under_way AND {_HAS_ENDED} ORDER BY id"
        insert = "INSERT OR IGNORE INTO main.uncounted SELECT id"
        if self._columns("main", "jobs"):
            insert = """INSERT INTO main.jobs (kind, guild_id, details)
                SELECT 'count', guild_id, '{"game_id": ' || id || '}'"""
        self._db.execute(f"{insert} {ended}")

    def _drop_displaced_lobbies(self) -> None:
        """A lobby that has closed since was not carried over, and a chain may have its channel."""
        query = "SELECT id FROM main.games AS old WHERE is_open AND id NOT IN chosen"
        for row in self._db.execute(f"{query} AND {_IS_DISPLACED} AND NOT {_HAS_ENDED}").fetchall():
            for table in _GAME_TABLES:
                if self._columns("main", table):
                    self._db.execute(f"DELETE FROM main.{table} WHERE game_id = ?", row)
            self._db.execute("DELETE FROM main.games WHERE id = ?", row)

    def _carry(self, tables: dict[str, str]) -> bool:
        """The first table holds the thing itself, and this says whether that one was carried."""
        with suppress(sqlite3.DatabaseError), self._transaction():
            if any("person_id" in self._columns("later", table) for table in tables):
                self._db.execute(
                    "INSERT OR IGNORE INTO main.people (user_id) SELECT user_id FROM later.people"
                )
            fits = [self._copy(table, rows) for table, rows in tables.items()]
            return fits[0]
        return False

    def _copy(self, table: str, rows: str) -> bool:
        """This gives False if the backup's format cannot hold the table's rows.

        If the replaced file grew from the backup, its rows take the place of the backup's, so a ban
        that was lifted stays lifted. A file that was begun afresh only adds to them.
        """
        ours, theirs = self._columns("main", table), self._columns("later", table)
        if not theirs:
            return True
        if not ours or any(is_key and name not in ours for name, is_key in theirs.items()):
            return not self._db.execute(f"SELECT 1 FROM later.{table} WHERE {rows}").fetchone()
        # A run's id is only counted up, so in the backup it may be another server's.
        names = [name for name in theirs if name in ours and (table, name) != ("runs", "id")]
        person = (
            "(SELECT ours.id FROM later.people AS theirs JOIN main.people AS ours USING (user_id)"
            " WHERE theirs.id = person_id)"
        )
        values = [person if name == "person_id" else name for name in names]
        if self.is_descendant:
            self._db.execute(f"DELETE FROM main.{table} WHERE {rows}")
        self._db.execute(
            f"INSERT OR IGNORE INTO main.{table} ({', '.join(names)})"
            f" SELECT {', '.join(values)} FROM later.{table} WHERE {rows}"
        )
        return True

    def _transaction(self) -> sqlite3.Connection:
        """With BEGIN IMMEDIATE, an older SQLite would try to write to the attached file too."""
        return self._db.execute("BEGIN").connection

    def _fingerprints(self, query: str) -> set[str]:
        return {erased.fingerprint(user_id) for (user_id,) in self._later_rows(query) or ()}

    def _later_rows(self, *queries: str) -> list[sqlite3.Row] | None:
        return self._rows(*queries) if self._is_later else None

    def _rows(self, *queries: str) -> list[sqlite3.Row] | None:
        """The rows of the first of these queries that meets no damage and no missing table."""
        for query in queries:
            with suppress(sqlite3.DatabaseError):
                return self._db.execute(query).fetchall()
        return None

    def _format(self, file: str) -> int:
        return int(self._db.execute(f"PRAGMA {file}.user_version").fetchone()[0])

    def _columns(self, file: str, table: str) -> dict[str, bool]:
        """A table's columns, and whether each is part of its key. A missing table has none."""
        rows = self._db.execute("SELECT name, pk FROM pragma_table_info(?, ?)", (table, file))
        return {name: bool(pk) for name, pk in rows}
