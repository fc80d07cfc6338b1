"""Measures how well a game on a topic tells names from remarks. See docs/performance.md.

Each message is sent as the first of a game, where any link is right, which is the worst case.
It prints shares and never a word, so that nobody fits the lists to the samples.
"""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

from referee.game.topic import TopicGame
from referee.languages import LANGUAGES
from referee.moves.rulings import Outcome, classify, read_for
from referee.options import Options
from referee.word_lists import word_list
from referee.words.reading import MOST_PARTS_OF_A_NAME, as_typed
from scripts.measure_chat import CORPORA, sample

FEWEST_FOR_A_SHARE = 20


def phrases(texts: Iterable[str], code: str) -> list[str]:
    """Those that have more words than a plain move, and no more than a name may have."""
    sizes = range(LANGUAGES[code].parts + 1, MOST_PARTS_OF_A_NAME + 1)
    return sorted({text for text in texts if len(as_typed(text, LANGUAGES[code]).split()) in sizes})


def counted(texts: list[str], code: str) -> str:
    """The share of these messages that is a move."""
    if len(texts) < FEWEST_FOR_A_SHARE:
        return "too few"
    game = TopicGame(Options(2, topic="anything", language=code))
    game = game.after(game.start(2, 0))
    share = mean(classify(game, read_for(game, text)).outcome is Outcome.MOVE for text in texts)
    return f"{share:.1%} of {len(texts):,}"


def remarks(code: str) -> Iterator[str]:
    return (remark for line in sample(code, "runs") for remark in line.split(" | "))


def theme_names(code: str) -> Iterator[str]:
    """The animals, food and places that computers say, as they spell them."""
    entries = word_list(f"{code}-spellings").starting("")
    return (entry.partition("=0")[2] for entry in entries if "/" in entry)


def people(wordnet: Path) -> Iterator[str]:
    """The instances among WordNet's nouns for persons, which are its file 18."""
    for line in (wordnet / "data.noun").read_text("latin-1").splitlines():
        if line[9:11] == "18" and " @i " in line:
            names = re.findall(r" (\S+_\S+) \w\b", line.partition("|")[0])
            yield from (name.replace("_", " ") for name in names)


def print_row(name: str, texts: Iterable[str], code: str = "en") -> None:
    sent = phrases(texts, code)
    shares = counted(sent, code), counted([text.lower() for text in sent], code)
    print(f"{name:<16}", *(f"{share:<18}" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, help="the folder nltk_data/corpora")
    parser.add_argument("--wordnet", type=Path, help="the folder that holds WordNet's data.noun")
    given = parser.parse_args()
    print(f"{'Is a move':<17}{'As written':<19}In lower case")
    for code in LANGUAGES:
        print_row(f"Names, {code}", theme_names(code), code)
    if given.wordnet:
        print_row("People", people(given.wordnet))
    for code in LANGUAGES:
        print_row(f"Remarks, {code}", remarks(code), code)
    for name, messages_in in CORPORA.items() if given.corpora else ():
        print_row(name, messages_in(given.corpora))


if __name__ == "__main__":
    main()
