"""The words that computers and hints say, in three tiers.

`everyday` is model-labelled. `uncommon` is the next nouns that nothing speaks against. `spare` is
for starts that those leave almost bare, and also holds the words that lead to a dead end.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from referee.words.reading import Kind, read
from scripts.lists import offensive
from scripts.lists.languages import Sources
from scripts.lists.sources import labelled, write

# A start with fewer words than this is filled from the spare words, and is unfair to leave.
FEWEST_REPLIES = 3


def sayable(sources: Sources, words: Iterable[str], test: Callable[[str], bool]) -> dict[str, str]:
    """The spelling of each key that is a legal dictionary word and passes the test, in order."""
    language, dictionary, found = sources.language, word_list(sources.code), {}
    for word in words:
        key = sources.key(word)
        is_legal = key in dictionary and not language.loses(key)
        if key not in found and is_legal and read(key, language).kind is Kind.WORD and test(key):
            found[key] = word
    return found


def tiers_of(sources: Sources) -> dict[str, dict[str, str]]:
    code, is_clean = sources.code, offensive.screen(sources)
    refuses = Vocabulary(language=code).refuses
    everyday = sayable(sources, labelled(code, "everyday").said, lambda key: not refuses(key))
    nouns = sayable(sources, sources.nouns(), lambda key: key not in everyday and is_clean(key))
    uncommon = dict([*nouns.items()][: sources.most_uncommon])
    supply = Counter(map(sources.language.opening, everyday | uncommon))

    def is_fair(key: str) -> bool:
        starts = sources.language.starts(key, 1)
        return "" in starts or sum(supply[start] for start in starts) >= FEWEST_REPLIES

    tiers = {
        name: {key: word for key, word in words.items() if is_fair(key)}
        for name, words in (("everyday", everyday), ("uncommon", uncommon))
    }
    spare = {key: word for key, word in (everyday | uncommon).items() if not is_fair(key)}

    def fills_a_gap(key: str) -> bool:
        start = sources.language.opening(key)
        is_new = key not in everyday and key not in uncommon
        if is_wanted := is_new and supply[start] < FEWEST_REPLIES and is_clean(key):
            supply[start] += 1
        return is_wanted

    others = [*labelled(code, "spare").said, *sources.spare_words()]
    return tiers | {"spare": spare | sayable(sources, others, fills_a_gap)}


def build(sources: Sources) -> dict[str, str]:
    """Write the lists, and give the spelling of each key."""
    spellings: dict[str, str] = {}
    for name, words in tiers_of(sources).items():
        write(f"{sources.code}-{name}", words)
        spellings |= words
    return spellings
