"""Who should have a server's optional roles, and who has been given them."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from bot.db.database import PERSON, transaction
from bot.db.jobs import ROWS_PER_SLICE, Jobs, Slices

CHANGE_ROLES, SYNC_ROLES = "roles", "sync-roles"
_WHOSE = f"guild_id = ? AND role_id = ? AND person_id = {PERSON}"


class Grant(NamedTuple):
    """A role to give to someone or, if it is not wanted, to take from them."""

    role_id: int
    user_id: int
    wanted: bool


class Chosen(NamedTuple):
    """The id of each role that a server has chosen."""

    reliable: int | None = None
    breaker: int | None = None
    leader: int | None = None


class Roles:
    """Stores who should have each role and who has it, so that `RoleSync` can make them agree."""

    def __init__(self, db: sqlite3.Connection, jobs: Jobs) -> None:
        self._db, self._jobs = db, jobs

    def chosen(self, guild_id: int) -> Chosen:
        query = "SELECT reliable_id, breaker_id, leader_id FROM roles WHERE guild_id = ?"
        return Chosen(*self._db.execute(query, (guild_id,)).fetchone() or ())

    def choose(self, guild_id: int, changes: Mapping[str, int | None]) -> None:
        """Change the named roles, and try again whatever Discord refused.

        A job takes back a role that is no longer chosen, and gives the one for reliable players.
        """
        with transaction(self._db):
            old = self.chosen(guild_id)
            new = old._replace(**changes)
            self._db.execute("INSERT OR IGNORE INTO roles (guild_id) VALUES (?)", (guild_id,))
            self._db.execute(
                "UPDATE roles SET reliable_id = ?, breaker_id = ?, leader_id = ?, is_stuck = 0"
                " WHERE guild_id = ?",
                (*new, guild_id),
            )
            self._jobs.add(CHANGE_ROLES, guild_id, gives_reliable=bool(changes.get("reliable")))
            if new.reliable and new.reliable in (old.breaker, old.leader):
                self._give_only_to(guild_id, new.reliable, 0)
            if "breaker" in changes:
                self.name_breaker(guild_id)
            if "leader" in changes:
                self.crown_leader(guild_id)

    def withdraw_outdated(self, guild_id: int) -> Slices:
        """Take a role from all who have it for something that it no longer stands for."""
        given = "SELECT role_id FROM grants INDEXED BY grants_wanted WHERE guild_id = ? AND wanted"
        query, role_id = f"{given} AND role_id > ? ORDER BY role_id LIMIT 2", 0
        while rows := self._db.execute(query, (guild_id, role_id)).fetchall():
            chosen, (first,) = self.chosen(guild_id), rows[0]
            has_several = rows[1:] == rows[:1]
            if first not in chosen:
                self._give_only_to(guild_id, first, 0)
            elif first == chosen.breaker and has_several:
                self.name_breaker(guild_id)
            elif first == chosen.leader and has_several:
                self.crown_leader(guild_id)
            else:
                role_id = first
            yield

    def set_reliable(self, guild_id: int, user_id: int, wanted: bool) -> None:
        if role_id := self.chosen(guild_id).reliable:
            self._want(guild_id, Grant(role_id, user_id, wanted))

    def name_breaker(self, guild_id: int) -> None:
        """Give the breaker's role to whoever last broke a chain."""
        if role_id := self.chosen(guild_id).breaker:
            (user_id,) = self._db.execute(
                "SELECT user_id FROM karma JOIN people ON id = person_id"
                " WHERE guild_id = ? AND broke_at IS NOT NULL ORDER BY broke_at DESC LIMIT 1",
                (guild_id,),
            ).fetchone() or (0,)
            self._give_only_to(guild_id, role_id, user_id)

    def crown_leader(self, guild_id: int) -> None:
        """Give the leader's role to whoever has the most karma. In a tie its holder keeps it."""
        if not (role_id := self.chosen(guild_id).leader):
            return
        present = "guild_id = ? AND is_gone = 0"
        query = f"SELECT max(karma) FROM karma WHERE {present}"
        most = max(self._db.execute(query, (guild_id,)).fetchone()[0] or 0, 1)
        holders = (
            "SELECT person_id FROM grants INDEXED BY grants_wanted"
            " WHERE guild_id = ?1 AND role_id = ?3 AND wanted LIMIT 1"
        )
        (user_id,) = self._db.execute(
            f"SELECT user_id FROM karma JOIN people ON id = person_id WHERE {present}"
            f" AND karma = ? ORDER BY person_id NOT IN ({holders}) LIMIT 1",
            (guild_id, most, role_id),
        ).fetchone() or (0,)
        self._give_only_to(guild_id, role_id, user_id)

    def withdraw_from(self, guild_id: int, user_id: int) -> None:
        self._withdraw(f"guild_id = ? AND person_id = {PERSON}", guild_id, user_id)

    def next_due(self, guild_id: int) -> Grant | None:
        row = self._db.execute(
            "SELECT role_id, user_id, wanted FROM grants INDEXED BY grants_due"
            " JOIN people ON id = person_id JOIN roles USING (guild_id)"
            " WHERE guild_id = ? AND wanted != held AND NOT is_stuck",
            (guild_id,),
        ).fetchone()
        return row and Grant(*row)

    def servers_due(self) -> list[int]:
        query = "SELECT DISTINCT guild_id FROM grants WHERE wanted != held"
        return [guild_id for (guild_id,) in self._db.execute(query)]

    def catch_up(self, guild_id: int) -> None:
        """Begin to give and take whatever roles are due in a server."""
        if self.next_due(guild_id):
            self._jobs.add(SYNC_ROLES, guild_id)

    def done(self, guild_id: int, grant: Grant) -> None:
        self._db.execute(
            f"UPDATE grants SET held = ? WHERE {_WHOSE}",
            (grant.wanted, guild_id, grant.role_id, grant.user_id),
        )

    def is_stuck(self, guild_id: int) -> bool:
        query = "SELECT 1 FROM roles WHERE guild_id = ? AND is_stuck"
        return bool(self._db.execute(query, (guild_id,)).fetchone())

    def stick(self, guild_id: int) -> None:
        self._db.execute("UPDATE roles SET is_stuck = 1 WHERE guild_id = ?", (guild_id,))

    def _give_only_to(self, guild_id: int, role_id: int, user_id: int) -> None:
        """With a user of 0, nobody has the role. If very many had it, a job does the rest."""
        role = "guild_id = ?1 AND role_id = ?2"
        others = (
            f"SELECT person_id FROM grants INDEXED BY grants_wanted WHERE {role} AND wanted"
            f" AND person_id IS NOT {PERSON} LIMIT {ROWS_PER_SLICE}"
        )
        self._withdraw(f"{role} AND person_id IN ({others})", guild_id, role_id, user_id)
        if user_id:
            self._want(guild_id, Grant(role_id, user_id, True))

    def _want(self, guild_id: int, grant: Grant) -> None:
        if not grant.wanted:
            self._withdraw(_WHOSE, guild_id, grant.role_id, grant.user_id)
        elif self._db.execute(
            f"INSERT INTO grants VALUES (?, ?, {PERSON}, 1, 0)"
            " ON CONFLICT (guild_id, role_id, person_id) DO UPDATE SET wanted = 1 WHERE NOT wanted",
            (guild_id, grant.role_id, grant.user_id),
        ).rowcount:
            self._jobs.add(SYNC_ROLES, guild_id)

    def _withdraw(self, condition: str, guild_id: int, *values: int) -> None:
        change = f"UPDATE grants SET wanted = 0 WHERE wanted AND {condition}"
        if self._db.execute(change, (guild_id, *values)).rowcount:
            self._jobs.add(SYNC_ROLES, guild_id)
