"""Measures how long a game of Blitz takes, with simulated people at the real game.

The people are a model, and were not fitted to any recorded play. The clock was tuned on seeds
0 to 299, so the figures are taken from others.
"""

import argparse
import random
from collections.abc import Callable
from statistics import mean, median, quantiles
from typing import NamedTuple

from bot.features.games.engine.clock import COMPUTER_PAUSE
from referee.chain import Fault
from referee.game import computer
from referee.game.game import GamePlay
from referee.game.presets import with_preset
from referee.options import Options
from referee.play.events import Event
from referee.word_lists import count_starting

FIRST_SEED = 10_000
TARGET = 600
EVERYDAY = ("en-everyday",)

# Reading the prompt, typing a short word and sending it takes this long with no thought at all.
QUICKEST = 2.0
# These are the spreads of a logarithm: between people, and between one person's turns.
SPREAD_OF_PEOPLE, SPREAD_OF_TURNS = 0.25, 0.55
# A letter with this many everyday words takes the usual time, and one with a 16th of them twice it.
USUAL_LETTER, LETTER_POWER = 140, 0.25
MISTAKES, TYPOS = 0.015, 0.03
# From a word or a timeout to the next prompt. The clock does not run meanwhile.
LATENCY = (0.3, 1.2)


class Table(NamedTuple):
    """Who plays, and how."""

    seconds: Callable[[GamePlay, random.Random], float]
    """How long the person on turn needs for a word."""
    slips: bool = True
    options: Options = Options(6)


class Result(NamedTuple):
    """One game, in seconds from its first prompt."""

    length: float
    first_out: float
    """When the first person went out."""
    needed: list[float]
    """What each turn of a person's would have taken with no clock."""
    game: GamePlay


def around(average: float) -> Callable[[GamePlay, random.Random], float]:
    """People who take about this many seconds a word, and do not hurry as the clock tightens."""

    def seconds(game: GamePlay, rng: random.Random) -> float:
        person = _factor(random.Random(f"{game.seed}:{game.asked[0]}"), SPREAD_OF_PEOPLE)
        words = count_starting(EVERYDAY, game.link, 1000)
        letter: float = (USUAL_LETTER / max(words, 1)) ** LETTER_POWER
        return QUICKEST + (average - QUICKEST) * person * letter * _factor(rng, SPREAD_OF_TURNS)

    return seconds


def just_in_time(game: GamePlay, rng: random.Random) -> float:
    """People who are never stuck, and use every second. No game can be longer than theirs."""
    return max(game.seconds, QUICKEST)


def _factor(rng: random.Random, spread: float) -> float:
    """A random factor whose mean is 1."""
    return rng.lognormvariate(-(spread**2) / 2, spread)


ORDINARY = Table(around(9))
TABLES = {
    "Six ordinary players, 9 s": ORDINARY,
    "Six quick, 6 s": Table(around(6)),
    "Six very quick, 4 s": Table(around(4)),
    "Six slow, 13 s": Table(around(13)),
    "Six, always exactly 9 s": Table(lambda game, rng: 9, slips=False),
    "Six, always just in time": Table(just_in_time, slips=False),
    "Two ordinary": ORDINARY._replace(options=Options(2)),
    "Twelve ordinary": ORDINARY._replace(options=Options(12)),
    "25 ordinary": ORDINARY._replace(options=Options(25)),
    "Six ordinary, twist:faster": ORDINARY._replace(options=Options(6, twist="faster", timer=20)),
    **{
        f"One ordinary, one {level} computer": ORDINARY._replace(
            options=Options(2, computers=1, difficulty=level)
        )
        for level in ("easy", "medium", "hard")
    },
}


def play(table: Table, seed: int) -> Result:
    game, rng = GamePlay(with_preset(table.options, "blitz")), random.Random(seed)
    events, now, first_out = game.start(table.options.people, seed), 0.0, 0.0
    needed: list[float] = []
    while True:
        for event in events:
            game.apply(event)
        if not first_out and len(game.people_playing()) < game.people:
            first_out = now
        if game.ended:
            return Result(now, first_out or now, needed, game)
        if game.computer_on_turn:
            events, taken = computer.move(game), COMPUTER_PAUSE
        else:
            needed.append(table.seconds(game, rng))
            events, taken = _turn(game, needed[-1], rng, slips=table.slips)
        now += taken + rng.uniform(*LATENCY)


def _turn(
    game: GamePlay, seconds: float, rng: random.Random, *, slips: bool
) -> tuple[list[Event], float]:
    """What a person does with a turn, and how long that takes."""
    seat, luck = game.asked[0], rng.random() if slips else 1
    if luck < TYPOS and seconds <= game.seconds:
        # An unknown word adds the time for a vote, in which it is typed again.
        for event in game.say(seat, f"{game.link}qzx"):
            game.apply(event)
        seconds += 2 * QUICKEST
    word = next(game.unused_on(EVERYDAY, game.demand), None) or _rare_word(game)
    if seconds > game.seconds:
        return game.slip(seat, Fault.OUT_OF_TIME), game.seconds
    is_mistake = TYPOS <= luck < TYPOS + MISTAKES
    return game.say(seat, game.link + "o" if is_mistake else word), seconds


def _rare_word(game: GamePlay) -> str:
    return next(game.unused_on(("en",), game.demand))


def row(name: str, results: list[Result]) -> str:
    lengths = [result.length for result in results]
    tenth, *_, ninetieth = quantiles(lengths, n=10)
    cells = [
        name,
        f"{mean(seconds for result in results for seconds in result.needed):.1f}",
        *map(_minutes, (tenth, median(lengths), ninetieth, max(lengths))),
        f"{mean(length <= TARGET for length in lengths):.1%}",
        f"{median(result.first_out / result.length for result in results):.0%}",
        f"{mean(result.first_out < result.length / 2 for result in results):.0%}",
        f"{mean(bool(result.game.people_playing()) for result in results):.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="for each kind of table")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
    headings = ["Table", "Seconds a word", "1 in 10 under", "Median", "9 in 10 under", "Longest"]
    headings += ["Within 10 minutes", "First out after", "Someone out for half", "A person wins"]
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for name, table in TABLES.items():
        print(row(name, [play(table, seed) for seed in seeds]), flush=True)


if __name__ == "__main__":
    main()
