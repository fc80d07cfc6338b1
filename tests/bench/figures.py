"""Computer players, and the standings of a very busy server."""

import asyncio
import random
import time
from collections import Counter
from datetime import UTC, datetime
from statistics import median, quantiles

from bot.db.days import day_of
from bot.db.seasons import Seasons
from bot.features.daily.store import DailyStore
from bot.store import open_store
from referee.daily.puzzle import PUZZLE_LANGUAGES, puzzle_for
from referee.daily.route import Route, Word
from referee.game import computer
from referee.game.game import GamePlay
from referee.options import Options
from referee.word_lists import word_list
from tests.bench.rig import compare, rig
from tests.bot.club import endless_words
from tests.referee.daily.naive_search import NaiveSearch
from tests.referee.game.duel import casual_move, computer_turns, duel
from tests.wire.payloads import GUILD
from tests.wire.seed import seed_game


async def computers():
    """500 seeded games for each level, against a casual player"""
    for level in ("easy", "medium", "hard"):
        times = []

        def timed_move(game, times=times):
            start = time.perf_counter()
            events = computer.move(game)
            times.append((time.perf_counter() - start) * 1000)
            return events

        games = [duel(level, seed, timed_move, casual_move) for seed in range(500)]
        wins = sum(game.ended.winners == (2,) for game in games)
        low, *_, high = quantiles(map(computer_turns, games), n=10)
        print(
            f"  {level}: wins {wins / 500:.1%}; lasts {median(map(computer_turns, games)):.0f} "
            f"turns ({low:.0f} to {high:.0f} in 80% of games); "
            f"a move takes {median(times):.2f} ms, 99% under {quantiles(times, n=100)[-1]:.2f} ms"
        )


async def late_move():
    """A word and the computer's answer, at word 100,000 beside word 10, in alternation"""

    def one_round(game, words):
        start = time.perf_counter()
        # Made-up words that hand the computer each common letter in turn.
        word = game.link + next(words) + "scpadmbrtf"[game.turn // 2 % 10]
        game.vocabulary.allowed.add(word)  # Otherwise the computer would challenge it.
        for decide in (lambda: game.say(game.asked[0], word), lambda: computer.move(game)):
            for event in decide():
                game.apply(event)
        game.lives[2] = 5
        return (time.perf_counter() - start) * 1000

    def game_at(level, seed, position):
        game = GamePlay(Options(2, "knockout", 5, computers=1, difficulty=level))
        words = endless_words()
        for event in game.start(1, seed):
            game.apply(event)
        while game.position < position:
            one_round(game, words)
        return game, words

    for level in ("easy", "medium", "hard"):
        old, late, early = game_at(level, 0, 100_000), [], []
        for seed in range(1, 1_001):
            young = game_at(level, seed, 10)
            late.append(one_round(*old))
            early.append(one_round(*young))
        compare(f"{level}, word 100,000", median(late), median(early), "ms", "word 10")


def seed_seasons(store, rng, people):
    """Everyone has finished today's puzzle, and has karma this week."""
    DailyStore(store).keep(puzzle := puzzle_for(day_of(time.time()), "en"))
    for person in people:
        first, *rest = map(Word, puzzle.route)
        route = Route(puzzle, [first, Word("a" * rng.randrange(12)), *rest])
        DailyStore(store).save(person, route, GUILD, time.time())
        Seasons(store.db).add(GUILD, person, puzzle.day, {"karma": rng.randrange(1, 999)})


async def puzzles():
    """The time to choose a puzzle with nothing cached, and a year's variety, in each language"""
    first = day_of(datetime(2027, 1, 1, tzinfo=UTC).timestamp())  # Tuned on 2028.
    times = {code: [] for code in PUZZLE_LANGUAGES}
    for day in range(first, first + 20):
        for code, spent in times.items():  # Only one language's graph is kept.
            start = time.perf_counter()
            puzzle_for(day, code)
            spent.append((time.perf_counter() - start) * 1000)
    for code, spent in times.items():
        year = [puzzle_for(day, code) for day in range(first, first + 365)]
        bridges = Counter(word for puzzle in year for word in puzzle.bridges)
        search = NaiveSearch(code)
        in_par = Counter(word for puzzle in year for word in search.bridges_in_par(puzzle))
        stops = Counter(word for puzzle in year for word in puzzle.stops)
        print(
            f"  {code}: {median(spent):.0f} ms, slowest {max(spent):.0f} ms, "
            f"{median(spent) / median(times['en']):.1f} x en; median par "
            f"{median(puzzle.par for puzzle in year)}; {len(bridges)} bridges, "
            f"the commonest shown on {max(bridges.values()) / 365:.0%} of days, "
            f"and in any par route on {max(in_par.values()) / 365:.0%}; "
            f"{len(stops)} stops, the commonest on {max(stops.values())} days"
        )


async def standings():
    """Commands with 100,000 finished games of 20,000 people in one server"""
    rng, regular = random.Random(0), 101
    words = [word for word in word_list().starting("s") if word.endswith("s")]
    async with rig(1) as side:
        discord, (channel,) = side.discord, side.discord.channels
        with open_store(side.host.database) as store:
            for _ in range(100_000):
                people = [regular, *rng.sample(range(1_000, 21_000), rng.randint(1, 3))]
                chain = [*rng.sample(words, rng.randint(1, 10)), "ox"]
                seed_game(store, discord.snowflake, channel, people, chain)
                store.db.execute("DELETE FROM meetings")  # Nobody plays so many games in a day.
            seed_seasons(store, rng, range(1_000, 21_000))
        start = time.perf_counter()
        await side.host.start()
        size = side.host.database.stat().st_size / 2**20
        print(f"  the file is {size:.0f} MB; connected in {time.perf_counter() - start:.2f} s")
        await asyncio.sleep(3)

        commands = [("help", {}), ("stats", {})]
        commands += [("leaderboard", {"by": by}) for by in ("rating", "wins", "words", "chains")]
        commands += [
            ("leaderboard", {"by": by, "period": period})
            for by in ("wins", "words", "karma", "daily")
            for period in ("week", "month")
        ]
        commands += [("leaderboard", {"by": "daily"}), ("daily", {})]
        times = [[] for _ in commands]
        for caller in [regular, *range(1_000, 1_049)]:
            for (name, options), spent in zip(commands, times, strict=True):
                start = time.perf_counter()
                await discord.slash(channel, caller, name, **options)
                spent.append((time.perf_counter() - start) * 1000)
        for (name, options), spent in zip(commands, times, strict=True):
            print(
                f"  /{name} {' '.join(options.values())}: {median(spent):.1f} ms, slowest "
                f"{max(spent):.1f} ms; {median(spent) / median(times[0]):.1f} x /help"
            )
