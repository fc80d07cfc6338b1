"""What a theme holds, and how well it chains."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from bot.channel.store.themes import Key
from bot.db.jobs import Sliced
from referee.words.dictionary import Vocabulary
from referee.words.own_themes import spelling_in

ENTRIES_PER_SLICE = 50


class Survey(NamedTuple):
    """A theme's entries, less those that have been blocked since."""

    key: Key
    listed: list[str]
    """They are written so that a list of them gives the same theme again."""
    dead_ends: Counter[str]
    """Each start that no entry has, with the number of entries that ask for it."""
    blocked: int


def survey(key: Key, vocabulary: Vocabulary) -> Sliced[Survey]:
    yield  # Reading a large theme takes a slice of its own.
    vocabulary = vocabulary.under(key[2])
    assert vocabulary.theme
    language, entries = vocabulary.theme.language, vocabulary.theme.entries
    playable: dict[str, str] = {}
    openings: Counter[str] = Counter()
    for number, word in enumerate(sorted(entries)):
        if not number % ENTRIES_PER_SLICE:
            yield
        if not vocabulary.refuses(word):
            spelling = spelling_in(entries[word])
            needs_reading = language.readings and language.name_key(spelling) != word
            playable[word] = f"{spelling}({word})" if needs_reading else spelling
            openings.update({language.opening(word), word[:2]})
    dead_ends: Counter[str] = Counter()
    words = iter(playable)
    while some := list(islice(words, ENTRIES_PER_SLICE)):
        yield
        for word in some:
            starts = language.starts(word, 1)
            # An entry cannot follow itself.
            if all(start and openings[start] <= word.startswith(start) for start in starts):
                dead_ends[starts[0]] += 1
    return Survey(key, [*playable.values()], dead_ends, len(entries) - len(playable))
