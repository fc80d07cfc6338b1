"""What an endless chain decides, with no table around it."""

from dataclasses import replace

import pytest

from referee.chain import Chain
from referee.endless import moderating
from referee.endless.endless import Endless
from referee.endless.events import Milestone
from referee.endless.runs import SavedRun
from referee.languages import LANGUAGES
from referee.options import ChainOptions
from referee.play.demands import Demand, demand_for
from referee.play.events import TurnOpened
from tests.referee.game.test_modes import SEED, any_order, applied, play, slip


def endless(seed=SEED, **options):
    game = Endless(ChainOptions(dictionary=False, saves=0, **options))
    applied(game, game.start(seed))
    return game


def restore(game):
    """Bring back the last broken run, and give the turn that opens."""
    return applied(game, moderating.restore(game, replace(game.broken, seat=0)))[1:]


def milestones(game, words):
    return [event for word in words for event in play(game, word) if isinstance(event, Milestone)]


@pytest.mark.parametrize(("language", "word"), [("en", "aia"), ("ru", "ага")])
def test_a_chain_bans_the_same_letters_after_a_start_a_break_and_a_restore(language, word):
    bans = set()
    for seed in range(1, 6):
        game = endless(seed, twist="banned", language=language)
        first = game.demand
        assert len(first.banned) == 3
        assert set(first.banned) < set(LANGUAGES[language].common_letters)
        play(game, word)
        assert (game.chain.last, game.demand) == (word, first)
        assert slip(game)[1:] == [TurnOpened((), first)]
        assert restore(game) == [TurnOpened((), first)]
        bans.add(first.banned)
    assert len(bans) > 1


def test_a_chain_keeps_its_languages_shortest_word_after_a_start_a_break_and_a_restore():
    game, two_letters = endless(language="ja"), Demand(min_letters=2)
    assert game.demand == two_letters
    play(game, "ねこ")
    assert slip(game)[1:] == [TurnOpened((), two_letters)]
    assert restore(game) == [TurnOpened((), two_letters)]


def test_a_break_drops_the_length_that_was_reached_and_a_restore_brings_it_back():
    game = endless(twist="longer")
    assert play(game, "apple eagle edge earth")[1:] == [TurnOpened((), Demand(min_letters=4))]
    assert slip(game)[1:] == [TurnOpened((), Demand(min_letters=3))]
    assert restore(game) == [TurnOpened((), Demand(min_letters=4))]


def test_a_chain_that_was_cut_off_is_restored_under_the_new_options():
    game = endless()
    game.broken = SavedRun(5, length=1, last="apple", demand=Demand(banned="gst"))
    assert restore(game) == [TurnOpened((), Demand())]


def test_a_restore_opens_the_turn_to_anyone():
    game = endless()
    play(game, "apple eagle")
    slip(game)
    play(game, "lemon")
    assert restore(game) == [TurnOpened()]
    assert (game.asked, game.link, game.position) == ([], "e", 3)
    assert all(game.is_on_turn(seat) for seat in range(4))


def test_a_record_of_one_word_is_beaten_by_the_second_and_only_once():
    game = endless()
    assert milestones(game, ["apple"]) == []
    slip(game)
    assert milestones(game, ["lemon", "night", "tiger"]) == [Milestone(2, is_record=True)]


def test_a_restored_chain_that_holds_the_record_does_not_beat_itself():
    game = endless()
    play(game, "apple")
    slip(game)
    restore(game)
    assert milestones(game, ["eagle", "edge"]) == []


def test_a_restored_chain_can_still_beat_a_longer_one():
    game = endless()
    for words in ("apple eagle", "lemon"):
        play(game, words)
        slip(game)
    restore(game)
    assert milestones(game, ["night", "tiger"]) == [Milestone(3, is_record=True)]


def test_milestones_come_at_50_then_at_each_100_and_then_at_each_1000():
    lengths = [50, *range(100, 1001, 100), 2000]
    assert milestones(endless(), any_order(2000)) == [Milestone(length) for length in lengths]


def test_a_record_on_a_round_number_is_one_milestone():
    game = endless()
    milestones(game, any_order(49))
    slip(game)
    assert milestones(game, any_order(51)) == [Milestone(50, is_record=True)]


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_chain_draws_its_required_letter_by_its_length_and_not_by_turns(seed):
    game, letters = endless(seed, twist="required"), []
    first = demand_for(game.options, seed, None, Chain())
    assert game.demand == first
    for word in any_order(25):
        letters.append(game.demand.required)
        play(game, f"{word}{letters[-1]}a")
    assert letters == [letters[0]] * 10 + [letters[10]] * 10 + [letters[20]] * 5
    assert len(set(letters)) > 1
    reached = game.demand
    assert slip(game)[1:] == [TurnOpened((), first)]
    assert restore(game) == [TurnOpened((), reached)]
