import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import Fault, Referee, Verdict, first_mistake


@pytest.mark.parametrize(
    ("words", "players", "result"),
    [
        ("Lamp pillow WINDOW wall", 3, []),
        ("stone emu urn nest tree EMU uncle", 2, [2, 6]),
        ("gate earth tower rose", 3, [3, 3]),
        ("", 1, []),
        ("ox", 8, [1, 1]),
        ("café Eagle ÉCLAIR rustic CAFE", 2, [1, 5]),
    ],
)
def test_examples(words, players, result):
    assert first_mistake(words.split(), players) == result


def naive(words, players):
    words = [word.upper() for word in words]
    player = 0
    for index, word in enumerate(words):
        player = 1 if player == players else player + 1
        if len(word) <= 2:
            return player, index + 1, Fault.TOO_SHORT, None
        if index > 0 and word[0] != words[index - 1][-1]:
            return player, index + 1, Fault.WRONG_LETTER, None
        if word in words[:index]:
            return player, index + 1, Fault.REPEAT, words.index(word) + 1
    return None


@st.composite
def games(draw):
    """Mostly linked words, or nearly every game would end at its second word."""
    words = []
    for _ in range(draw(st.integers(0, 40))):
        roll = draw(st.integers(0, 30))
        link = words[-1][-1].swapcase() if words else "a"
        if roll == 30:
            words.append(draw(st.text("abAB", min_size=1, max_size=12)))
        elif roll == 29 and words:
            words.append(draw(st.sampled_from(words)).swapcase())
        else:
            words.append(link + draw(st.text("abcABC", min_size=2, max_size=11)))
    return words


@settings(max_examples=300)
@given(games(), st.integers(1, 8))
def test_agrees_with_a_naive_referee(words, players):
    expected = naive(words, players)
    assert first_mistake(words, players) == (list(expected[:2]) if expected else [])

    referee = Referee(players)
    slip = next((verdict for verdict in map(referee.say, words) if verdict.fault), None)
    assert (slip and (slip.player, slip.position, slip.fault, slip.first_said)) == expected


def test_a_verdict_says_who_where_and_why():
    referee = Referee(players=2)
    assert referee.say("Eagle") == Verdict(1, 1, "eagle", None, None)
    assert referee.say("EAGLE") == Verdict(2, 2, "eagle", Fault.REPEAT, 1)


def test_a_word_may_be_as_long_as_the_limit():
    assert first_mistake(["a" * 1000], 1) == []


def test_reads_no_further_than_the_mistake():
    words = iter(["gate", "tower", "rose"])
    assert first_mistake(words, 2) == [2, 2]
    assert list(words) == ["rose"]


@pytest.mark.parametrize(
    ("words", "players", "error", "cause"),
    [
        ([], 0, ValueError, "at least 1 player"),
        ([], True, TypeError, "whole number"),
        ([], "3", TypeError, "whole number"),
        ("gate", 2, TypeError, "not one string"),
        (["gate", "e4rth"], 2, ValueError, "word 2 must be letters"),
        ([""], 2, ValueError, "word 1 must be letters"),
        (["ice cream"], 2, ValueError, "word 1 must be letters"),
        pytest.param(["a" + "\u0301\u0316" * 10**6], 2, ValueError, "limit of 1,000", id="marks"),
        pytest.param(["gate", "\ufdfa" * 5 * 10**6], 2, ValueError, "word 2 is over", id="swells"),
        ([None], 2, TypeError, "word 1 must be text"),
    ],
)
def test_bad_arguments_name_their_cause(words, players, error, cause):
    with pytest.raises(error, match=cause):
        first_mistake(words, players)


def test_a_bad_argument_costs_no_turn_but_a_mistake_ends_the_game():
    referee = Referee(2)
    with pytest.raises(ValueError, match="letters"):
        referee.say("b4")
    assert referee.say("ox").position == 1
    with pytest.raises(ValueError, match="game is over"):
        referee.say("xenon")


def test_the_referee_package_imports_no_discord_and_no_io():
    program = """
import importlib, pkgutil, sys, referee
for module in pkgutil.iter_modules(referee.__path__):
    importlib.import_module("referee." + module.name)
print(sorted({"discord", "asyncio", "sqlite3", "socket", "bot"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
