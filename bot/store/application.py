"""Which Discord application a database belongs to."""

import sqlite3
from pathlib import Path

from bot.errors import SetupError


class Application:
    """To another application every server looks as if it had removed the bot, so it is refused."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path

    @property
    def id(self) -> int | None:
        """This is None in a new file, after an upgrade from format 11, and after `release`."""
        row = self._db.execute("SELECT application_id FROM application").fetchone()
        return row and int(row[0])

    def check(self, application_id: int) -> None:
        if self.id not in (None, application_id):
            raise SetupError(
                f"{self._path} belongs to the Discord application {self.id}, but the token is "
                f"that of {application_id}. No game or chain was touched.\n"
                "Put the right token in DISCORD_TOKEN, or give this bot its own WORDCHAIN_DB.\n"
                "If you have made a new application in place of the old one, run "
                "`wordchain adopt`, which keeps all the data."
            )

    def claim(self, application_id: int, present: set[int]) -> None:
        """Take the file if the bot is in most of the servers that have games, or if none has.

        One server is no proof, as a host's test bot may share it.
        """
        if self.id is not None:
            return
        servers = {each for (each,) in self._db.execute("SELECT DISTINCT guild_id FROM games")}
        if not servers or len(servers & present) > len(servers) / 2:
            self._db.execute("INSERT INTO application VALUES (1, ?)", (application_id,))

    def release(self) -> None:
        self._db.execute("DELETE FROM application")
