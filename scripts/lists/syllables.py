"""The words whose last syllable cannot be told from their keys, because an accent decides it."""

from referee.languages.syllables import last_syllable
from referee.word_lists import word_list
from scripts.lists.languages import Sources
from scripts.lists.sources import labelled, write


def build(sources: Sources) -> None:
    code = sources.code
    if "syllable" not in sources.language.links:
        return
    spellings: dict[str, str] = {}
    # People leave accents out, so the counts give a key's spelling only if no label does.
    counted = sorted(sources.shares(), key=lambda pair: -pair[1])
    for word in [*labelled(code, "everyday").said, *(word for word, _ in counted)]:
        spellings.setdefault(sources.key(word), word.lower())
    found = {key: sources.key(last_syllable(word, code)) for key, word in spellings.items()}
    # A line such as `far-ma-ci-a` divides a word that the rules get wrong.
    for word in labelled(code, "syllables").said:
        found[sources.key(word)] = sources.key(word.rpartition("-")[2])
    keys = (
        key for key in found if key in word_list(code) and found[key] != last_syllable(key, code)
    )
    write(f"{code}-syllables", (f"{key}=0{found[key]}" for key in keys))
