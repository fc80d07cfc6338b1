"""What each mode decides, with no table around it."""

from itertools import islice, product
from string import ascii_lowercase

import pytest

from referee import Fault
from referee.game.events import Left
from referee.game.game import GamePlay
from referee.options import Options
from referee.play.demands import Demand, demand_for
from referee.play.events import Ended, Ending, TurnOpened
from referee.word_lists import lists_of, word_list
from referee.words.dictionary import Vocabulary

SEED = 7


def applied(game, events):
    for event in events:
        game.apply(event)
    return events


def started(players, vocabulary=None, seed=SEED, **options):
    game = GamePlay(Options(players, **options), vocabulary)
    applied(game, game.start(players - game.options.computers, seed))
    return game


def play(game, words):
    """Each word is said by whoever is on turn, or else by two people. Gives the last events."""
    for word in words.split():
        (seat,) = game.asked or [game.run.seat % 2 + 1]
        events = applied(game, game.say(seat, word))
    return events


def slip(game):
    (seat,) = game.asked or [3]
    if not game.asked:
        game.broken = game.saved_run  # The store would file it.
    return applied(game, game.slip(seat, Fault.NO_WORD))


def leave(game, seat):
    return applied(game, game.leave(seat))


def any_order(count):
    """Distinct words that start and end with A, so that any of them can follow any other."""
    middles = islice(product(ascii_lowercase, repeat=3), count)
    return [f"aq{''.join(middle)}qa" for middle in middles]


def without_words_on(letter, but=(), language="en"):
    words = {word for name in lists_of(language) for word in word_list(name).starting(letter)}
    return Vocabulary(blocked=words - set(but), language=language)


@pytest.mark.parametrize("seed", range(1, 4))
def test_each_turn_draws_its_required_letter_by_its_own_number(seed):
    game = started(2, seed=seed, mode="points", rounds=30, twist="required")
    for turn, word in enumerate(any_order(12), 1):
        assert game.demand == demand_for(game.options, seed, turn, game.chain)
        if turn % 3:
            play(game, f"{word}{game.demand.required}a")
        else:
            slip(game)
    assert (game.turn, game.chain.length) == (13, 8)


def test_with_the_dictionary_off_a_dead_end_is_relaxed_for_a_computer_alone():
    game = started(3, computers=1, twist="last-two", timer=30)
    plain = Demand(overlap=2, seconds=30)
    assert play(game, "sing")[-1] == TurnOpened((2,), plain)
    relaxed = Demand(seconds=30, relaxed=True, or_overlap=2)
    assert play(game, "ngong")[-1] == TurnOpened((3,), relaxed)
    assert play(game, "going")[-1] == TurnOpened((1,), plain)


def test_a_computer_gets_no_relief_from_a_demand_that_it_can_meet():
    game = started(2, computers=1, twist="last-two")
    assert play(game, "gate")[-1] == TurnOpened((2,), Demand(overlap=2))


@pytest.mark.parametrize("passes_the_turn", [slip, lambda game: leave(game, 2)])
def test_a_dead_end_that_is_passed_on_to_a_computer_is_relaxed(passes_the_turn):
    game = started(3, computers=1, mode="knockout", lives=2, twist="last-two")
    play(game, "sing")
    assert passes_the_turn(game)[-1] == TurnOpened((3,), Demand(relaxed=True, or_overlap=2))


@pytest.mark.parametrize(
    ("dictionary", "demand"), [(False, Demand()), (True, Demand(overlap=0, relaxed=True))]
)
def test_only_the_dictionary_frees_a_computer_from_a_letter_with_no_words(dictionary, demand):
    game = started(2, without_words_on("x"), computers=1, dictionary=dictionary)
    assert play(game, "box")[-1] == TurnOpened((2,), demand)


def test_the_word_just_said_is_not_counted_as_a_way_out():
    game = started(2, without_words_on("x", but=["xerox"]), computers=1, dictionary=True)
    assert play(game, "xerox")[-1] == TurnOpened((2,), Demand(overlap=0, relaxed=True))


def test_a_relaxed_turn_keeps_the_languages_shortest_word():
    vocabulary = without_words_on("ぽ", language="ja")
    game = started(2, vocabulary, computers=1, dictionary=True, language="ja")
    relaxed = Demand(overlap=0, min_letters=2, relaxed=True)
    assert play(game, "さんぽ")[-1] == TurnOpened((2,), relaxed)


@pytest.mark.parametrize(
    ("words", "winners", "losers"),
    [
        ("table east tree", (1,), [2, 3]),
        ("gate east table", (3,), [1, 2]),
        ("table east train", (1, 3), [2]),
        ("gate east tree", (1, 2, 3), []),
    ],
)
def test_the_most_points_win_and_a_tie_is_shared(words, winners, losers):
    game = started(3, mode="points", rounds=1)
    assert play(game, words)[-1] == Ended(Ending.PLAYED_OUT, winners)
    assert sorted(game.losers()) == losers


def test_one_point_wins_and_none_does_not():
    game = started(2, mode="points", rounds=1)
    assert play(game, "zzqzz ox")[-1] == Ended(Ending.PLAYED_OUT, (1,))
    game = started(2, mode="points", rounds=1)
    assert play(game, "ox ox")[-1] == Ended(Ending.PLAYED_OUT, ())


def test_a_game_for_points_ends_with_the_last_seat_of_the_last_round():
    game = started(2, mode="points", rounds=2)
    play(game, "gate east table")
    assert (game.ended, game.round, game.asked[0]) == (None, 2, 2)
    assert play(game, "end")[-1] == Ended(Ending.PLAYED_OUT, (1,))
    assert game.points == {1: 9, 2: 7}


def test_a_latecomer_gets_a_turn_in_the_last_round():
    game = started(2, mode="points", rounds=1)
    play(game, "gate")
    applied(game, game.join())
    assert play(game, "east")[-1] == TurnOpened((3,))
    assert play(game, "table")[-1] == Ended(Ending.PLAYED_OUT, (3,))


def test_a_mistake_costs_the_turn_but_no_life_and_no_points():
    game = started(2, mode="points", rounds=2)
    assert play(game, "gate earth ox")[-1] == TurnOpened((2,))
    assert (game.lives, game.exits, game.points) == ({1: 1, 2: 1}, [], {1: 4, 2: 5})
    assert play(game, "ox")[-1] == Ended(Ending.PLAYED_OUT, (2,))


def test_a_leader_who_leaves_does_not_win_or_cut_the_last_turn_short():
    game = started(3, mode="points", rounds=1)
    play(game, "elephant tree")
    assert leave(game, 1) == [Left(1)]
    assert play(game, "end")[-1] == Ended(Ending.PLAYED_OUT, (2,))
    assert sorted(game.losers()) == [1, 3]


def test_the_last_seat_ends_the_game_by_leaving_on_its_last_turn():
    game = started(3, mode="points", rounds=1)
    play(game, "gate earth")
    assert leave(game, 3) == [Left(3), Ended(Ending.PLAYED_OUT, (2,))]


def test_once_the_last_seat_has_left_the_one_before_it_has_the_last_turn():
    game = started(3, mode="points", rounds=1)
    play(game, "gate")
    assert leave(game, 3) == [Left(3)]
    assert play(game, "earth")[-1] == Ended(Ending.PLAYED_OUT, (2,))


@pytest.mark.parametrize("rounds", [1, 5])
def test_the_last_player_left_wins_even_with_no_points(rounds):
    game = started(2, mode="points", rounds=rounds)
    play(game, "ox")
    assert leave(game, 2) == [Left(2), Ended(Ending.PLAYED_OUT, (1,))]


def test_a_game_for_points_that_is_stopped_is_lost_only_by_those_who_left():
    game = started(3, mode="points")
    play(game, "gate")
    leave(game, 3)
    assert sorted(game.losers()) == [3]
    game.apply(Ended(Ending.AGREED))
    assert sorted(game.losers()) == [3]
