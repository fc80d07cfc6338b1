"""Measures what an easy computer and a hint answer to everyday nouns, with the dictionary on.

    python -m scripts.measure_computers

Medium has the same words as easy. The nouns are each language's sample, and as many again of the
computers' own, drawn with a fixed seed.
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from referee.game import computer
from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.options import Options, Twist
from referee.play.events import Accepted
from referee.play.hints import hint_for
from referee.word_lists import word_list
from referee.words import word_tiers
from scripts.measure_words import samples

COLUMNS = (
    "Not everyday",
    "Of those, rare",
    "Relaxed",
    "Concedes",
    "A person's turn is relaxed",
    "No hint",
    "No clue",
    "Nothing new",
)


def nouns(code: str) -> list[str]:
    language, sample = LANGUAGES[code], samples(code)["everyday"]
    own = random.Random(0).sample(sorted(word_list(f"{code}-everyday").starting("")), len(sample))
    keys = (next(iter(language.readings(k)), k) if language.readings else k for k in sample)
    found = (*map(language.key, keys), *own)
    return [key for key in found if language.is_word(key) and not language.loses(key)]


def after(word: str, options: Options, seed: int) -> GamePlay:
    """A game in which player 2 has to follow this word, even if it could not be the first."""
    game = GamePlay(options)
    game = game.after(game.start(options.people, seed))
    move = Accepted(1, 1, word)
    return game.after([move, game.next_turn((2,), move)])


def findings(word: str, code: str, twist: Twist, seed: int) -> Iterator[bool]:
    """One for each column."""
    options = Options(
        2, dictionary=True, computers=1, difficulty="easy", twist=twist, language=code
    )
    game = after(word, options, seed)
    reply = move.word if isinstance(move := computer.move(game)[0], Accepted) else ""
    is_other = bool(reply) and reply not in word_list(f"{code}-everyday")
    is_common = any(reply in word_list(name) for name in word_tiers.frequent(code)[:2])
    yield from (is_other, is_other and not is_common, game.demand.relaxed, not reply)
    game = after(word, Options(2, dictionary=True, twist=twist, language=code), seed)
    hint = hint_for(game)
    yield from (game.demand.relaxed, not hint, bool(hint and not hint.clue))
    yield bool(hint and not hint.clue and len(hint.opening) <= len(game.link))


def main() -> None:
    print(f"| Code | Twist | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 2)}")
    for code, language in LANGUAGES.items():
        words = nouns(code)
        for twist in (each for each in get_args(Twist) if each in ("none", *language.links)):
            tally = Counter[int]()
            for seed, word in enumerate(words, 1):
                tally.update(dict(enumerate(findings(word, code, twist, seed))))
            shares = (f"{tally[column] / len(words):.1%}" for column in range(len(COLUMNS)))
            print(f"| `{code}` | {twist} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
