"""Prints the sense that each of a sample of English words leads with, for a reader to judge.

It needs wordfreq, so run it with the builders' Python. docs/performance.md has the results.
"""

import argparse
import random
import re
from zlib import crc32

from wordfreq import iter_wordlist

from referee.word_lists import word_list
from referee.words.definitions import define

# Articles, pronouns, prepositions, conjunctions, auxiliaries and the like.
GRAMMAR = """
about above across after against all along although among and another any anybody anyone anything
are around because been before behind being below between beyond both but can cannot could despite
did does doing done down during each either else every everybody everyone everything except few for
from gonna gotta had has have having her here hers herself him himself his how however into its
itself least less many may might mine more most much must myself neither nobody non none nor not
nothing off onto other others our out over own per several shall she should since some somebody
someone something such than that the their them themselves then there these they this those though
through throughout thus too toward towards under unless until upon very via wanna was were what
whatever when where whether which while who whom whose why will with within without would yet you
your yours yourself
"""
# These are common only as names, or as swear words, whose sense is never shown.
LEFT_OUT = r"john|paul|york|james|smith|trump|harry|peter|lee|tom|joe|mike|jack|\w*(fuck|shit)\w*"


def commonest(count: int) -> list[str]:
    """The dictionary's commonest words that are not grammar. Inflected forms count."""
    grammar, found = set(GRAMMAR.split()), []
    for word in iter_wordlist("en"):
        if word in word_list() and word not in grammar and not re.fullmatch(LEFT_OUT, word):
            found.append(word)
        if len(found) == count:
            break
    return found


def half(which: int) -> list[str]:
    """The first letters decide, so that a word is in the same half as most of its forms."""
    return [word for word in commonest(1000) if crc32(word[:3].encode()) % 2 == which]


def drawn(words: list[str]) -> list[str]:
    return random.Random(0).sample(words, 200)


def the_rest(words: list[str]) -> list[str]:
    taken = set(drawn(words))
    return [word for word in words if word not in taken]


SAMPLES = {
    "first-half": lambda: half(0),
    "second-half": lambda: half(1),
    "next": lambda: drawn(commonest(3000)[1000:]),
    "next-again": lambda: drawn(the_rest(commonest(3000)[1000:])),
    "rarer": lambda: drawn(commonest(6000)[3000:]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", choices=SAMPLES)
    for word in SAMPLES[parser.parse_args().sample]():
        print(word, *(f"({part}) {gloss}" for _, part, gloss in define(word)[:1]))


if __name__ == "__main__":
    main()
