"""Brings a backup up to date with what must not be undone, before it is restored.

The two files may be of different formats, because going back to an earlier release needs a backup
to keep its own. So this code asks each file which tables and columns it has.
"""

import json
import sqlite3
from contextlib import suppress
from typing import NamedTuple

from bot.store import erased

# For each kind of thing, its tables, and which of their rows are meant.
_KINDS: dict[str, dict[str, str]] = {
    "bans": {"bans": "1"},
    "blocked and allowed words": {"house_words": "1"},
    "settings and locks": {"defaults": "1", "greeted": "1", "application": "1"},
    "roles": {"roles": "1", "grants": "1"},
    "daily puzzles": {
        **dict.fromkeys(("puzzles", "routes", "visits", "streaks", "days_down", "last_seen"), "1"),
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
# Catching up on a channel brings most of a chain back, but it judges the words again. So a chain is
# taken whole if a moderator has begun or changed it, or has changed who and what may be played.
# Karma is kept for a whole server, so all of that server's chains are taken together.
_CHOOSE_PLAY = """
CREATE TEMP TABLE servers AS
SELECT guild_id FROM later.games JOIN later.steps ON game_id = id
WHERE links_id IS NOT NULL
    AND number > (SELECT coalesce(max(number), -1) FROM main.steps WHERE game_id = id)
    AND (events LIKE '%["started",%' OR events LIKE '%["restored",%' OR events LIKE '%["options",%')
UNION SELECT guild_id FROM (
    SELECT guild_id, fingerprint FROM later.bans EXCEPT SELECT guild_id, fingerprint FROM main.bans)
UNION SELECT guild_id FROM (SELECT * FROM later.house_words EXCEPT SELECT * FROM main.house_words);

CREATE TEMP TABLE under_way AS
SELECT id FROM main.games AS old JOIN later.games USING (id)
WHERE old.is_open AND old.links_id IS NULL AND NOT {has_ended};

CREATE TEMP TABLE chosen AS SELECT id FROM under_way
UNION SELECT id FROM later.games WHERE links_id IS NOT NULL AND guild_id IN servers;
"""
_HAS_ENDED = """coalesce((SELECT instr(events, '["ended",') FROM main.steps
    WHERE game_id = id ORDER BY number DESC LIMIT 1), 0)"""
_SERVERS = " UNION ".join(
    f"SELECT guild_id FROM main.{table}" for table in ("games", "defaults", "house_words")
)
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


class CarryOver:
    """Works on a copy of the backup. The file that it replaces is attached as `later`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.made_at = self._latest("main", _ALL_TIMES)
        self._is_later = self.is_descendant = False
        """Whether the replaced file grew from this backup, and so has all that came after it."""
        self.carried: list[str] = []
        self.not_carried: list[str] = []

    def attach(self, uri: str) -> None:
        """A file from before the backup has nothing to add, as when a restore is being undone."""
        with suppress(sqlite3.DatabaseError):
            self._db.execute("ATTACH ? AS later", (uri,))
            is_later = self._latest("later", _LASTING_TIMES) >= self._latest("main", _LASTING_TIMES)
            has_origin = self._columns("main", "origin") and self._columns("later", "origin")
            sign = "origin" if has_origin else "games"
            shared = self._db.execute(f"SELECT 1 FROM main.{sign} JOIN later.{sign} USING (id)")
            self._is_later, self.is_descendant = is_later, bool(shared.fetchall()) and is_later

    def erase(self, fingerprints: set[str], *, keep_open_seats: bool) -> set[str]:
        """Erase these people and servers, and whoever else the replaced file has erased.

        This gives those whom the bot has to erase once more, after it has read their words in the
        channels. An open game needs their seats until then.
        """
        fingerprints = fingerprints | self._fingerprints(
            "SELECT user_id FROM main.people JOIN main.seats AS old ON old.person_id = id"
            " JOIN later.seats AS new USING (game_id, seat)"
            f" WHERE new.person_id IS NULL AND game_id IN ({_STARTED.format('main')})"
        )
        people = self._db.execute("SELECT id, user_id FROM main.people").fetchall()
        with self._transaction():
            for person_id, user_id in people:
                if erased.fingerprint(user_id) in fingerprints:
                    self._erase(person_id, keep_open_seats)
            for (guild_id,) in self._db.execute(_SERVERS).fetchall():
                if erased.fingerprint(guild_id) in fingerprints:  # The first sweep erases it.
                    self._db.execute("REPLACE INTO main.departures VALUES (?, 0)", (guild_id,))
        return fingerprints - self._fingerprints("SELECT user_id FROM later.people")

    def carry(self, *, with_play: bool) -> None:
        """A kind of thing that cannot be read, or that the backup has no room for, is named."""
        if not self.is_descendant and self._columns("main", "origin"):
            # It has a gap now, so it must never pass for the successor of a newer backup.
            self._db.execute("UPDATE main.origin SET id = random()")
        if not self._is_later:
            return
        if with_play and self.is_descendant and self._format("main") == self._format("later"):
            with suppress(sqlite3.DatabaseError):
                self._carry_play()
        for kind, tables in _KINDS.items():
            (self.carried if self._carry(tables) else self.not_carried).append(kind)

    def lost_games(self) -> list[LostGame]:
        """Those that were opened, started or reopened after the backup, and were not carried.

        A row with a negative id is no game, and only holds the words of an import.
        """
        rows = self._later_rows(
            "SELECT new.channel_id, new.home_id, new.options, new.is_open FROM later.games AS new"
            " LEFT JOIN main.games AS old USING (id)"
            " WHERE id > 0 AND old.id IS NULL OR new.is_open > old.is_open"
            f" OR id IN ({_STARTED.format('later')} EXCEPT {_STARTED.format('main')})"
            " ORDER BY id"
        )
        lost = []
        for channel_id, home_id, text, is_open in rows:
            options = json.loads(text)
            # The thread of a game that is over has been left, so its lobby's channel is told.
            place = channel_id if is_open else home_id or channel_id
            is_chain = options.get("endless", False)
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
        is_unseated = "NOT EXISTS (SELECT * FROM main.seats WHERE person_id = id)"
        for (table,) in tables:
            if table.endswith("people"):  # It has two more names while it is being rewritten.
                run(f"DELETE FROM main.{table} WHERE id = ? AND {is_unseated}", (person_id,))

    def _carry_play(self) -> None:
        """Take the games that were under way as they stand now, and the chains that need it."""
        self._db.executescript(_CHOOSE_PLAY.format(has_ended=_HAS_ENDED))
        if self._carry(_PLAY):
            # The store adds these to the standings when it opens.
            self._db.execute(
                f"INSERT OR IGNORE INTO main.uncounted SELECT id FROM under_way WHERE {_HAS_ENDED}"
            )

    def _carry(self, tables: dict[str, str]) -> bool:
        """The first table holds the thing itself, and this says whether that one was carried."""
        with suppress(sqlite3.DatabaseError), self._transaction():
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
        return {erased.fingerprint(user_id) for (user_id,) in self._later_rows(query)}

    def _later_rows(self, query: str) -> list[sqlite3.Row]:
        with suppress(sqlite3.DatabaseError):
            return self._db.execute(query).fetchall() if self._is_later else []
        return []

    def _latest(self, file: str, times: dict[str, str]) -> float:
        queries = (
            query.format(file) for table, query in times.items() if self._columns(file, table)
        )
        return max((self._db.execute(query).fetchone()[0] or 0.0 for query in queries), default=0.0)

    def _format(self, file: str) -> int:
        return int(self._db.execute(f"PRAGMA {file}.user_version").fetchone()[0])

    def _columns(self, file: str, table: str) -> dict[str, bool]:
        """A table's columns, and whether each is part of its key. A missing table has none."""
        rows = self._db.execute("SELECT name, pk FROM pragma_table_info(?, ?)", (table, file))
        return {name: bool(pk) for name, pk in rows}
