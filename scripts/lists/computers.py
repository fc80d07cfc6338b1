"""The words that computers and hints say, in three tiers.

`everyday` is model-labelled. `uncommon` is the next nouns that nothing speaks against. `spare` is
for starts that those leave almost bare, and also holds the words that lead to a dead end.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from scripts.lists import offensive
from scripts.lists.keys import FEWEST_REPLIES, can_be_said, is_fair
from scripts.lists.languages import Sources
from scripts.lists.sources import labelled, write


def sayable(sources: Sources, words: Iterable[str], test: Callable[[str], bool]) -> dict[str, str]:
    """The spelling of each key that is a legal dictionary word and passes the test, in order."""
    language, dictionary, found = sources.language, word_list(sources.code), {}
    for word in words:
        key = sources.key(word)
        if key not in found and key in dictionary and can_be_said(language, key) and test(key):
            found[key] = word
    return found


def tiers_of(sources: Sources) -> dict[str, dict[str, str]]:
    code, language, passes = sources.code, sources.language, offensive.screen(sources)
    struck = sources.keys(labelled(code, "everyday").removed)

    def is_clean(key: str) -> bool:
        return key not in struck and passes(key)

    refuses = Vocabulary(language=code).refuses
    everyday = sayable(sources, labelled(code, "everyday").said, lambda key: not refuses(key))
    nouns = sayable(sources, sources.nouns(), lambda key: key not in everyday and is_clean(key))
    uncommon = dict([*nouns.items()][: sources.most_uncommon])
    supply = Counter(map(language.opening, everyday | uncommon))
    tiers = {
        name: {key: word for key, word in words.items() if is_fair(language, key, supply)}
        for name, words in (("everyday", everyday), ("uncommon", uncommon))
    }
    fair = tiers["everyday"] | tiers["uncommon"]
    spare = {key: word for key, word in (everyday | uncommon).items() if key not in fair}

    def fills_a_gap(key: str) -> bool:
        start = language.opening(key)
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
