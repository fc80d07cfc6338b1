"""The examples of the README and the library's page run, and give what they say."""

import ast
import re
import shlex

import pytest

import referee
from bot.cli import main
from referee import Fault, Game
from referee.word_lists import word_list
from tests.bot.manual.pages import DOCS, blocks, code_in, prose, rows
from tests.paths import ROOT

LIBRARY = DOCS / "library.md"
KNOCKOUT, *SNIPPETS = blocks(LIBRARY, "python") + blocks(ROOT / "README.md", "python")


def play_knockout(monkeypatch, type_in):
    monkeypatch.setattr("random.getrandbits", lambda bits: 1)
    exec(KNOCKOUT, {"input": type_in})


def test_the_terminal_knockout_can_be_lost(monkeypatch, capsys):
    typed = iter(["b4", "qqqq", "ox", ""])
    play_knockout(monkeypatch, lambda prompt: next(typed))
    no_word, unknown, short, computer, gave_up, end = capsys.readouterr().out.splitlines()
    assert "must be letters" in no_word
    assert unknown == "Unknown word. Lives: you 2, the computer 2."
    assert short == "Too short. Lives: you 1, the computer 2."
    assert computer.removeprefix("Computer: ") in word_list("en-everyday")
    assert (gave_up, end) == ("Gave up. Lives: you 0, the computer 2.", "The computer wins.")


def test_the_terminal_knockout_can_be_won_by_following_its_prompts(monkeypatch, capsys):
    unused = {}

    def type_in(prompt):
        start = re.match("Start with ([A-Z]?)", prompt)[1].lower()
        # The computer says no plurals, so these are never repeats.
        plurals = (w for w in word_list("en").starting(start) if w.endswith("ings"))
        return next(unused.setdefault(start, plurals))

    play_knockout(monkeypatch, type_in)
    assert capsys.readouterr().out.endswith("Lives: you 2, the computer 0.\nYou win!\n")


@pytest.mark.parametrize("snippet", SNIPPETS, ids=["library", "readme"])
def test_each_line_gives_what_its_comment_says(snippet):
    names = {}
    assert "  # " in snippet
    for code, _, comment in (line.partition("  # ") for line in snippet.splitlines()):
        if comment:
            assert eval(code, names) == ast.literal_eval(comment)
        else:
            exec(code, names)


def test_each_command_prints_what_is_shown(capsys):
    (session,) = blocks(LIBRARY, "console")
    examples = re.findall(r"\$ wordchain (.+)\n(.+\n)", session)
    assert examples
    for command, output in examples:
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, output)


def test_the_page_names_all_that_is_public():
    members = {
        name.partition("(")[0] for row in rows("library.md", "Game") for name in code_in(row[0])
    }
    assert members == {name for name in vars(Game) if name[0] != "_"}
    faults = {name for row in rows("library.md", "Verdict and Fault") for name in code_in(row[0])}
    assert faults == set(Fault.__members__) - {"OUT_OF_TIME"}  # The library keeps no clock.
    named = {span.partition("(")[0] for span in code_in(prose(LIBRARY))}
    assert named >= {*referee.__all__, *Game.__init__.__kwdefaults__}
