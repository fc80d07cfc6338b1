import statistics

import pytest

from referee import Fault
from referee.game import computer
from referee.game.game import GamePlay
from referee.options import Options
from referee.play.events import Accepted
from referee.play.unused_words import UnusedWords
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from tests.referee.game.duel import casual_move, computer_turns, duel


@pytest.mark.parametrize(("difficulty", "least", "most"), [("easy", 10, 20), ("medium", 25, 50)])
def test_a_steady_player_beats_the_lower_levels_in_time(difficulty, least, most):
    games = [duel(difficulty, seed) for seed in range(30)]
    assert all(game.ended.winners == (1,) for game in games)
    assert least <= statistics.median(map(computer_turns, games)) <= most
    said = [move.word for game in games for move in game.moves if move.seat == 2 and move.word]
    # There are very few everyday words on X.
    assert all(word in word_list("en-everyday") for word in said if word[0] != "x")


def test_hard_often_beats_a_player_who_knows_the_whole_dictionary():
    """It has only nouns, so it can run out of them, but only in a very long game.

    That game is a race between its nouns that end in X and the dictionary's words that start so.
    """
    games = [duel("hard", seed) for seed in range(40)]
    lost = [game for game in games if game.ended.winners == (1,)]
    assert len(lost) < 30
    assert all(game.position > 200 for game in lost)


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 15, 35), ("medium", 40, 60), ("hard", 95, 100)]
)
@pytest.mark.slow
def test_how_often_each_level_beats_a_casual_player(level, least, most):
    games = [duel(level, seed, opponent=casual_move) for seed in range(200)]
    assert least <= sum(game.ended.winners == (2,) for game in games) / 2 <= most


def test_the_seed_decides_every_move():
    assert duel("easy", 1).moves == duel("easy", 1).moves != duel("easy", 2).moves


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_computer_skips_blocked_words_and_concedes_when_none_is_left(difficulty):
    vocabulary = Vocabulary(blocked=set(word_list().starting("x")) - {"xenon"})
    game = GamePlay(Options(2, computers=1, difficulty=difficulty), vocabulary)
    for decide in (lambda: game.start(1, 0), lambda: game.say(game.asked[0], "box")):
        for event in decide():
            game.apply(event)
    assert computer.move(game)[0] == Accepted(2, 2, "xenon")
    vocabulary.blocked.add("xenon")
    assert computer.move(game)[0].fault is Fault.NO_WORD


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_rebuilt_game_gets_the_same_moves(difficulty):
    def forgetful(game):
        game.unused_words = UnusedWords()
        return computer.move(game)

    assert duel(difficulty, 3, forgetful).moves == duel(difficulty, 3).moves
