"""Measures what each language's dictionary and themes know, and let in. See docs/performance.md.

The samples are model-labelled, and were written without sight of the lists. The public nouns are
the translated names of Tux Paint's stamps, from which no list is built. To fetch them:

    apt-get download tuxpaint-stamps-default
    dpkg-deb -x tuxpaint-stamps-default_*.deb tuxpaint

It prints shares and never a word, so that nobody fits the lists to the samples.
"""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.moves.rulings import read_for
from referee.options import Options, Theme
from referee.word_lists import word_list
from referee.words.reading import Kind, read
from referee.words.word_tiers import frequent, has_theme

SAMPLES = Path(__file__).with_name("samples")
THEMES: tuple[Theme, ...] = ("animals", "food", "places", "cities", "idioms")
# A stamp's name starts with an article, or with the classifier that stands in for one.
ARTICLES = {
    "en": "(an?|the|some) ",
    "vi": "(một )?(con|cái|quả|trái|chiếc|cây|củ) |một ",
    "zh": "一[个只条头匹把朵棵颗辆架张块支根顶件双艘座片串杯台]",
    "id": "(sebuah|seekor|seorang) ",
    "tr": "bir ",
    "es": "(una?|un[oa]s|el|la|l[oa]s) ",
    "de": "(eine?|der|die|das) ",
    "fr": "(une?|des|du|de la|les?|la) |(de )?l['’]",
    "pt": "(uma?|uns|umas|[oa]s?) ",
    "it": "(un[oa]?|il|l[oae]|i|gli|dei|delle) |(un|l)['’]",
}


class Shares(NamedTuple):
    """How one language's lists do on its samples."""

    everyday: float
    """Of everyday nouns, those that the dictionary knows."""
    junk: float
    """Of non-words, those that it lets in."""
    themes: dict[Theme, float]
    """For each theme that the language has, how much of its sample counts under it."""
    strangers: float
    """Of words that are on no theme, those that count under any."""


def samples(code: str) -> dict[str, list[str]]:
    """A language's model-labelled words, by kind."""
    lines = (SAMPLES / f"{code}-words.txt").read_text("utf-8").splitlines()
    return {kind: words.split(", ") for kind, words in (line.split(": ") for line in lines)}


def counts(text: str, code: str, theme: Theme = "none") -> bool:
    """Whether a message is read as a word that is in the dictionary, or on the theme."""
    game = GamePlay(Options(2, dictionary=True, language=code, theme=theme))
    reading = read_for(game, text)
    return reading.kind is Kind.WORD and game.is_real(reading.word)


def share(texts: Iterable[str], code: str, theme: Theme = "none") -> float:
    return mean(counts(text, code, theme) for text in texts)


def shares(code: str) -> Shares:
    words = samples(code)
    themes = [theme for theme in THEMES if has_theme(code, theme)]
    return Shares(
        share(words["everyday"], code),
        share(words["junk"], code),
        {theme: share(words[theme], code, theme) for theme in themes},
        mean(any(counts(text, code, theme) for theme in themes) for text in words["strangers"]),
    )


def as_move(name: str, code: str) -> str:
    """A stamp's name without its article, if that has the shape of one move."""
    text, language = name.strip(" .!¡。！"), LANGUAGES[code]
    if code in ARTICLES:
        text = re.sub(f"(?i)^(?:{ARTICLES[code]})", "", text)
    reading = read(text, language, as_word=True)
    is_word = reading.kind is Kind.WORD and len(reading.word) >= language.min_letters
    return text if is_word or reading.kind is Kind.NEEDS_READING else ""


def stamp_names(folder: Path, code: str) -> Iterator[str]:
    """Only of stamps whose English name is one word that is used at least twice in a million.

    Many of the others are exotic, such as the names of species.
    """
    prefix = f"{'zh_CN' if code == 'zh' else code}.utf8="
    for path in folder.glob("**/stamps/**/*.txt"):
        english, *lines = path.read_text("utf-8").splitlines() or [""]
        is_everyday = any(
            as_move(english, "en").lower() in word_list(n) for n in frequent("en")[:2]
        )
        # Those lists are drawn from the English dictionary, so they cannot choose its own test.
        is_everyday |= code == "en" and bool(as_move(english, "en"))
        if is_everyday and "symbols" not in path.relative_to(folder).parts:
            names = [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]
            yield from [english] if code == "en" else names


def public_nouns(folder: Path, code: str) -> set[str]:
    moves = filter(None, (as_move(name, code) for name in stamp_names(folder, code)))
    return set({LANGUAGES[code].key(move): move for move in moves}.values())


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tuxpaint", type=Path, nargs="?", help="the unpacked package of stamps")
    folder = parser.parse_args().tuxpaint
    if folder and not public_nouns(folder, "en"):
        parser.error(f"{folder} does not hold Tux Paint's stamps")
    heads = ["Code", "Everyday", "Tux Paint", "Junk", *map(str.title, THEMES), "Strangers"]
    print_row(*heads)
    print("|---" * len(heads) + "|")
    for code in LANGUAGES:
        found, nouns = shares(code), public_nouns(folder, code) if folder else set()
        print_row(
            f"`{code}`",
            f"{found.everyday:.0%}",
            f"{share(nouns, code):.1%} of {len(nouns)}" if nouns else "–",
            f"{found.junk:.0%}",
            *(f"{found.themes[theme]:.0%}" if theme in found.themes else "–" for theme in THEMES),
            f"{found.strangers:.0%}" if found.themes else "–",
        )


if __name__ == "__main__":
    main()
