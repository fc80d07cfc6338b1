"""Which Discord application a database belongs to."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from bot.errors import SetupError

# This stands in the place of an id from `wordchain adopt` until the next claim.
RELEASED = 0


class Application:
    """To another application every server looks as if it had removed the bot, so it is refused."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path

    @property
    def id(self) -> int | None:
        """This is None in a new file, after an upgrade from format 11, and after `release`."""
        return self._recorded() or None

    def check(self, application_id: int) -> None:
        if self.id not in (None, application_id):
            raise self.refusal(
                f"belongs to the Discord application {self.id}, but the token is that of "
                f"{application_id}"
            )

    def refusal(self, cause: str) -> SetupError:
        return SetupError(
            f"{self._path} {cause}. No game or chain was touched.\n"
            "Put the right token in DISCORD_TOKEN, or give this bot its own WORDCHAIN_DB.\n"
            "If you have made a new application in place of the old one, or this token is the "
            "right one after all, run `wordchain adopt`, which keeps all the data."
        )

    def owners_servers(self) -> set[int]:
        """Where the bot was when it last ran, if the file has nothing better to know it by."""
        if self._recorded() is not None:
            return set()
        rows = self._db.execute(
            "SELECT guild_id FROM games UNION SELECT guild_id FROM greeted"
            " EXCEPT SELECT guild_id FROM departures"
        )
        return {guild_id for (guild_id,) in rows if guild_id}

    def cards_in(self, servers: set[int]) -> Iterator[tuple[int, int]]:
        """The channel and the id of each card that the bot posted there, newest first."""
        rows = self._db.execute(
            "SELECT guild_id, coalesce(home_id, channel_id), card_id FROM games"
            " WHERE card_id ORDER BY id DESC"
        )
        return ((channel, card) for guild_id, channel, card in rows if guild_id in servers)

    def claim(self, application_id: int, present: set[int]) -> None:
        """A file waits until the bot is in one of the servers that it knows."""
        if self.id is not None:
            return
        servers = self.owners_servers()
        if self._recorded() == RELEASED:
            servers = {each for (each,) in self._db.execute("SELECT DISTINCT guild_id FROM games")}
        if servers and not servers & present:
            return
        self._record(application_id)

    def release(self) -> None:
        self._record(RELEASED)

    def _record(self, application_id: int) -> None:
        self._db.execute("REPLACE INTO application VALUES (1, ?)", (application_id,))

    def _recorded(self) -> int | None:
        # `wordchain doctor` also reads a file that has yet to be upgraded.
        if not self._db.execute("PRAGMA table_info(application)").fetchall():
            return None
        row = self._db.execute("SELECT application_id FROM application").fetchone()
        return row and int(row[0])
