"""What is found by looking back is what the game itself would have accepted at the time."""

import random

import pytest

from bot.features.games.engine.record import GameRecord
from referee.chain import Fault
from referee.game import hindsight
from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.options import Options
from referee.word_lists import words_starting
from referee.words import word_tiers

CASES = [
    *({"language": code} for code in LANGUAGES),
    *({"twist": twist} for twist in ("longer", "last-two", "banned", "required")),
    *({"language": code, "twist": t} for code, each in LANGUAGES.items() for t in each.links),
    {"theme": "animals"},
]


@pytest.mark.parametrize("options", CASES, ids=str)
def test_each_count_and_each_suggestion_is_exact(options):
    game, rng = GamePlay(Options(3, "knockout", 3, dictionary=True, **options)), random.Random(1)
    record = GameRecord(1, 1, 1, 1, game, [1, 2, 3], 0)
    everyday = list(words_starting(word_tiers.sayable(game.options, "easy")[0], ""))
    game.vocabulary.blocked |= set(rng.sample(everyday, len(everyday) // 10))
    events, replies, was_open = game.start(3, 1), {}, {}
    while True:
        record.apply(record.step_for(events, None, 0))
        if game.ended:
            break
        starts = game.demand.allowed_starts(game.chain)
        legal = [word for word in everyday if word.startswith(starts) and game.would_count(word)]
        seat = game.asked[0]
        if game.before:
            replies[game.chain.last] = len(legal)
        if legal and rng.random() < 0.85:
            events = game.say(seat, rng.choice(legal))
        else:
            events, was_open[seat] = game.slip(seat, Fault.GAVE_UP), legal

    traps = hindsight.traps(game, record.demands)
    assert {trap.word.word: trap.replies for trap in traps} == replies != {}
    told = {each.seat: each.word for each in hindsight.suggestions(game)}
    assert told.keys() == {seat for seat in game.exits if was_open[seat]}
    assert all(word in was_open[seat] for seat, word in told.items())
