"""The builders of definitions and meanings, on a WordNet of a few senses."""

import gzip
from collections import Counter, defaultdict
from types import SimpleNamespace

import pytest

from referee.languages import LANGUAGES
from referee.word_lists import word_list
from scripts.lists import (
    definitions,
    freedict,
    glossed_meanings,
    glosses,
    lexicon,
    linked_meanings,
    meanings,
    ranking,
    senses,
    uses,
    wordnet,
)
from scripts.lists.senses import ARTIFACT, BODY, PERSON, Sense
from scripts.lists.uses import Use

ACT = 4
# Each synset's part, file, words and gloss. Then its first word's count and weight.
SYNSETS = [
    ("noun", ARTIFACT, "device", "a thing made for a purpose", 0, 50),
    ("noun", ARTIFACT, "throw", "a light blanket", 0, 60),
    ("verb", ACT, "throw", 'send through the air; "throw a ball"', 80, 50),
    ("noun", ACT, "ride", "a journey", 1, 20),
    ("verb", ACT, "ride", "travel on a horse", 90, 60),
    ("verb", ACT, "scan", "look over", 0, 20),
    ("noun", PERSON, "scanner", "someone who scans verse", 0, 30),
    ("noun", ARTIFACT, "scanner", "a device that copies pages", 0, 10),
    ("verb", ACT, "hunt", "chase", 0, 20),
    ("noun", PERSON, "hunter", "someone who hunts", 7, 57),
    ("noun", ARTIFACT, "hunter", "a watch with a lid", 0, 30),
    ("noun", ACT, "brief", "a summary of a case", 2, 30),
    ("noun", ARTIFACT, "briefs", "short underpants", 0, 12),
    ("noun", ARTIFACT, "clock", "a timepiece", 15, 90),
    ("noun", ACT, "clocks", "a European weed", 0, 7),
    ("noun", BODY, "buttocks seat", "the part that you sit on", 0, 40),
    ("noun", ARTIFACT, "seat", "a chair", 0, 10),
    ("noun", PERSON, "churl", "(offensive) a rude person", 0, 10),
]
DEVICES = ("a device that copies pages", "a watch with a lid")
WIKTIONARY = {
    "scanner": "device that reads documents",
    "hunter": "a kind of timekeeping device\nperson who hunts",
    "briefs": "underpants without legs",
}


def forget_caches():
    for module in (wordnet, glosses, lexicon, ranking, senses, uses):
        for function in vars(module).values():
            if hasattr(function, "cache_clear") and function is not word_list:
                function.cache_clear()


def write_wordnet(folder):
    """Writes WordNet's files, and returns the lexicon that would be made from them."""
    files, index, known = defaultdict(str), defaultdict(list), defaultdict(list)
    devices = [f"~ {n:08} n 0000" for n, row in enumerate(SYNSETS) if row[3] in DEVICES]
    for n, (part, file, text, gloss, count, weight) in enumerate(SYNSETS):
        words, pointers, letter = text.split(), devices * (text == "device"), part[0]
        listed = " ".join(f"{word} 0" for word in words)
        row = f"{n:08} {file} {letter} {len(words):02} {listed} {len(pointers):03}"
        files[f"data.{part}"] += f"{' '.join([row, *pointers])} | {gloss}\n"
        for word in words:
            index[part, word].append(f"{n:08}")
            number = len(index[part, word])
            known[word].append(Use(word, part, gloss, weight, str(number), f"{n:08}-{letter}"))
            files["cntlist.rev"] += f"{word}%{wordnet.PARTS.index(part) + 1} {number} {count}\n"
    for (part, word), offsets in index.items():
        files[f"index.{part}"] += f"{word} {part[0]} {len(offsets)} {' '.join(offsets)}\n"
    files["verb.exc"] = "threw throw\n"
    for part in wordnet.PARTS:
        for name in (f"data.{part}", f"index.{part}", f"{part}.exc", "cntlist.rev"):
            (folder / name).write_text(files[name])
    return {word: uses.by_weight(each) for word, each in known.items()}


@pytest.fixture
def known(tmp_path, monkeypatch):
    kinds_of = wordnet.kinds_of

    def known_kinds(*roots):
        return kinds_of(*(root for root in roots if root[:-2] in wordnet.senses("noun")))

    entries = [freedict.Entry(w, "n", ["", *text.split("\n")]) for w, text in WIKTIONARY.items()]
    monkeypatch.setattr(wordnet, "FOLDER", tmp_path)
    monkeypatch.setattr(wordnet, "kinds_of", known_kinds)
    monkeypatch.setattr(freedict, "entries", lambda _: entries)
    monkeypatch.setattr(ranking, "word_frequency", lambda word, _: 2 if word[-1] == "s" else 10)
    forget_caches()
    yield write_wordnet(tmp_path)
    forget_caches()


def shown(word, known):
    found = ranking.shown(word, known, ranking.ranked(word, known))
    return [use.gloss.partition(";")[0] for use in found]


@pytest.mark.parametrize("word", ["throw", "throws", "throwing", "threw"])
def test_a_word_that_is_mainly_a_verb_leads_with_it(known, word):
    assert shown(word, known) == ["send through the air"]


def test_an_everyday_noun_keeps_its_noun_behind_the_verb(known):
    assert shown("ride", known) == ["travel on a horse", "a journey"]


def test_a_device_leads_only_if_the_person_is_seldom_meant(known):
    assert shown("scanner", known)[0] == shown("scanners", known)[0] == DEVICES[0]
    assert shown("hunter", known)[0] == "someone who hunts"


def test_a_plural_keeps_a_sense_of_its_own_only_if_that_is_in_use(known):
    assert shown("briefs", known)[0] == "short underpants"
    assert shown("clocks", known) == ["a timepiece"]


def test_a_bodily_sense_is_shown_only_under_its_own_name(known):
    assert shown("seat", known) == ["a chair"]
    assert shown("buttocks", known) == ["the part that you sit on"]


def test_only_english_draws_on_the_labels_below_the_heading(known, tmp_path, monkeypatch):
    text = f"clock = noun: it ticks\nde: Uhr=clock\n{uses.ENGLISH_ONLY}throw = verb: toss\n"
    (tmp_path / "definitions.txt").write_text(text)
    monkeypatch.setattr(uses, "HERE", tmp_path)
    assert [key for key, _ in uses.definition_labels(english_only=False)] == ["clock"]
    assert shown("threw", definitions.with_all_labels(known)) == ["toss"]
    assert shown("threw", known) == ["send through the air"]


def test_a_gloss_has_no_example_and_an_offensive_sense_has_none(known):
    assert glosses.gloss("verb", known["throw"][1].synset[:8]) == "send through the air"
    assert glosses.gloss("noun", known["churl"][0].synset[:8]) == ""


def test_a_long_gloss_loses_its_brackets_before_its_last_clause():
    text = "a small boat (of wood) with oars, used on lakes"
    assert glosses.shortened(text, 40) == "a small boat with oars, used on lakes"
    assert glosses.shortened(text, 30) == "a small boat with oars…"


def test_the_lexicon_takes_wiktionarys_gloss_unless_it_is_only_a_label(monkeypatch):
    rows = [("vlog", "A blog made of videos."), ("vlogs", "plural"), ("Vic", "a short first name")]
    entries = [freedict.Entry(word, "n", ["", gloss]) for word, gloss in rows]
    monkeypatch.setattr(freedict, "entries", lambda _: entries)
    found = lexicon._wiktionary_uses()
    assert {key: each[0].gloss for key, each in found.items()} == {"vlog": "a blog made of videos"}


def test_a_word_names_a_thing_if_things_outweigh_its_other_senses():
    rows = [("bat", 3, "01"), ("bat", 2, ""), ("run", 1, "02"), ("run", 5, "")]
    assert senses.chiefly_things(Sense(*row) for row in rows) == {"bat": {"01": 3}}


def test_a_meaning_has_a_gloss_only_if_the_english_word_has_one_common_sense(known, monkeypatch):
    monkeypatch.setattr(linked_meanings, "lexicon", lambda _: known)
    monkeypatch.setattr(linked_meanings, "headwords", lambda _: {})
    assert linked_meanings.english(None, "clock").gloss == "a timepiece"
    assert linked_meanings.english(None, "to throw")[:3] == ("throw", "verb", "")


def test_a_chinese_variant_means_what_its_usual_form_does(monkeypatch):
    sources = SimpleNamespace(folder=None, language=LANGUAGES["zh"], key=str, frequency=Counter())
    text = "學習 学习 [xue2 xi2] /to learn/to study/\n"
    text += "斈習 斈习 [xue2 xi2] /variant of 学习[xue2 xi2]/\n"
    monkeypatch.setattr(glossed_meanings, "unpacked", lambda *_: gzip.compress(text.encode()))
    monkeypatch.setattr(linked_meanings, "lexicon", lambda _: {})
    found = glossed_meanings.chinese(sources, {})
    assert found["学习"][0][:2] == found["斈习"][0][:2] == ("learn", "verb")


def test_senses_with_one_english_word_are_one_meaning():
    found = [
        Use("bank", "noun", "a", 9),
        Use("shore", "noun", "b", 10),
        Use("bank", "noun", "c", 6),
    ]
    assert [use.gloss for use in meanings._merged(found)] == ["a", "b"]
