"""Reads the words in an imported file's cells, and finds the chain that runs through them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise

from referee.endless.endless import Endless
from referee.endless.word_files.rows import parts_of
from referee.languages.language import Starts
from referee.moves.rulings import read_for
from referee.words.reading import MAX_CHARACTERS, Kind, read
from referee.words.remarks import is_noun, is_remark

# What each kind of word adds to a chain, and what starting again after a break takes away. So two
# nouns that link are a new chain, but two remarks are not, and laughter counts only as a bridge.
NOUN, OTHER_WORD, REMARK, LAUGHTER, BREAK = 3, 2, 1, -1, 5
LONGEST_START = 8
# A cell is judged by its first few parts, and a sentence by its first few characters.
FIRST_PARTS, CELL_START, SENTENCE_START, LONGEST_TEXT = 4, 100, 20, 2 * MAX_CHARACTERS
_NUMBER_OR_BULLET = re.compile(r"^(?:#?\d+(?:[.)、]\s*|\s+)|[•・]\s*)")
_BY_COMMAS = partial(parts_of, part=re.compile(r"[^,\s][^,]*"))
_BY_DASHES = partial(parts_of, part=re.compile(r"[^-–—>/→⇒\s][^-–—>/→⇒]*"))
_TIME = re.compile(r"\d:\d\d")


class Words:
    """Reads by the rules of an empty game, which gives the language, the twist and the theme."""

    def __init__(self, endless: Endless) -> None:
        self.endless = endless
        # The first rows are read several times, while the layout is worked out.
        self.key = lru_cache(1024)(self._key)
        self.worth = lru_cache(4096)(self._worth)

    def _key(self, text: str) -> str:
        """The key of the one word that a text is, or else nothing."""
        language = self.endless.language
        reading = read_for(self.endless, _NUMBER_OR_BULLET.sub("", text), by_command=True)
        is_legal = len(reading.word) >= language.min_letters and not language.loses(reading.word)
        return reading.word if reading.kind is Kind.WORD and is_legal else ""

    def _worth(self, word: str) -> int:
        language = self.endless.language
        if read(word, language).kind is Kind.CHAT and " " not in word:
            return LAUGHTER
        if is_remark(word, language):
            return REMARK
        return NOUN if is_noun(word, language) else OTHER_WORD

    def pieces(self, text: str) -> Iterator[str]:
        """Several words in a cell are taken apart, unless they are one, as `night-time` is."""
        # With each way to part them is how many words make a list even if they do not link.
        ways = (_BY_COMMAS, 2), (self._moves_in, FIRST_PARTS + 1), (_BY_DASHES, 3)
        for split, fewest in () if text.isalpha() else ways:
            if len(parts := split(text[:CELL_START])[:FIRST_PARTS]) < 2:
                continue
            keys = [self.key(part.strip()) for part in parts]
            is_a_list = self.run_on(keys) or (all(keys) and len(keys) >= fewest)
            if is_a_list and not self.endless.is_real(self.key(text[:LONGEST_TEXT])):
                yield from (piece for part in split(text) for piece in self.pieces(part.strip()))
                return
        yield text

    def _moves_in(self, text: str) -> list[str]:
        parts, size = parts_of(_NUMBER_OR_BULLET.sub("", text)), self.endless.language.parts
        return [" ".join(parts[first : first + size]) for first in range(0, len(parts), size)]

    def is_talk(self, text: str) -> bool:
        """Whether a text that is no word is from a channel, as `nice one`, `ㅋㅋ` or a time is."""
        parts = [self.key(part) or part for part in parts_of(text[:SENTENCE_START])]
        has_remark = any(part.isalpha() and self.worth(part) <= REMARK for part in parts)
        return has_remark or bool(_TIME.search(text, endpos=CELL_START))

    def follows(self, before: str, word: str) -> bool:
        return bool(before) and word != before and word.startswith(self._starts(before))

    def run_on(self, words: Sequence[str]) -> bool:
        """Whether most of these words follow the one right before them."""
        return sum(self.follows(*pair) for pair in pairwise(words)) > max(len(words) - 1, 0) / 2

    def links(self, words: Sequence[str]) -> tuple[int, int]:
        """How many links the longest chain has, and how many the words but remarks could have."""
        words = [word for word in words if word]
        pairs = pairwise(words[place] for place in self.find_chain(words))
        linked = {word for before, word in pairs if self.follows(before, word)}
        return len(linked), len({word for word in words if self.worth(word) > REMARK}) - 1

    def find_chain(self, words: Sequence[str]) -> list[int]:
        """The places of the words on the best chain.

        The chain keeps the words' order, passes over any of them, and may start again.
        """
        # For each way to start, the best chain that asks for it: its worth and its last place.
        asking: dict[str, tuple[int, int]] = {}
        best, before = (0, -1), list[int]()
        for place, word in enumerate(words):
            openings = (word[:size] for size in range(min(len(word), LONGEST_START) + 1))
            ways = [asking[start] for start in openings if start in asking]
            worth, last = max([*ways, (best[0] - BREAK, best[1]), (0, -1)], key=lambda way: way[0])
            worth += self.worth(word)
            before.append(last)
            for start in self._starts(word):
                if start not in asking or worth > asking[start][0]:
                    asking[start] = worth, place
            if worth > best[0]:
                best = worth, place
        chain, place = [], best[1]
        while place >= 0:
            chain.append(place)
            place = before[place]
        return chain[::-1]

    def _starts(self, word: str) -> Starts:
        """The list may have been played with the chain's twist, or without it."""
        chain, options = self.endless.chain, self.endless.options
        link = options.twist if options.twist in self.endless.language.links else ""
        if not link and options.overlap == 1:
            return chain.starts(after=word)
        return chain.starts(after=word) + chain.starts(options.overlap, word, link)
