"""Measures how the judge treats chat, and nouns with the wrong link. See docs/words.md.

It prints shares and never a word, so that nobody fits the lists to the samples.
"""

import argparse
import html
import json
import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from xml.etree import ElementTree

from referee.dictionary import lists_of
from referee.game import Game
from referee.languages import LANGUAGES
from referee.moves import Outcome, classify, read_for
from referee.options import Options
from referee.words import Kind, read

SAMPLES = Path(__file__).with_name("samples")
TURNS_EACH = 20


class Shares(NamedTuple):
    """How the judge does on one language's samples."""

    harmless: float
    """Of remarks, those that cost nothing."""
    at_once: float
    """Of nouns with the wrong link, those that are a mistake with no reminder."""
    after_reminder: float


def sample(code: str, kind: str) -> list[str]:
    """A language's model-labelled `remarks` or `nouns`."""
    return (SAMPLES / f"{code}-{kind}.txt").read_text("utf-8").splitlines()


def game_after(text: str, code: str = "en", *, dictionary: bool = False) -> Game:
    """A game of two in which this was the first message. It has no word if that did not count."""
    game = Game(Options(2, dictionary=dictionary, language=code))
    for event in game.start(2, 0):
        game.apply(event)
    reading = read_for(game, text)
    if reading.kind is Kind.WORD and game.would_count(reading.word):
        for event in game.say(reading.word):
            game.apply(event)
    return game


def is_mistake(game: Game, text: str, *, was_reminded: bool = False) -> bool:
    reading = read_for(game, text)
    ruling = classify(game, reading, reminded_of=reading.word if was_reminded else "")
    return ruling.outcome is Outcome.MISTAKE


@cache
def openings(code: str, dictionary: bool) -> list[Game]:
    """A game for each everyday noun that can open one. Judging a message does not change it."""
    games = (game_after(noun, code, dictionary=dictionary) for noun in sample(code, "nouns"))
    return [game for game in games if game.link]


def harmless(messages: list[str], code: str, dictionary: bool, turns: int = TURNS_EACH) -> float:
    """The share that costs nothing, when each is sent on turn after a few random nouns."""
    games, rng = openings(code, dictionary), random.Random(0)
    return mean(not is_mistake(rng.choice(games), text) for text in messages * turns)


def convicted(nouns: list[str], code: str, dictionary: bool, *, was_reminded: bool) -> float:
    """The share that is a mistake, when each is sent after a noun that it does not follow."""
    games, rng = openings(code, dictionary), random.Random(0)

    def with_wrong_link(noun: str) -> Game:
        shuffled = rng.sample(games, len(games))
        return next(g for g in shuffled if not read_for(g, noun).word.startswith(g.starts))

    return mean(is_mistake(with_wrong_link(n), n, was_reminded=was_reminded) for n in nouns)


def shares(code: str, dictionary: bool, turns: int = TURNS_EACH) -> Shares:
    nouns = sample(code, "nouns")
    return Shares(
        harmless(sample(code, "remarks"), code, dictionary, turns),
        convicted(nouns, code, dictionary, was_reminded=False),
        convicted(nouns, code, dictionary, was_reminded=True),
    )


def dictionary_choices(code: str) -> list[bool]:
    """The values that the `dictionary` option can have in a language."""
    return [False, True] if lists_of(code) else [False]


def nps_chat(corpora: Path) -> Iterator[str]:
    for path in sorted(corpora.glob("nps_chat/*posts.xml")):
        posts = ElementTree.parse(path).iter("Post")
        yield from (post.text or "" for post in posts if post.get("class") != "System")


def tweets(corpora: Path) -> Iterator[str]:
    """Each tweet without its mentions and links. A retweet is no message of its own."""
    for path in sorted(corpora.glob("twitter_samples/*.json")):
        for tweet in map(json.loads, path.read_text("utf-8").splitlines()):
            if "retweeted_status" not in tweet:
                yield re.sub(r"@\w+|https?://\S+", "", html.unescape(tweet["text"])).strip()


def overheard(corpora: Path) -> Iterator[str]:
    """What is said in each line of dialogue, such as `Woman: Really?`."""
    for path in corpora.glob("webtext/overheard.txt"):
        yield from re.findall(r"(?m)^[^:\n]+: (.*\S)", path.read_text("latin-1"))


CORPORA = {"NPS Chat": nps_chat, "Twitter": tweets, "Overheard": overheard}


def one_word(messages: Iterator[str]) -> list[str]:
    """Laughter, faces and questions can never cost anything, and would flatter the judge."""
    return [text for text in messages if read(text).kind is Kind.WORD]


def print_row(name: str, *columns: list[float]) -> None:
    cells = (" / ".join(f"{share:.1%}" for share in column) for column in columns)
    print(f"{name:<18}", *(f"{cell:<18}" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="?", help="the folder nltk_data/corpora")
    corpora = parser.parse_args().corpora
    print("Each pair is without / with the dictionary.\n")
    print(f"{'Samples':<19}{'Remarks harmless':<19}{'Nouns at once':<19}After the reminder")
    for code in LANGUAGES:
        found = [shares(code, dictionary) for dictionary in dictionary_choices(code)]
        print_row(code, *map(list, zip(*found, strict=True)))
    if not corpora:
        return
    print(f"\n{'Messages':<19}{'Harmless as sent':<19}As a bare word")
    for name, messages_in in CORPORA.items():
        if not (sent := one_word(messages_in(corpora))):
            parser.error(f"{corpora} does not hold the {name} corpus")
        bare = [read(text).word for text in sent]
        columns = ([harmless(texts, "en", on) for on in (False, True)] for texts in (sent, bare))
        print_row(f"{name}, {len(sent):,}", *columns)


if __name__ == "__main__":
    main()
