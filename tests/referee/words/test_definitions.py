import codecs
import re

import pytest

from referee.languages import LANGUAGES
from referee.word_lists import DATA, word_list
from referee.words.definitions import ENGLISH_LIST, define

CATS = {
    "vi": "con mèo", "ja": "ねこ", "ko": "고양이", "zh": "猫咪", "id": "kucing", "tr": "kedi",
    "ru": "кошка", "uk": "кішка", "es": "gato", "de": "Katze", "fr": "chat", "pt": "gato",
    "it": "gatto",
}  # fmt: skip


def meanings(word, code="en", theme="none"):
    return define(LANGUAGES[code].name_key(word), code, theme)


def bases(word, code="en", theme="none"):
    return [meaning.base for meaning in meanings(word, code, theme)]


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("tiger", "feline"),
        ("emu", "bird"),
        ("whale", "mammal"),
        ("otter", "mammal"),
        ("yak", "ox"),
        ("doe", "female"),
        ("who", "which person"),
        ("selfie", "photograph"),
        ("polar bear", "white bear"),
        ("New York", "city"),
    ],
)
def test_the_everyday_sense_comes_first(word, said):
    assert said in meanings(word)[0].gloss


VERBS = "make run give take stop throw pick drive win push stand die gives gone felt spoke"
ADJECTIVES = "safe fine fair quiet sweet fat sick"


@pytest.mark.parametrize(("words", "part"), [(VERBS, "verb"), (ADJECTIVES, "adj")])
def test_a_word_leads_with_the_part_of_speech_that_it_mainly_is(words, part):
    assert [word for word in words.split() if define(word)[0].part != part] == []


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("run", "move fast"),
        ("made", "create"),
        ("years", "365"),
        ("rules", "principle"),
        ("shorts", "trousers"),
        ("chips", "potato"),
        ("goods", "sold"),
        ("greens", "leafy"),
        ("printer", "device"),
        ("chargers", "batteries"),
        ("server", "computer"),
        ("plunger", "tool"),
        ("digger", "machine"),
        ("lighter", "device"),
        ("hunter", "someone"),
        ("spider", "arachnid"),
    ],
)
def test_verbs_plurals_and_devices_lead_with_their_own_sense(word, said):
    assert said in define(word)[0].gloss


@pytest.mark.parametrize(("word", "said"), [("spirits", "alcoholic"), ("damages", "money")])
def test_a_plural_that_is_also_an_ordinary_one_still_shows_its_own_sense(word, said):
    assert any(said in meaning.gloss for meaning in define(word))


@pytest.mark.parametrize("word", ["make", "makes", "climax", "backside", "cleavage", "stool"])
def test_a_bodily_sense_is_not_shown_for_a_word_that_has_a_plain_one(word):
    text = " ".join(meaning.gloss for meaning in define(word))
    assert text
    assert not re.search("urin|sexual|sit on|breast|bowel", text)


def test_every_everyday_noun_has_a_noun_for_an_ending_to_quote():
    words = filter(define, word_list("en-everyday").starting(""))
    assert [word for word in words if all(m.part != "noun" for m in define(word))] == []


@pytest.mark.parametrize("word", ["crane", "seal", "bat", "bank", "mouse"])
def test_a_word_with_two_common_senses_shows_both(word):
    assert len({meaning.gloss for meaning in define(word)}) == 2


@pytest.mark.parametrize("word", ["tiger", "otter", "apple", "doe", "dog", "dogs"])
def test_a_rare_sense_is_not_shown(word):
    assert len(define(word)) == 1


@pytest.mark.parametrize(
    ("word", "base"),
    [("geese", "goose"), ("went", "go"), ("aids", "aid"), ("led", "lead"), ("selfies", "selfie")],
)
def test_an_inflection_leads_to_its_base(word, base):
    assert bases(word)[0] == base


@pytest.mark.parametrize(
    ("word", "theme", "said"),
    [
        ("kiwi", "animals", "bird"),
        ("kiwi", "food", "fruit"),
        ("turkey", "animals", "bird"),
        ("turkey", "places", "republic"),
        ("date", "food", "fruit"),
        ("china", "places", "country"),
        ("tiger", "food", "feline"),
    ],
)
def test_a_theme_puts_its_sense_first(word, theme, said):
    assert said in define(word, "en", theme)[0].gloss


@pytest.mark.parametrize("word", ["", "zzq", "cat|noun|00", "kiwi:animals", "cat=0", "a" * 500])
def test_what_is_no_word_has_no_meaning(word):
    assert not any(define(word, code) for code in LANGUAGES)


def test_a_slur_has_no_definition():
    assert not define(codecs.decode("snttbg", "rot13"))


@pytest.mark.parametrize(("code", "word"), CATS.items())
def test_other_languages_give_the_english(code, word):
    assert bases(word, code)[0] in ("cat", "kitty")


@pytest.mark.parametrize(
    ("code", "word", "base"),
    [
        ("de", "Katzen", "cat"),
        ("ru", "Германия", "Germany"),
        ("ja", "猫", "cat"),
        ("ja", "橋", "bridge"),
        ("ja", "箸", "chopsticks"),
        ("zh", "電腦", "computer"),
    ],
)
def test_plurals_countries_and_other_scripts(code, word, base):
    assert bases(word, code)[0] == base


def test_kana_show_two_homophones():
    assert set(bases("あめ", "ja")) == {"rain", "candy"}


def test_an_idiom_has_a_meaning():
    assert bases("画蛇添足", "zh")


def test_every_english_use_has_a_gloss():
    entries = word_list(ENGLISH_LIST).starting("ca")
    words = {entry.partition("=")[0] for entry in entries}
    assert all(meaning.gloss for word in words for meaning in define(word))


def test_the_lists_stay_small():
    paths = [DATA / f"{ENGLISH_LIST}.marisa", *DATA.glob("*-meanings.marisa")]
    assert sum(path.stat().st_size for path in paths) < 11_000_000
