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

    def claim(self, application_id: int, guild_id: int = 0) -> None:
        """Take the file if it has no games yet, or has some in this server that the bot is in."""
        has_games = "EXISTS (SELECT * FROM games)"
        has_games_here = "EXISTS (SELECT * FROM games WHERE guild_id = ?)"
        if self.id is None:
            self._db.execute(
                f"INSERT INTO application SELECT 1, ? WHERE NOT {has_games} OR {has_games_here}",
                (application_id, guild_id),
            )

    def release(self) -> None:
        self._db.execute("DELETE FROM application")
