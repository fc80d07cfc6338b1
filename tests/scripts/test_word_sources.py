"""The rules by which each language's builder keeps or drops a word, on a few made-up rows."""

import gzip
import io
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.words.slurs import fingerprint
from scripts import measure_nouns, review_lists
from scripts.lists import dictionary, freedict, offensive, places, same_cities
from scripts.lists.languages import base, de, en, fr, id, ja, ko, ru, sources_of, uk, zh
from scripts.lists.languages.base import Shares
from scripts.lists.languages.idioms import likeness
from scripts.lists.same_cities import City


def sources(code, **known):
    """A language's sources, with these answers in place of what they would read."""
    found = sources_of(code, Path("nowhere"))
    vars(found).update(known, frequency=Shares(known.get("frequency", {})))
    return found


class Tag(str):
    """As much of OpenCorpora's tags as the builder uses."""

    __slots__ = ()

    @property
    def grammemes(self):
        return set(self.split())

    def __contains__(self, wanted):
        return wanted <= self.grammemes


def test_russian_keeps_each_nominative_that_is_filed_under_another_word(monkeypatch):
    forms = {
        "счастие": (0, "NOUN sing nomn"),
        "счастье": (1, "NOUN sing nomn V-be"),
        "счастья": (2, "NOUN sing gent"),
        "супруга": (3, "NOUN sing nomn"),
        "титрованье": (1, "NOUN sing nomn V-be"),
    }
    rows = [(word, (tag, form)) for word, (form, tag) in forms.items()]
    words = SimpleNamespace(iteritems=lambda: rows)
    lexicon = SimpleNamespace(words=words, build_tag_info=lambda tag, _: Tag(tag))
    monkeypatch.setattr(ru, "analyser", lambda: SimpleNamespace(dictionary=lexicon))
    monkeypatch.setattr(ru, "headwords", ru.headwords.__wrapped__)
    russian = sources("ru", frequency={"счастье": 1e-4}, newer_nouns=list)
    assert set(russian.words()) == {"счастие", "счастье", "супруга"}


def test_korean_adds_its_suffix_only_to_abstract_words():
    nouns = ["과학", "과학성", "현실", "현실성", "비현실성", "치킨", "간헐"]
    korean = sources(
        "ko",
        tags={word: {"NNG"} for word in nouns},
        frequency=dict.fromkeys(["과학", "현실", "치킨"], 1e-5),
        wiktionary_words=lambda: {"간헐적인"},
    )
    assert korean.nouns_of_quality() == {"과학적", "현실적", "비현실적", "간헐적"}


def test_a_vietnamese_name_counts_with_any_of_its_classifiers():
    assert [*sources("vi").inflections("quả dưa hấu")] == ["dưa hấu", "trái dưa hấu"]


def test_an_idiom_is_told_by_its_characters():
    score = likeness(["忍气吞声", "低三下四", "怪声怪气"], ["寒假作业", "暑假生活"], {})
    assert score("低声下气") > 0 > score("暑假作业")


def test_a_set_phrase_needs_less_likeness_to_be_an_idiom(monkeypatch):
    monkeypatch.setattr(zh, "PHRASES_DICT", {})
    tags = {"低声下气": "l", "口腔红斑": "n", "十万八千": "m"}
    scores = {"低声下气": 3, "口腔红斑": 3, "十万八千": 9}
    chinese = sources("zh", tags=tags, cedict={}, likeness=scores.get)
    assert [*filter(chinese.is_idiom, tags)] == ["低声下气"]


def test_an_indonesian_verb_vouches_for_its_noun():
    indonesian = sources("id", headwords={"longgar", "kucing"}, frequency={"melonggarkan": 1e-6})
    assert [*indonesian.verbal_nouns()] == ["pelonggaran"]
    assert [*id.nasalised("tulis")] == ["nulis"]


def test_a_ukrainian_noun_may_be_spelled_like_a_russian_case(monkeypatch):
    monkeypatch.setattr(uk, "word_shares", lambda _: {"притока": 1e-4, "работа": 1e-4})
    monkeypatch.setattr(ru, "headwords", lambda: {"работа": []})
    forms = [stem + end for stem in ("приток", "работ") for end in ("а", "ою", "ами", "ах")]
    ukrainian = sources("uk", counts=dict.fromkeys(forms, 1e-6))
    assert [*filter(ukrainian.is_russian, ["притока", "работа"])] == ["работа"]


@pytest.mark.parametrize(("word", "counts"), [("sarà", True), ("sara", False)])
def test_a_short_italian_form_counts_if_it_has_an_accent(word, counts):
    italian = sources("it", frequency={"sara": 1e-4}, is_english=lambda _: False)
    assert italian._is_in_use(word) is counts


@pytest.mark.parametrize(
    ("code", "noun", "plural"), [("pt", "time", "times"), ("es", "real", "reales")]
)
def test_a_plural_may_be_commoner_in_english(code, noun, plural):
    known = {"listed": set(), "parts": {noun: Counter(n=2)}, "is_english": lambda _: True}
    assert [*sources(code, frequency={plural: 1e-5}, **known)._made_from([noun])] == [plural]


def test_english_takes_the_newer_words_that_are_in_use(monkeypatch):
    entries = [freedict.Entry(word, "n", []) for word in ("qubit", "blorp", "paulo")]
    monkeypatch.setattr(freedict, "entries", lambda _: entries)
    monkeypatch.setattr(en, "scowl_sizes", dict)
    monkeypatch.setattr(en, "scowl_names", lambda: {"paulo"})
    monkeypatch.setattr(en, "known_typos", lambda _: set())
    english = sources("en", frequency=dict.fromkeys(["qubit", "qubits", "paulo"], 1e-6))
    assert english.newer_words() == {"qubit", "qubits"}


def test_forms_follow_each_languages_rules():
    assert {"gespielt", "spielst"} <= set(de.conjugated("spielen"))
    assert sources("fr", listed=set()).plural("cheval") == "chevaux"
    assert fr.PLAIN.fullmatch("chou-fleur")
    assert sources("tr", noun_tags={}).inflections("kedi") == ["kediler"]
    assert ja._plain("Ōtsu-shi") == ja._plain("Ootsu (city)")
    assert ko.IN_JEOK.match("미필적 고의")[0] == "미필적"
    assert base.Shares()["never counted"] == 0


def test_a_name_belongs_to_one_city(monkeypatch):
    monkeypatch.setattr(same_cities, "anyascii", str)
    cities = [
        City("Samara", 1_100_000, frozenset({"samara", "kuibyshev"})),
        City("Kuybyshev", 45_000, frozenset({"kuibyshev", "kainsk"})),
        City("Alexandria", 5_000_000, frozenset({"alexandria", "alessandria"})),
        City("Alessandria", 90_000, frozenset({"alessandria"})),
    ]
    groups = same_cities.groups_of(cities)
    assert [*same_cities.rings(groups)] == ["kainsk=0kuibyshev", "kuibyshev=0kainsk"]


def test_a_small_city_counts_only_at_home(monkeypatch):
    rows = [
        {"name": name, "countrycode": land, "population": 20_000, "alternatenames": []}
        for name, land in (("Ely", "GB"), ("Dole", "FR"))
    ]
    monkeypatch.setattr(places, "geonames", lambda _, name: rows * (name != "countries"))
    assert [*places.cities(sources("en"))] == ["Ely"]


def test_freedict_is_read_only_where_it_comes_from_wiktionary(monkeypatch, tmp_path):
    monkeypatch.setattr(freedict, "debian", lambda _: tmp_path / "dict")
    (tmp_path / "dict").write_bytes(gzip.compress(b"WikDict\ncat /kat/ <n>\nkissa, katti\n"))
    assert [(e.word, e.translations) for e in freedict.entries("")] == [("cat", ["kissa", "katti"])]
    (tmp_path / "dict").write_bytes(gzip.compress(b"cat <n>\nkissa\n"))
    with pytest.raises(ValueError, match="not from Wiktionary"):
        next(freedict.entries(""))


def test_a_word_is_in_the_first_tier_that_it_reaches(monkeypatch):
    written = {}
    monkeypatch.setattr(dictionary, "write", written.__setitem__)
    monkeypatch.setattr(
        dictionary, "word_list", lambda _: SimpleNamespace(starting=lambda _: every)
    )
    every = {"whereas": 1e-4, "quorum": 3e-6, "zugzwang": 1e-9}
    dictionary.build_frequent(sources("en", frequency=every))
    assert [*written.values()] == [{"whereas"}, {"quorum"}, set()]


def test_a_flagged_word_is_kept_from_the_computers(monkeypatch):
    monkeypatch.setattr(offensive, "flagged", lambda _: ["Blorp"])
    monkeypatch.setattr(offensive, "impolite", lambda _: [])
    is_clean = offensive.screen(sources("en", marked=list))
    assert [*filter(is_clean, ["blorp", "table"])] == ["table"]


def test_a_review_stores_fingerprints_and_no_word(monkeypatch, tmp_path):
    (tmp_path / "en.txt").touch()
    monkeypatch.setattr(review_lists.slurs, "FOLDER", tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("blorp\n"))
    review_lists.refuse(sources("en", inflections=lambda word: [f"{word}s"]))
    stored = (tmp_path / "en.txt").read_text().split()
    assert stored == sorted(map(fingerprint, ["blorp", "blorps"]))


def test_the_commonest_nouns_are_chiefly_nouns_and_have_the_shape_of_a_move():
    tagged = [("cat", "N"), ("ox", "N"), ("run", "N"), ("run", "V"), ("e.g.", "N")] * 3
    uses = measure_nouns.chiefly("N", [*tagged, ("quokka", "N")])
    assert measure_nouns.commonest(uses, "en") == ["cat"]
