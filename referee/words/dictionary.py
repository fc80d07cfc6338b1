"""A language's dictionary, with a server's changes to it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace

from referee.word_lists import lists_of, word_list
from referee.words.own_themes import ThemeWords, phrases
from referee.words.slurs import is_slur


@dataclass(eq=False)
class Vocabulary:
    """One language's dictionary, as one server has it."""

    allowed: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)
    language: str = "en"
    open_theme: Callable[[str], ThemeWords] | None = None
    """Gives the server's entries on a theme."""
    theme: ThemeWords | None = None
    """Those on the theme of one game. Only the copy that `under` gives has any."""
    _source: "Vocabulary | None" = None

    def under(self, theme: str) -> "Vocabulary":
        """As a game on this theme has it. The copy keeps up with the server's changes."""
        source = self._source or self
        if theme == "none" or not self.open_theme:
            return source
        return replace(source, theme=self.open_theme(theme), _source=source)

    @property
    def own_words(self) -> Collection[str]:
        """What counts besides the shipped lists. An allowed word is on no theme."""
        return self.theme.entries if self.theme else self.allowed

    def knows(self, word: str) -> bool:
        return word in self.allowed or any(word in word_list(n) for n in lists_of(self.language))

    def known_among(self, words: set[str], lists: Iterable[str] = ()) -> set[str]:
        """Those of many words that it knows, or that are on some further lists."""
        known = {word for word in words if word in self.own_words}
        for name in {*lists_of(self.language), *lists}:
            trie = word_list(name).trie
            known |= {word for word in words - known if word in trie}
        return known

    def change(self, allowed: set[str], blocked: set[str]) -> None:
        """The sets are shared with the copies for themes, so they change in place."""
        for old, new in ((self.allowed, allowed), (self.blocked, blocked)):
            old.clear()
            old.update(new)

    def refuses(self, word: str) -> bool:
        """An entry of the theme is also refused for any of the words in it."""
        if not (self.theme and (words := self.theme.words_in(word))):
            return self._refuses(word)
        # The quickest test comes first, since one blocked word may be in every entry.
        if self.blocked and not self.blocked.isdisjoint(phrases(words, self.theme.language.parts)):
            return True
        return any(map(self._refuses, (word, *words)))

    def _refuses(self, word: str) -> bool:
        if word in self.blocked or word in self.allowed:
            return word in self.blocked
        if self.language == "en":
            return is_slur(word)
        # An English slur is one in any game, unless it is a word or a place in that language.
        return is_slur(word, self.language) or (
            is_slur(word)
            and not self.knows(word)
            and word not in word_list(f"{self.language}-places")
        )
