"""Measures what chat costs at a real table, and which nouns convict. See docs/performance.md.

It prints shares and never a word, so that nobody fits the lists to the samples. Do not read them:
find faults with words of your own, and mend the kind of word.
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
from typing import Any, NamedTuple
from xml.etree import ElementTree

from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.moves.rulings import read_for
from referee.options import ChainOptions, Options
from referee.play.events import Slipped
from referee.words.dictionary import Vocabulary
from referee.words.reading import Kind, read
from tests.bot.channel.engine.world import World

SAMPLES = Path(__file__).with_name("samples")
ANN, BEN = 1, 2
# Long enough for a reminder to be seen, and for no message to have raced another.
SECONDS_BETWEEN = 10


class Setting(NamedTuple):
    """The kind of table at which messages are sent."""

    code: str
    endless: bool = False
    dictionary: bool = False


class Channel(World):
    """The table tests' channel, which runs the real judge, with the dictionary of any language."""

    def load(self) -> Any:
        self.vocabulary = Vocabulary(language=self.options.language)
        return super().load()


def sample(code: str, kind: str) -> list[str]:
    """A language's model-labelled `runs` or `things`."""
    return (SAMPLES / f"{code}-{kind}.txt").read_text("utf-8").splitlines()


def game_after(text: str, code: str = "en", *, dictionary: bool = False) -> GamePlay:
    """A game of two in which this was the first message. It has no word if that did not count."""
    game = GamePlay(Options(2, dictionary=dictionary, language=code))
    for event in game.start(2, 0):
        game.apply(event)
    reading = read_for(game, text)
    if reading.kind is Kind.WORD and game.would_count(reading.word):
        for event in game.say(game.asked[0], reading.word):
            game.apply(event)
    return game


@cache
def openings(code: str) -> dict[str, GamePlay]:
    """Each everyday noun that can open a game, with that game."""
    games = {noun: game_after(noun, code, dictionary=True) for noun in sample(code, "things")}
    return {noun: game for noun, game in games.items() if game.link}


def costs(setting: Setting, first: str, messages: list[str]) -> bool:
    """Whether any of Ben's messages is a mistake, after Ann has played the first word."""
    code, endless, dictionary = setting
    people = [] if endless else [ANN, BEN]
    chain = ChainOptions(dictionary, language=code, saves=0)
    options = chain if endless else Options(2, dictionary=dictionary, language=code)
    channel = Channel(options, people, random.Random(0))
    channel.say(ANN, first)
    channel.wait(SECONDS_BETWEEN)
    if not channel.game.link:
        raise ValueError("the first word did not count, so nothing would be measured")
    for text in messages:
        channel.say(BEN, text)
        channel.wait(SECONDS_BETWEEN)
    return any(isinstance(event, Slipped) for step in channel.steps for event in step.events)


def free(setting: Setting, runs: list[list[str]]) -> float:
    """The share of these runs that costs nothing, when each is sent after a random noun."""
    firsts, rng = [*openings(setting.code)], random.Random(0)
    return mean(not costs(setting, rng.choice(firsts), run) for run in runs)


def free_runs(setting: Setting) -> float:
    """Each run is sent three times, so that each of its remarks comes first once."""
    runs = [line.split(" | ") for line in sample(setting.code, "runs")]
    return free(setting, [run[at:] + run[:at] for run in runs for at in range(len(run))])


def convicted(setting: Setting, times: int = 1) -> float:
    """The share of nouns that is a mistake, when each is sent so often with the wrong link."""
    games, rng = [*openings(setting.code).items()], random.Random(0)

    def first_for(noun: str) -> str:
        for first, game in rng.sample(games, len(games)):
            if not read_for(game, noun).word.startswith(game.starts):
                return first
        raise ValueError("a noun follows every first word")

    nouns = sample(setting.code, "things")
    return mean(costs(setting, first_for(noun), [noun] * times) for noun in nouns)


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


def row_of(code: str, dictionary: bool) -> list[float]:
    game, chain = (Setting(code, endless, dictionary) for endless in (False, True))
    return [free_runs(game), free_runs(chain), convicted(game), convicted(game, times=2)]


def print_row(name: str, without: list[float], with_dictionary: list[float]) -> None:
    cells = (
        f"{one:.1%} / {other:.1%}" for one, other in zip(without, with_dictionary, strict=True)
    )
    print(f"{name:<18}", *(f"{cell:<18}" for cell in cells))


def print_samples() -> None:
    titles = ("Runs in a game", "Runs in a chain", "Nouns at once", "Sent twice")
    print(*(f"{title:<18}" for title in ("", *titles)))
    tables = [[row_of(code, dictionary) for code in LANGUAGES] for dictionary in (False, True)]
    for code, *rows in zip(LANGUAGES, *tables, strict=True):
        print_row(code, *rows)
    print_row("All", *([*map(mean, zip(*table, strict=True))] for table in tables))


def print_corpus(name: str, sent: list[str]) -> None:
    as_sent, bare = [[text] for text in sent], [[read(text).word] for text in sent]
    settings = (Setting("en", dictionary=dictionary) for dictionary in (False, True))
    print_row(f"{name}, {len(sent):,}", *([free(s, as_sent), free(s, bare)] for s in settings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="?", help="the folder nltk_data/corpora")
    corpora = parser.parse_args().corpora
    print("Each pair is without / with the dictionary.\n")
    print_samples()
    if not corpora:
        return
    print(f"\n{'Messages':<19}{'Free as sent':<19}As a bare word")
    for name, messages_in in CORPORA.items():
        if not (sent := one_word(messages_in(corpora))):
            parser.error(f"{corpora} does not hold the {name} corpus")
        print_corpus(name, sent)


if __name__ == "__main__":
    main()
