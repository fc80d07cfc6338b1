"""The builders of themes, nouns, syllables, time zones and what computers say, on a few words."""

from collections import Counter

import pytest

from referee.word_lists import word_list
from scripts import build_lists, build_zones
from scripts.lists import computers, nouns, offensive, places, sources, syllables, themes
from scripts.lists.languages import Sources


class Few(Sources):
    code = "en"

    def nouns(self):
        return ["eel", "egg", "elk", "lake", "eagle", "elbow", "edge", "ezzq"]

    def inflections(self, word):
        return [f"{word}s"]

    def ordinary_words(self):
        return ["police"]

    def shares(self):
        return [("police", 1e-4)]


@pytest.fixture
def label(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "HERE", tmp_path)

    def label(code, **files):
        (tmp_path / code).mkdir()
        for name, text in files.items():
            (tmp_path / code / f"{name}.txt").write_text(text, "utf-8")

    return label


def test_a_labelled_file_has_marks_and_comments_and_can_be_hidden(label):
    label("en", animals="\ufeffcat, +ox # not, this\r\n\n-ram,polar bear,")
    with sources.without_labelled_words():
        assert sources.labelled("en", "animals") == ([], [], [])
    assert sources.labelled("en", "animals") == (["cat", "polar bear"], ["ox"], ["ram"])


def test_the_order_of_entries_does_not_change_a_list(tmp_path):
    words = sorted(word_list("en-everyday").starting(""))
    sources.save(tmp_path / "one", words)
    sources.save(tmp_path / "other", [*reversed(words), *words])
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()


def test_computers_say_clean_dictionary_words_and_keep_dead_ends_as_spares(label, monkeypatch):
    label("en", everyday="Apple, box, -edge")
    monkeypatch.setattr(offensive, "screen", lambda _: lambda key: key != "elbow")
    tiers = computers.tiers_of(Few(None))
    assert tiers["everyday"] == {"apple": "Apple"}
    assert tiers["uncommon"].keys() == {"lake", "eagle"}
    assert tiers["spare"].keys() == {"box", "eel", "egg", "elk"}


def test_labels_overrule_the_senses_of_a_theme(label, monkeypatch):
    label("en", animals="polar bear, -mole", cities="+Bath, -Of Town")
    senses = {"animals": {"cat", "mole"}, "food": set(), "cities": set(), "places": set()}
    monkeypatch.setattr(themes, "by_sense", lambda _: senses)
    monkeypatch.setattr(places, "cities", lambda _: ["St. Louis", "Police", "Of Town"])
    monkeypatch.setattr(places, "countries", lambda _: ["Peru"])
    found = themes.themes_of(Few(None))
    assert found["animals"] == {"cat", "cats", "polarbear", "polarbears"}
    assert found["cities"] == {"stlouis", "bath"}
    assert found["places"] == {"stlouis", "bath", "peru"}


def test_a_word_names_its_weightiest_thing_only_if_it_has_little_else(monkeypatch):
    monkeypatch.setattr(nouns, "first_meaning", lambda *_: "")
    assert nouns.chief_things(None, "zebra", Counter({"horse": 9, "": 1})) == {"horse"}
    assert not nouns.chief_things(None, "clutch", Counter({"pedal": 6, "": 4}))


def test_only_syllables_that_an_accent_decides_are_listed(label, monkeypatch):
    class Spanish(Sources):
        code = "es"

        def shares(self):
            return [("policia", 2e-5), ("casa", 1e-5)]

    label("es", everyday="policía")
    written = {}
    monkeypatch.setattr(
        syllables, "write", lambda name, entries: written.update({name: [*entries]})
    )
    syllables.build(Spanish(None))
    assert written == {"es-syllables": ["policia=0a"]}


def test_a_saint_may_be_written_short_in_the_name_of_a_zone():
    assert build_zones.keys_of(["Saint Paul"]) == build_zones.keys_of(["St. Paul"])
    assert len(build_zones.keys_of(["Saint Paul"])) == 2


@pytest.mark.parametrize(
    ("failing", "started", "message"),
    [("en", ["en"], "en failed"), ("ko", ["en", "ko", "de", "zones"], 'make lists ONLY="ko"')],
)
def test_english_is_built_first_and_a_failure_is_named(monkeypatch, failing, started, message):
    codes = []
    monkeypatch.setenv("PYTHONHASHSEED", "0")
    monkeypatch.setattr("sys.argv", ["build_lists", "zones", "de", "ko", "en"])
    monkeypatch.setattr(build_lists, "succeeds_apart", lambda c, _: codes.append(c) or c != failing)
    with pytest.raises(SystemExit, match=message):
        build_lists.main()
    assert codes == started
