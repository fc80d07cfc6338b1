"""A language's dictionary, with a server's changes to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.word_lists import lists_of, word_list
from referee.words.slurs import is_slur


@dataclass(eq=False)
class Vocabulary:
    """One language's dictionary, as one server has it."""

    allowed: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)
    language: str = "en"

    def knows(self, word: str) -> bool:
        return word in self.allowed or any(word in word_list(n) for n in lists_of(self.language))

    def known_among(self, words: set[str], lists: Iterable[str] = ()) -> set[str]:
        """Those of many words that it knows, or that are on some further lists."""
        known = words & self.allowed
        for name in {*lists_of(self.language), *lists}:
            trie = word_list(name).trie
            known |= {word for word in words - known if word in trie}
        return known

    def change(self, allowed: set[str], blocked: set[str]) -> None:
        self.allowed, self.blocked = allowed, blocked

    def refuses(self, word: str) -> bool:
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
