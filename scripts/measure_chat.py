"""How much real one-word chat from the player on turn puts nobody out. See docs/words.md."""

import argparse
import random
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from bot.table.attempts import is_attempt
from referee.dictionary import word_list
from referee.events import Accepted, Slipped
from referee.game import Game
from referee.options import Options
from referee.words import Kind, Reading, read

TURNS_EACH = 20


def outcome(reading: Reading, before: str, dictionary: bool) -> str:
    game = Game(Options(2, dictionary=dictionary))
    for decide in (lambda: game.start(2, 0), lambda: game.say(before)):
        for event in decide():
            game.apply(event)
    events = game.say(reading.word)
    if events and isinstance(events[0], Slipped) and is_attempt(game, reading):
        return "a mistake"
    return "a legal move" if events and isinstance(events[0], Accepted) else "no move"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of the NPS Chat Corpus")
    files = sorted(parser.parse_args().corpus.glob("*posts.xml"))
    posts = [post for file in files for post in ElementTree.parse(file).iter("Post")]
    readings = [read(post.text or "") for post in posts if post.get("class") != "System"]
    words = [reading for reading in readings if reading.kind is Kind.WORD]
    common, rng = list(word_list("computer-common").starting("")), random.Random(0)
    print(f"{len(words):,} messages are one word, and no noise or face")
    for dictionary in (False, True):
        found = Counter(outcome(w, rng.choice(common), dictionary) for w in words * TURNS_EACH)
        shares = ", ".join(f"{name} {n / found.total():.1%}" for name, n in sorted(found.items()))
        print(f"{dictionary=}: {shares}")


if __name__ == "__main__":
    main()
