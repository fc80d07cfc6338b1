"""`Game`, as a program uses it."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import Fault, Game, Referee, Verdict, first_mistake, is_word
from referee.clashes import choices_in
from referee.languages import LANGUAGES
from referee.library.arguments import MODES_WITH_TURNS
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from tests.paths import CASE_FILES
from tests.referee.test_chain import games

CASES = json.loads((CASE_FILES / "languages.json").read_bytes())["cases"]


def until_the_end(game, words):
    return [game.say(word) for word in words if not game.is_over]


def play_out(game, people=1):
    """The people give up whenever they are asked, and the computers play."""
    verdicts = []
    while not game.is_over:
        verdicts.append(game.give_up() if game.player <= people else game.computer_move())
    return verdicts


def test_a_knockout_goes_on_after_a_lost_life():
    game = Game(2, lives=2, dictionary=True)
    assert (game.player, game.starts, game.is_over, game.winners) == (1, ("",), False, ())
    assert game.say("Apple") == Verdict(1, 1, "apple")
    assert (game.player, game.starts, game.lives) == (2, ("e",), {1: 2, 2: 2})
    assert game.say("zebra") == Verdict(2, 2, "zebra", Fault.WRONG_LETTER)
    assert (game.player, game.starts, game.lives) == (1, ("e",), {1: 2, 2: 1})
    assert game.say("era") == Verdict(1, 3, "era")
    assert game.say("APPLE") == Verdict(2, 4, "apple", Fault.REPEAT, first_said=1)
    assert (game.player, game.starts, game.lives) == (None, (), {1: 2, 2: 0})
    assert (game.is_over, game.winners) == (True, (1,))


@settings(max_examples=300)
@given(games(), st.integers(1, 25))
def test_the_plain_game_agrees_with_first_mistake(words, players):
    game, referee = Game(players), Referee(players)
    verdicts = until_the_end(game, words)
    assert verdicts == [referee.say(word) for word in words[: len(verdicts)]]
    slips = [[verdict.player, verdict.position] for verdict in verdicts if verdict.fault]
    assert (slips[0] if slips else []) == first_mistake(words, players)
    assert game.is_over == bool(slips)
    assert game.winners == tuple(p for p in range(1, players + 1) if slips and p != slips[0][0])


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_agrees_in_every_language(code):
    for case in CASES[code]:
        verdicts, referee = until_the_end(Game(3, code), case["words"]), Referee(3, code)
        assert verdicts == [referee.say(word) for word in case["words"][: len(verdicts)]], case


@pytest.mark.parametrize(
    ("code", "word", "fault"),
    [("ko", "기쁨", Fault.DEAD_END), ("vi", "xyz qrs", Fault.UNKNOWN_WORD)],
)
def test_only_a_game_with_lists_of_words_turns_a_legal_word_down(code, word, fault):
    assert Game(2, code).say(word).fault is None
    for game in Game(2, code, dictionary=True), Game(2, code, computers=1):
        assert game.say(word).fault is fault
        assert (game.player, game.lives) == (1, {1: 1, 2: 1})


def test_an_unknown_word_costs_nothing_however_often_it_is_tried():
    game = Game(2, dictionary=True, timer=30)
    for word in ["aqz", "bqz", "cqz", "dqz", "aqz"]:
        assert game.say(word) == Verdict(1, 1, word, Fault.UNKNOWN_WORD)
    assert (game.player, game.lives, game.seconds) == (1, {1: 1, 2: 1}, 30)
    assert game.say("apple") == Verdict(1, 1, "apple")


def test_an_english_word_may_have_the_marks_that_the_bot_allows():
    verdicts = until_the_end(Game(2, dictionary=True), ["T-shirt", "Tree!", "e-mail", "let’s"])
    assert [(verdict.word, verdict.fault) for verdict in verdicts] == [
        (word, None) for word in ("tshirt", "tree", "email", "lets")
    ]


def test_kanji_are_played_by_their_reading_or_asked_for_in_kana():
    game = Game(2, "ja", lives=2)
    assert game.say("西瓜").word == "すいか"
    with pytest.raises(ValueError, match="several readings; give '上' in kana"):
        game.say("上")
    assert game.say("時計") == Verdict(2, 2, "とけい", Fault.WRONG_LETTER)


def test_a_slur_is_no_word():
    slur = next(filter(Vocabulary().refuses, word_list("en").starting("")))
    assert not is_word(slur)
    assert Game(2, dictionary=True).say(slur).fault is Fault.UNKNOWN_WORD


def test_a_name_is_one_move_under_its_theme_and_counts_once_by_any_name():
    game = Game(2, "ru", theme="cities", lives=2)
    verdict = game.say(" Нижний Новгород\n")
    assert (verdict.fault, verdict.spelling, game.starts) == (None, "Нижний Новгород", ("д",))
    assert game.say("дерево").fault is Fault.UNKNOWN_WORD
    assert [game.say(name).fault for name in ("Дубна", "Алма-Ата")] == [None, None]
    assert game.say("Алматы") == Verdict(2, 4, "алматы", Fault.REPEAT, first_said=3)
    assert Game(2, theme="cities").say("St. Louis").fault is None
    with pytest.raises(ValueError, match="word 1 must be letters"):
        Game(2).say("polar bear")


def test_a_computers_name_is_spelled_for_people():
    game = Game(3, theme="cities", computers=2, lives=5, seed=1)
    said = [verdict for verdict in play_out(game) if verdict.word]
    assert all(verdict.spelling[0].isupper() for verdict in said)
    assert said and all(verdict.word.islower() for verdict in said)


def test_teammates_take_turns_and_share_lives_and_the_win():
    game = Game(4, mode="teams", lives=2)
    assert [game.say(word).player for word in ("gate", "earth", "house", "emu")] == [1, 2, 3, 4]
    assert game.give_up() == Verdict(1, 5, "", Fault.GAVE_UP)
    assert game.lives == {1: 1, 2: 2, 3: 1, 4: 2}
    assert [game.say(word).player for word in ("urn", "urn")] == [2, 3]
    assert game.winners == (2, 4)


def test_in_a_game_for_points_a_mistake_only_passes_the_turn():
    game = Game(2, rounds=2)
    until_the_end(game, ["house", "zebra", "eat"])
    assert (game.points, game.lives, game.is_over) == ({1: 8, 2: 0}, {1: 1, 2: 1}, False)
    game.say("time")
    assert (game.points, game.winners) == ({1: 8, 2: 4}, (1,))


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({}, [0, 0]),
        ({"timer": 45}, [45, 45]),
        ({"mode": "blitz"}, [20, 19]),
        ({"twist": "faster"}, [30, 28]),
    ],
)
def test_a_program_is_told_how_long_a_turn_is(options, seconds):
    game = Game(2, **options)
    first = game.seconds
    game.say("gate")
    assert [first, game.seconds] == seconds


def test_a_program_is_told_what_a_twist_asks():
    game = Game(2, twist="banned")
    assert len(game.banned) == 3
    assert game.say(f"aa{game.banned[0]}").fault is Fault.BANNED_LETTER
    game = Game(2, twist="required", lives=2)
    assert game.say("zzz").fault is Fault.MISSING_LETTER
    assert game.say(f"zz{game.required}").fault is None
    game = Game(2, twist="longer")
    until_the_end(game, ["gate", "earth", "house", "emu"])
    assert (game.min_letters, game.say("urn").fault) == (4, Fault.TOO_SHORT)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_mode_theme_and_twist_can_be_played_to_its_end(code):
    options = [{"mode": mode} for mode in MODES_WITH_TURNS]
    options += [{n: value, "lives": 2} for n in ("theme", "twist") for value in choices_in(code, n)]
    for each in options:
        game = Game(3, code, computers=2, seed=7, **each)
        verdicts = play_out(game)
        assert {verdict.fault for verdict in verdicts} <= {None, Fault.GAVE_UP, Fault.NO_WORD}
        assert game.winners and 1 not in game.winners
        if "theme" not in each:
            assert all(is_word(verdict.spelling, code) for verdict in verdicts if verdict.word)


def test_a_computer_answers_a_made_up_word_when_there_is_no_dictionary():
    game = Game(2, computers=1, seed=1)
    game.say("qqqe")
    verdict = game.computer_move()
    assert (verdict.player, verdict.fault, verdict.word[0]) == (2, None, "e")


def test_a_seed_plays_the_same_game_again_in_another_process():
    program = """
from referee import Game
for seed in (1, 1, 2):
    game, words = Game(3, computers=2, lives=5, twist="required", seed=seed), []
    while not game.is_over:
        words.append((game.give_up() if game.player == 1 else game.computer_move()).word)
    print(words)
"""
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": hashes}, text=True
        )
        for hashes in "12"
    ]
    first, again, other = runs[0].splitlines()
    assert runs[0] == runs[1] and first == again != other


def test_a_call_out_of_place_or_a_text_that_is_no_word_changes_nothing():
    game = Game(2, computers=1)
    with pytest.raises(ValueError, match="call say"):
        game.computer_move()
    for text, error in (
        ("b4", ValueError),
        ("", ValueError),
        ("a" * 1001, ValueError),
        (4, TypeError),
    ):
        with pytest.raises(error, match="word 1"):
            game.say(text)
    assert game.say("gate") == Verdict(1, 1, "gate")
    for call in game.give_up, lambda: game.say("earth"):
        with pytest.raises(ValueError, match="call computer_move"):
            call()
    play_out(game)
    for call in game.give_up, game.computer_move, lambda: game.say("earth"):
        with pytest.raises(ValueError, match="game is over"):
            call()


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"players": 0}, ValueError, "players must be a whole number from 1 to 25"),
        ({"players": 10**12}, ValueError, "from 1 to 25"),
        ({"players": "2"}, TypeError, "from 1 to 25"),
        ({"language": "jp"}, ValueError, "en, vi, ja"),
        ({"mode": "party"}, ValueError, "'classic', 'knockout', 'blitz', 'points', 'teams', not"),
        ({"difficulty": "evil"}, ValueError, "'easy', 'medium', 'hard'"),
        ({"theme": "idioms"}, ValueError, "in language 'en' .* 'places', 'cities', not 'idioms'"),
        ({"theme": "en/1/own"}, ValueError, "'animals'"),
        ({"twist": "longer", "language": "ja"}, ValueError, "'none', 'faster', 'sound', not"),
        ({"lives": 0}, ValueError, "lives must be a whole number from 1 to 5"),
        ({"lives": True}, TypeError, "from 1 to 5"),
        ({"rounds": 31}, ValueError, "from 1 to 30"),
        ({"timer": 5}, ValueError, "from 10 to 300"),
        ({"computers": 2}, ValueError, "from 0 to 1, not 2; players counts the computers"),
        ({"dictionary": "no"}, TypeError, "False, True"),
        ({"seed": "x"}, TypeError, "seed must be a whole number"),
        ({"mode": "classic", "lives": 2}, ValueError, "'knockout', 'blitz', 'teams', not"),
        ({"mode": "teams", "rounds": 2}, ValueError, "with rounds, mode must be one of 'points'"),
        ({"lives": 2, "rounds": 2}, ValueError, "not both"),
        ({"mode": "teams", "players": 1}, ValueError, "at least 2 players"),
    ],
)
def test_a_wrong_argument_names_the_choices(arguments, error, message):
    with pytest.raises(error, match=message):
        Game(**{"players": 2} | arguments)
