"""A server's default options and its own words."""

import sqlite3
from functools import partial
from weakref import WeakValueDictionary

from bot.channel.store.themes import ThemeStore
from bot.db import codec
from bot.db.database import transaction
from referee.options import NO_DEFAULTS, Options
from referee.words.dictionary import Vocabulary

MAX_WORDS = 500


class HouseRules:
    """Stores what a server has chosen with /settings and /words."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.themes = ThemeStore(db)
        # Shared by a server's open games, so that a change reaches them at once.
        self._vocabularies: WeakValueDictionary[tuple[int, str], Vocabulary] = WeakValueDictionary()

    def defaults(self, guild_id: int) -> Options:
        query = "SELECT options FROM defaults WHERE guild_id = ?"
        row = self._db.execute(query, (guild_id,)).fetchone()
        return codec.load(row[0], Options) if row else NO_DEFAULTS

    def is_locked(self, guild_id: int) -> bool:
        query = "SELECT 1 FROM defaults WHERE guild_id = ? AND is_locked"
        return bool(self._db.execute(query, (guild_id,)).fetchone())

    def set_defaults(self, guild_id: int, options: Options, is_locked: bool = False) -> None:
        row = (guild_id, codec.dump(options), is_locked)
        self._db.execute("REPLACE INTO defaults VALUES (?, ?, ?)", row)

    def vocabulary(self, guild_id: int, language: str) -> Vocabulary:
        vocabulary = self._vocabularies.get((guild_id, language))
        if not vocabulary:
            open_theme = partial(self.themes.open, guild_id, language)
            vocabulary = Vocabulary(language=language, open_theme=open_theme)
            self._vocabularies[guild_id, language] = vocabulary
            self.read_words(guild_id, vocabulary)
        return vocabulary

    def set_words(self, guild_id: int, language: str, words: set[str], blocked: bool) -> None:
        rows = [(guild_id, language, word, blocked) for word in words]
        with transaction(self._db):
            self._db.executemany("REPLACE INTO house_words VALUES (?, ?, ?, ?)", rows)
        self.read_words(guild_id, self.vocabulary(guild_id, language))

    def remove_words(self, guild_id: int, language: str, words: set[str]) -> None:
        change = "DELETE FROM house_words WHERE guild_id = ? AND language = ? AND word = ?"
        with transaction(self._db):
            self._db.executemany(change, [(guild_id, language, word) for word in words])
        self.read_words(guild_id, self.vocabulary(guild_id, language))

    def read_words(self, guild_id: int, vocabulary: Vocabulary) -> None:
        query = "SELECT word, blocked FROM house_words WHERE guild_id = ? AND language = ?"
        rows = self._db.execute(query, (guild_id, vocabulary.language)).fetchall()
        allowed = {word for word, blocked in rows if not blocked}
        vocabulary.change(allowed, {word for word, blocked in rows if blocked})
