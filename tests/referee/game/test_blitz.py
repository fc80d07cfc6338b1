"""Blitz, as simulated people play it. These seeds are neither the tuning's nor the docs'."""

from statistics import mean, median

import pytest

from referee.game import computer
from referee.game.game import GamePlay
from referee.options import Options
from referee.play.events import Accepted
from scripts.measure_blitz import ORDINARY, TARGET, Table, around, just_in_time, play


def games(table, count):
    return [play(table, seed) for seed in range(5000, 5000 + count)]


def test_six_ordinary_players_finish_within_ten_minutes_and_have_had_a_game():
    results = games(ORDINARY, 60)
    assert 8.5 < mean(seconds for result in results for seconds in result.needed) < 9.5
    assert mean(result.length <= TARGET for result in results) >= 0.9
    assert min(result.length for result in results) > 3 * 60
    assert median(result.first_out / result.length for result in results) > 0.6


@pytest.mark.parametrize("seconds", [just_in_time, lambda game, rng: 9, lambda game, rng: 2])
def test_it_ends_within_ten_minutes_even_if_nobody_ever_slips(seconds):
    def until_too_long(game, rng):
        assert game.turn < 100
        return seconds(game, rng)

    assert play(Table(until_too_long, slips=False), 5000).length <= TARGET


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_quick_enough_person_outlasts_any_computer(level):
    options = Options(2, computers=1, difficulty=level)
    game = play(Table(lambda game, rng: 2, slips=False, options=options), 5000).game
    assert game.ended.winners == (1,)


def test_an_ordinary_person_mostly_beats_an_easy_computer_and_seldom_a_hard_one():
    def share_won(level):
        table = ORDINARY._replace(options=Options(2, computers=1, difficulty=level))
        return mean(result.game.ended.winners == (1,) for result in games(table, 20))

    assert share_won("easy") > 0.5 > share_won("medium") >= share_won("hard")


def test_a_short_clock_that_does_not_tighten_is_no_trouble_to_a_computer():
    game = GamePlay(Options(2, computers=1, difficulty="easy", timer=10))
    for seed in range(20):
        started = game.after(game.start(1, seed))
        assert isinstance(computer.move(started.after(started.say(1, "gate")))[0], Accepted)


def test_hard_computers_do_not_play_on_once_the_people_are_out():
    options = Options(4, computers=3, difficulty="hard")
    game = play(Table(around(60), options=options), 5000).game
    assert game.moves[-1].seat == 1
    assert game.ended.winners == (2, 3, 4)
