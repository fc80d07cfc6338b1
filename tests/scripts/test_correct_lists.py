"""`make correct`, run in a copy of the project as a person would run it."""

import os
import shutil
import subprocess
import sys

import pytest
from marisa_trie import Trie

from referee.languages import LANGUAGES
from tests.paths import ROOT

# This stands in for the end of a whole build. The sources have every word but the given ones.
RECORD = """
import sys
from referee.word_lists import word_list
from scripts.lists.labels import Labels
from scripts.lists.record import lists_in_data, write_record
from scripts.lists.sources import THEMES
code, own, struck = sys.argv[1], set(sys.argv[2].split()), set(sys.argv[3].split())
names = lists_in_data(code) & {code, *(f"{code}-{theme}" for theme in THEMES)}
write_record(Labels(code), {name: {*word_list(name).trie} - own | struck for name in names})
"""


class Clone:
    def __init__(self, root, code):
        self.root, self.code = root, code
        ignored = shutil.ignore_patterns("*.marisa", "samples", "built")
        for name in ("scripts", "referee"):
            shutil.copytree(ROOT / name, root / name, ignore=ignored)
        for path in (ROOT / "referee/data").glob("*.marisa"):
            if path.stem.partition("-")[0] in (code, "en"):
                shutil.copy(path, root / "referee/data")
        shutil.copy(ROOT / "Makefile", root)
        (root / ".venv").mkdir()
        (root / ".venv/dev.installed").touch()
        self.build()

    def python(self, *arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=self.root, text=True)

    def build(self, own="", struck=""):
        self.python("-c", RECORD, self.code, own, struck)
        self.as_built = self.files()

    def files(self):
        paths = [*self.root.glob("referee/data/*.marisa"), *self.root.glob("scripts/built/*")]
        return {path.name: path.read_bytes() for path in paths}

    def changed(self):
        return {name for name, data in self.files().items() if data != self.as_built[name]}

    def labelled(self, name):
        return self.root / "scripts/labelled" / self.code / f"{name}.txt"

    def add(self, name, line):
        """Give the number of the new line."""
        path = self.labelled(name)
        path.touch()
        path.write_bytes(path.read_bytes() + f"{line}\n".encode())
        return path.read_bytes().count(b"\n")

    def delete(self, name, line):
        path = self.labelled(name)
        path.write_bytes(path.read_bytes().replace(f"\n{line}\n".encode(), b"\n"))

    def run(self, *command):
        environment = os.environ | {"PYTHONUTF8": "1", "MAKEFLAGS": ""}
        return subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, encoding="utf-8"
        )

    def attempt(self):
        return self.run("make", "correct", f"ONLY={self.code}", f"BIN={sys.prefix}/bin")

    def correct(self):
        done = self.attempt()
        assert done.returncode == 0, done.stderr

    def refusal(self):
        before = self.files()
        done = self.attempt()
        assert done.returncode
        assert self.files() == before and "Traceback" not in done.stderr
        return done.stderr

    def complaint(self):
        done = self.run(sys.executable, "-m", "scripts.correct_lists", "--check", self.code)
        assert bool(done.returncode) == bool(done.stderr)
        return done.stderr

    def list(self, name):
        return Trie().frombytes((self.root / f"referee/data/{name}.marisa").read_bytes())

    def define(self, word, theme="none"):
        call = f"define({word!a}, {self.code!r}, {theme!r})"
        code = f"from referee.words.definitions import define; print([(*m,) for m in {call}])"
        return self.python("-c", code).strip()


@pytest.fixture
def english(tmp_path):
    return Clone(tmp_path, "en")


def test_the_shipped_lists_agree_with_the_labelled_files():
    command = [sys.executable, "-m", "scripts.correct_lists", "--check"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_new_word_changes_one_list_and_taking_it_back_leaves_no_trace(english):
    english.add("words", "Florp-le")
    assert "Run `make correct`" in english.complaint()
    assert not english.changed()
    english.correct()
    assert "florple" in english.list("en") and not english.complaint()
    assert english.changed() == {"en.marisa", "en-corrections.txt"}
    assert english.files()["en-corrections.txt"].endswith(b"\nen +florple\n")

    english.delete("words", "Florp-le")
    assert "en -florple" in english.complaint()
    english.correct()
    assert not english.changed()


def test_a_word_that_is_taken_out_is_no_longer_said_or_counted(english):
    word = next(w for w in english.list("en-uncommon") if w in english.list("en-frequent-2"))
    english.add("words", f"-{word}")
    english.correct()
    for name in ("en", "en-uncommon", "en-frequent-2", "en-nouns"):
        assert word not in english.list(name)
    english.delete("words", f"-{word}")
    english.correct()
    assert not english.changed()


def test_a_deleted_line_of_the_whole_build_gives_way_to_the_sources(english):
    lines = ("florple", "walked", "-talked")
    for line in lines:
        english.add("words", line)
    english.correct()
    english.build(own="florple", struck="talked")
    for line in lines:
        english.delete("words", line)
    english.correct()
    assert english.list("en").keys("florple") == []
    assert "walked" in english.list("en") and "talked" in english.list("en")


def test_themes_take_words_that_are_said_only_counted_or_struck(english):
    stray = "zwieback"
    assert stray in english.list("en-food")
    for name, line in (("cities", "St. Florp"), ("animals", "+florple"), ("food", f"-{stray}")):
        english.add(name, line)
    english.correct()
    for name in ("en", "en-cities", "en-places", "en-everyday-cities", "en-everyday-places"):
        assert "stflorp" in english.list(name)
    assert "places/stflorp=0St. Florp" in english.list("en-spellings")
    assert "florple" in english.list("en-animals")
    assert "florple" not in english.list("en-everyday-animals")
    assert stray not in english.list("en-food")


def test_computers_learn_a_word_and_stop_saying_another(english):
    rare, other = sorted(english.list("en-uncommon").keys("ta"))[:2]
    english.add("everyday", f"Flörple, {rare}, -{other}")
    english.correct()
    for name in ("en", "en-everyday", "en-frequent-2"):
        assert "florple" in english.list(name)
    assert "florple=0Flörple" in english.list("en-spellings")
    assert rare in english.list("en-everyday") and rare not in english.list("en-uncommon")
    assert other in english.list("en") and other not in english.list("en-uncommon")


def test_an_everyday_word_that_leaves_no_reply_is_only_a_spare(tmp_path):
    korean = Clone(tmp_path, "ko")
    korean.add("everyday", "뿡뿡륨")
    korean.correct()
    assert "뿡뿡륨" in korean.list("ko-spare") and "뿡뿡륨" not in korean.list("ko-everyday")


@pytest.mark.slow
def test_an_english_definition(english):
    line = "walrus = verb: to flop about | noun animals: a seal with tusks"
    english.add("../definitions", line)
    english.correct()
    flop, seal = ("walrus", "verb", "to flop about"), ("walrus", "noun", "a seal with tusks")
    assert english.define("walrus") == str([flop, seal])
    assert english.define("walrus", "animals") == str([seal, flop])
    english.delete("../definitions", line)
    english.correct()
    assert not english.changed()


@pytest.mark.parametrize(
    ("code", "word"), [("tr", "Işıkzz"), ("vi", "mèo lý"), ("ja", "ポヨポヨル")]
)
def test_a_word_and_its_meaning_in_another_language(tmp_path, code, word):
    clone = Clone(tmp_path, code)
    key = LANGUAGES[code].key(word)
    number = clone.add("meanings", f"{word} = walrus (a toy); to wobble")
    assert f"meanings.txt:{number}: “{word}” is in no list" in clone.refusal()
    clone.add("words", word)
    clone.correct()
    assert clone.changed() == {
        code + end for end in (".marisa", "-meanings.marisa", "-corrections.txt")
    }
    assert clone.define(key) == str([("walrus", "noun", "a toy"), ("wobble", "verb", "")])


def test_every_bad_line_is_named_with_its_place_and_reason(english):
    english.add("words", "florple")
    bad = [
        ("words", "r2d2", "is no move in English"),
        ("words", "two words", "is no move in English"),
        ("words", "кот", "is no move in English"),
        ("words", "zq", "has fewer than 3 letters"),
        ("words", "-", "has fewer than 3 letters"),
        ("words", "+blorp", "has a +"),
        ("words", "- blorp", "has a space"),
        ("words", "-apple", "clashes with “apple” at scripts/labelled/en/everyday.txt:"),
        ("animals", "-cat", "clashes with “cat”"),
        ("food", "7up", "is no move in English"),
        ("../definitions", "blorp", "is not of the form “word = meaning”"),
        ("../definitions", "glorp = a thing", "is not of the form “word = part: gloss”"),
        ("../definitions", "the = noun: a thing", "clashes with “the = "),
    ]
    numbers = [english.add(name, line) for name, line, _ in bad]
    said = english.refusal()
    for number, (name, line, reason) in zip(numbers, bad, strict=True):
        assert f"{name.removeprefix('..')}.txt:{number}: “{line}” {reason}" in said


def test_a_file_in_another_encoding_is_named(english):
    english.labelled("words").write_text("café", "utf-16")
    assert "en/words.txt has to be saved as UTF-8" in english.refusal()


def test_a_file_that_takes_a_whole_build_says_so_but_its_comments_are_free(english):
    english.add("short", "# A comment")
    assert not english.complaint()
    english.add("short", "zq")
    assert "en/short.txt has changed" in english.complaint()
    assert "Run `make lists ONLY=en`" in english.refusal()


def test_a_list_that_no_label_explains_fails_the_check(english):
    path = english.root / "referee/data/en-food.marisa"
    Trie([*english.list("en-food"), "florple"]).save(str(path))
    assert "en-food.marisa does not agree" in english.complaint()
    path.write_bytes(b"no list")
    assert "make lists ONLY=en" in english.refusal()
    path.unlink()
    assert "en-food.marisa does not agree" in english.complaint()


def test_a_language_is_behind_once_the_english_that_it_refers_to_is_rebuilt(tmp_path):
    clone = Clone(tmp_path, "vi")
    clone.python("-c", RECORD, "en", "", "")
    clone.build()
    assert not clone.complaint()
    Trie(["zebra"]).save(str(tmp_path / "referee/data/en-nouns.marisa"))
    clone.python("-c", RECORD, "en", "", "")
    assert "make lists ONLY=vi" in clone.complaint()


def test_a_correction_whose_list_was_not_committed_is_caught_and_finished(english):
    english.add("words", "florple")
    english.correct()
    corrected = english.files()
    (english.root / "referee/data/en.marisa").write_bytes(english.as_built["en.marisa"])
    assert "en +florple" in english.complaint()
    english.correct()
    assert english.files() == corrected


def test_a_list_can_be_shown_as_text(english):
    shown = english.python("-m", "scripts.show_list", "referee/data/en-everyday-food.marisa")
    assert shown.splitlines() == sorted(english.list("en-everyday-food"))
