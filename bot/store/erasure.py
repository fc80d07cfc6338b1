"""Erases a person, a server's standings, or a server that removed the bot."""

import sqlite3
from collections.abc import Iterator

from bot.store.database import PERSON, transaction
from bot.store.seasons import SEASONS, first_day
from bot.table.history import RESTORABLE_FOR
from referee.checkpoint import DAY

KEPT_DAYS = 30
ROWS_PER_SLICE = 250
# Each table is given with the columns that name one of its rows.
_FIGURES = {
    "run_karma": "links_id, run, person_id, day",
    "seasons": "rowid",
    "visits": "person_id, day, guild_id",
    "standings": "rowid",
    "karma": "rowid",
    "bests": "person_id, guild_id, language",
}
_STANDINGS = _FIGURES | {"chains": "rowid"}
_DAILY = {"routes": "person_id, day, language", "streaks": "person_id, first_day"}
_GRANTS = {"grants": "guild_id, role_id, person_id"}
_SERVER = {
    **_FIGURES,
    **_GRANTS,
    **dict.fromkeys(("defaults", "roles", "greeted"), "guild_id"),
    "house_words": "guild_id, language, word",
    "bans": "guild_id, fingerprint",
}
_GAME = {
    "steps": "game_id, number",
    "links": "game_id, run, word, position",
    "seats": "game_id, seat",
}
_PEOPLE = "id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL UNIQUE"

Slices = Iterator[None]


class Erasure:
    """Work that grows with a server's size is done in slices, so that it holds up no game.

    Such a method is a generator, which does one short transaction each time that it is advanced.
    It can be dropped at any point, and begun again later.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def roles_of(self, user_id: int) -> list[tuple[int, int]]:
        """The server and the id of each role that a chain has given someone, or is giving them."""
        query = f"SELECT guild_id, role_id FROM grants WHERE person_id = {PERSON}"
        return self._db.execute(f"{query} AND (held OR wanted)", (user_id,)).fetchall()

    def unlink_seats(self, user_id: int) -> Slices:
        """Call this before `forget`, which would otherwise do it all at once."""
        where = f"person_id = {PERSON}"
        return self._slices("UPDATE seats SET person_id = NULL", "seats", _GAME, where, user_id)

    def forget(self, user_id: int) -> None:
        """Copies of their id stay in the file until `tidy` and `truncate_log` are done."""
        with transaction(self._db):
            deletions = (f"DELETE FROM {table}" for table in (*_FIGURES, *_DAILY, *_GRANTS))
            unlinkings = (f"UPDATE {table} SET person_id = NULL" for table in ("seats", "bans"))
            for change in (*unlinkings, *deletions):
                self._db.execute(f"{change} WHERE person_id = {PERSON}", (user_id,))
            self._erase_people("user_id = ?", user_id)

    def forget_the_unseated(self) -> Slices:
        """Erase people who only passed through a lobby, or whose servers have been erased."""
        (last,) = self._db.execute("SELECT coalesce(max(id), 0) FROM people").fetchone()
        unused = " AND ".join(
            f"NOT EXISTS (SELECT * FROM {table} WHERE person_id = id)"
            for table in ("seats", "standings", "bans", "seasons", *_DAILY)
        )
        for first in range(0, last + 1, ROWS_PER_SLICE):
            with transaction(self._db):
                self._erase_people(
                    f"id >= ? AND id < ? AND {unused}", first, first + ROWS_PER_SLICE
                )
            yield

    def drop_old_runs(self, now: float) -> Slices:
        """Delete the used words and the karma shares of runs that can no longer be restored.

        The saves and hints that were used over a day ago go too.
        """
        yield from self._delete({"uses": "rowid"}, "used_at <= ?", int(now - DAY))
        query = "SELECT id, links_id, number FROM runs WHERE ended_at <= ? LIMIT 1"
        while row := self._db.execute(query, (now - RESTORABLE_FOR,)).fetchone():
            run_id, *run = row
            yield from self._slices(
                "DELETE FROM links", "links", _GAME, "game_id = ? AND run = ?", *run
            )
            yield from self._slices(
                "DELETE FROM run_karma", "run_karma", _FIGURES, "links_id = ? AND run = ?", *run
            )
            self._db.execute("DELETE FROM runs WHERE id = ?", (run_id,))

    def drop_old_meetings(self, now: float) -> Slices:
        """They outlive /forgetme, so they go as soon as no rating looks at them."""
        return self._delete({"meetings": "game_id, fingerprint"}, "met_at <= ?", int(now - DAY))

    def drop_old_days(self, yesterday: int, streaks_from: int) -> Slices:
        """Delete what is from before yesterday, whose puzzle can still be finished."""
        tables = _FIGURES | _DAILY | {"puzzles": "day, language"}
        old = [
            *((table, "day < ?", yesterday) for table in ("routes", "visits", "puzzles")),
            ("streaks", "last_day < ?", streaks_from),
            *(
                ("seasons", f"period = '{period}' AND first_day < ?", first_day(period, yesterday))
                for period in ("day", *SEASONS)
            ),
        ]
        for table, where, day in old:
            yield from self._delete({table: tables[table]}, where, day)

    def begin_clearing(self, guild_id: int) -> None:
        """`tidy` does the rest."""
        with transaction(self._db):
            self._db.execute("INSERT OR IGNORE INTO clearings VALUES (?)", (guild_id,))
            self._db.execute(
                "UPDATE games SET is_cleared = 1"
                " WHERE guild_id = ? AND links_id IS NOT NULL AND NOT is_open",
                (guild_id,),
            )

    def is_clearing(self, guild_id: int) -> bool:
        query = "SELECT 1 FROM clearings WHERE guild_id = ?"
        return bool(self._db.execute(query, (guild_id,)).fetchone())

    def tidy(self) -> Slices:
        """Finish what `begin_clearing`, `forget` and a change of roles have begun."""
        while row := self._db.execute("SELECT guild_id FROM clearings").fetchone():
            yield from self._delete(_STANDINGS, "guild_id = ?", *row)
            yield from self._withdraw_roles("guild_id = ?", *row)
            self._db.execute("DELETE FROM clearings WHERE guild_id = ?", row)
        given = "SELECT DISTINCT guild_id, role_id FROM grants WHERE wanted"
        chosen = (
            "SELECT 1 FROM roles WHERE guild_id = ?1 AND ?2 IN (reliable_id, breaker_id, leader_id)"
        )
        for ids in self._db.execute(given).fetchall():
            if not self._db.execute(chosen, ids).fetchone():
                where = f"guild_id = ?1 AND role_id = ?2 AND NOT EXISTS ({chosen})"
                yield from self._withdraw_roles(where, *ids)
        while self._rewrite_some_people():
            yield

    def truncate_log(self) -> bool:
        """The WAL still holds the old pages. This fails while another program is reading."""
        busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    def known_servers(self) -> list[int]:
        query = " UNION ".join(f"SELECT DISTINCT guild_id FROM {t}" for t in ("games", *_SERVER))
        return [guild_id for (guild_id,) in self._db.execute(query) if guild_id]

    def note_departure(self, guild_id: int, now: float) -> None:
        self._db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, now))

    def note_presence(self, guild_id: int) -> None:
        self._db.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))

    def overdue_servers(self, now: float) -> list[int]:
        query = "SELECT guild_id FROM departures WHERE left_at <= ?"
        return [guild_id for (guild_id,) in self._db.execute(query, (now - KEPT_DAYS * DAY,))]

    def erase_server(self, guild_id: int) -> Slices:
        """This stops if the server invites the bot back meanwhile."""
        departed = "guild_id IN (SELECT guild_id FROM departures WHERE guild_id = ?)"
        endless = f"game_id IN (SELECT id FROM games WHERE {departed} AND links_id IS NOT NULL)"
        yield from self._delete(_GAME, endless, guild_id)
        yield from self._delete(
            {"games": "id", **_SERVER, "departures": "guild_id"}, departed, guild_id
        )

    def _delete(self, tables: dict[str, str], where: str, value: int) -> Slices:
        for table in tables:
            yield from self._slices(f"DELETE FROM {table}", table, tables, where, value)

    def _withdraw_roles(self, where: str, *values: int) -> Slices:
        change = "UPDATE grants SET wanted = 0"
        return self._slices(change, "grants", _GRANTS, f"wanted AND {where}", *values)

    def _slices(
        self, change: str, table: str, keys: dict[str, str], where: str, *values: int
    ) -> Slices:
        rows = f"SELECT {keys[table]} FROM {table} WHERE {where} LIMIT {ROWS_PER_SLICE}"
        while self._db.execute(f"{change} WHERE ({keys[table]}) IN ({rows})", values).rowcount:
            yield

    def _erase_people(self, condition: str, *values: int) -> None:
        if self._db.execute(f"DELETE FROM people WHERE {condition}", values).rowcount:
            self._db.execute("INSERT OR IGNORE INTO rewrites VALUES (1)")
            if self._has_table("new_people"):
                self._db.execute(f"DELETE FROM new_people WHERE {condition}", values)

    def _rewrite_some_people(self) -> bool:
        """Copy the table of people, swap the two, and empty the old one. False once that is done.

        SQLite leaves stale copies of a row behind as it rearranges a page, and `secure_delete`
        misses those. It does overwrite a page that is freed whole.
        """
        run, some = self._db.execute, f"ORDER BY id LIMIT {ROWS_PER_SLICE}"
        with transaction(self._db):
            if self._has_table("old_people"):
                first_rows = f"SELECT id FROM old_people {some}"
                if not run(f"DELETE FROM old_people WHERE id IN ({first_rows})").rowcount:
                    run("DROP TABLE old_people")
            elif self._has_table("new_people"):
                rest = (
                    "SELECT * FROM people WHERE id > (SELECT coalesce(max(id), 0) FROM new_people)"
                )
                if not run(f"INSERT INTO new_people {rest} {some}").rowcount:
                    run("ALTER TABLE people RENAME TO old_people")
                    run("ALTER TABLE new_people RENAME TO people")
            elif run("DELETE FROM rewrites").rowcount:
                run(f"CREATE TABLE new_people ({_PEOPLE})")
            else:
                return False
        return True

    def _has_table(self, name: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return bool(self._db.execute(query, (name,)).fetchall())
