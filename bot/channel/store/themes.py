"""A server's own themes, and what it has added to the built-in ones."""

import json
import sqlite3
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.db.jobs import Slices
from bot.times import HOUR
from referee.options import ChainOptions, Options
from referee.words.own_themes import ThemeId, ThemeWords, name_of_theme, own_theme

T = TypeVar("T", Options, ChainOptions)
Key = tuple[int, str, str]
"""A server, a language, and a value of the option `theme`."""

KEPT_UNUSED = 1.5 * HOUR
_ONE = "guild_id = ? AND language = ? AND theme = ?"
_IS_PLAYED = """EXISTS (SELECT 1 FROM games INDEXED BY open_games WHERE is_open
    AND games.guild_id = themes.guild_id AND json_extract(options, '$.theme') = theme)"""


class ThemeStore:
    """Each theme is one row, so a change to it is stored wholly or not at all."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # Shared by a theme's open games, so that a change reaches them at once.
        self._open: WeakValueDictionary[Key, ThemeWords] = WeakValueDictionary()

    def own(self, guild_id: int) -> list[ThemeId]:
        """A server's own themes in all languages, by name."""
        query = "SELECT theme FROM themes WHERE guild_id = ? AND deleted_at IS NULL"
        found = (own_theme(theme) for (theme,) in self._db.execute(query, (guild_id,)))
        return sorted(filter(None, found), key=lambda theme: theme.name.casefold())

    def named(self, guild_id: int, name: str) -> ThemeId | None:
        same = (each for each in self.own(guild_id) if each.name.casefold() == name.casefold())
        return next(same, None)

    def offered(self, guild_id: int, language: str) -> list[str]:
        """A server's own themes in one language, as values of the option."""
        return [str(theme) for theme in self.own(guild_id) if theme.language == language]

    def brought_up_to_date(self, guild_id: int, options: T) -> T:
        """An old game's options, with a deleted theme replaced by its namesake or by none."""
        if not own_theme(options.theme):
            return options
        theme = self.named(guild_id, name_of_theme(options.theme))
        if theme and theme.language == options.language:
            return replace(options, theme=str(theme))
        return without_theme(options)

    def entries(self, key: Key) -> dict[str, str]:
        row = self._db.execute(f"SELECT entries FROM themes WHERE {_ONE}", key).fetchone()
        return json.loads(row[0]) if row else {}

    def is_played(self, key: Key) -> bool:
        query = (
            "SELECT 1 FROM games INDEXED BY open_games WHERE is_open AND guild_id = ?"
            " AND json_extract(options, '$.language') = ? AND json_extract(options, '$.theme') = ?"
        )
        return bool(self._db.execute(query, key).fetchone())

    def open(self, guild_id: int, language: str, theme: str) -> ThemeWords:
        key = (guild_id, language, theme)
        if not (words := self._open.get(key)):
            words = self._open[key] = ThemeWords(theme, language, self.entries(key))
        return words

    def save(self, key: Key, entries: dict[str, str]) -> None:
        """Call this outside any transaction, since the open games get the change at once."""
        text = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
        self._db.execute("REPLACE INTO themes VALUES (?, ?, ?, NULL, ?)", (*key, text))
        if words := self._open.get(key):
            words.change(entries)

    def delete(self, key: Key, now: float) -> None:
        change = f"UPDATE themes SET deleted_at = ? WHERE {_ONE} AND deleted_at IS NULL"
        self._db.execute(change, (now, *key))

    def drop_deleted(self, now: float) -> Slices:
        """Call this each hour. A theme outlasts its last game a while, as a pardon reopens one."""
        query = "SELECT guild_id, language, theme FROM themes WHERE deleted_at IS NOT NULL"
        for key in self._db.execute(query).fetchall():
            keep = f"UPDATE themes SET deleted_at = ? WHERE {_ONE} AND {_IS_PLAYED}"
            self._db.execute(keep, (now, *key))
            drop = f"DELETE FROM themes WHERE {_ONE} AND deleted_at < ?"
            self._db.execute(drop, (*key, now - KEPT_UNUSED))
            yield


def without_theme(options: T) -> T:
    """`strict` needs a list of words, so it goes too unless the dictionary is on."""
    options = replace(options, theme="none")
    if isinstance(options, Options):
        return replace(options, strict=options.strict and options.dictionary)
    return options
