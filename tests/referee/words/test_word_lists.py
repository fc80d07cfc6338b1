"""The shipped lists of every language."""

import pytest

from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.languages.syllables import last_syllable
from referee.moves.rulings import read_for
from referee.options import Options
from referee.play.hints import hint_for
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from referee.words.reading import Kind, read
from referee.words.slurs import FOLDER, is_slur
from referee.words.word_tiers import all_sayable, has_theme
from scripts.measure_chat import game_after
from scripts.measure_words import THEMES, counts, samples, shares


def words_of(*names):
    return [word for name in names for word in word_list(name).starting("")]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_lists_meet_their_targets_on_the_samples(code):
    found = shares(code)
    # The Vietnamese list is small, and leaves its gaps to the table's vote.
    assert found.everyday >= (0.95 if code == "vi" else 0.97)
    assert found.junk <= 0.1
    assert min(found.themes.values()) >= 0.95
    assert found.strangers <= 0.02


@pytest.mark.parametrize("code", LANGUAGES)
def test_computers_have_only_playable_words(code):
    language, vocabulary = LANGUAGES[code], Vocabulary(language=code)
    assert 2000 <= len(words_of(f"{code}-everyday")) <= 3500
    for word in words_of(*all_sayable(Options(2, language=code))):
        assert read(word, language).kind is Kind.WORD
        assert vocabulary.knows(word)
        assert not (vocabulary.refuses(word) or language.loses(word))


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_computers_everyday_words_leave_a_reply(code):
    game = GamePlay(Options(2, language=code))
    assert not any(map(game.is_dead_opening, words_of(f"{code}-everyday")))


@pytest.mark.parametrize("code", LANGUAGES)
def test_nearly_every_everyday_noun_can_open_a_game(code):
    """In three languages, some everyday words are real dead ends."""
    game = GamePlay(Options(2, language=code))
    keys = [read_for(game, word).word for word in samples(code)["everyday"]]
    dead_ends = [key for key in keys if key and game.is_dead_opening(key) and not game.check(key)]
    assert len(dead_ends) <= (8 if code in ("vi", "ko", "zh") else 0)


@pytest.mark.parametrize("code", LANGUAGES)
def test_under_a_theme_computers_say_what_a_person_could_type(code):
    for theme in (theme for theme in THEMES if has_theme(code, theme)):
        game = GamePlay(Options(2, language=code, theme=theme))
        for event in game.start(2, 0):
            game.apply(event)
        words = words_of(*all_sayable(game.options))
        assert len(words) > 200
        assert all(game.is_real(word) and game.is_playable(word) for word in words)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("id", "kupu-kupu kura-kura laba-laba"),
        ("ru", "деньги дети люди ножницы"),
        ("tr", "internet İstanbul kitaplar"),
        ("ko", "스마트폰 아이돌"),
        ("zh", "微信 自拍"),
        *((code, "kiwi koala") for code in ("es", "de", "fr", "it")),
        *((code, "Brasil") for code in ("es", "pt", "id")),
        ("fr", "aujourd'hui"),
    ],
)
def test_the_dictionary_knows_what_people_say_first(code, words):
    assert [word for word in words.split() if not counts(word, code)] == []


def test_the_english_animals():
    on_theme = ("guineapig", "labrador", "polar bear", "geese")
    strangers = ("world", "man", "young", "ephemeral")
    assert [word for word in on_theme + strangers if counts(word, "en", "animals")] == [*on_theme]
    assert all(word in word_list("en-everyday-animals") for word in ("yak", "eel", "frog"))


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_refuses_slurs_and_no_everyday_word(code):
    assert len((FOLDER / f"{code}.txt").read_text().split()) >= 30
    language, kinds = LANGUAGES[code], samples(code)
    words = (word for kind in kinds.keys() - {"junk"} for word in kinds[kind])
    assert not any(Vocabulary(language=code).refuses(language.name_key(word)) for word in words)


@pytest.mark.parametrize("word", ["raccoon", "spice", "niggle", "cracker", "yiddish", "scunthorpe"])
def test_innocent_words_are_no_slurs(word):
    assert not is_slur(word)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_hint_says_more_than_the_prompt(code):
    games = [game_after(word, code) for word in samples(code)["everyday"]]
    hints = [(game.link.strip(), hint_for(game)) for game in games if game.link]
    given = [(link, hint) for link, hint in hints if hint]
    assert all(len(hint.opening) > len(link) for link, hint in given)
    assert sum(bool(hint.clue) for _, hint in given) >= 0.6 * len(hints)
    assert len(given) >= (0.9 if code in ("vi", "ko", "zh") else 1) * len(hints)


@pytest.mark.parametrize(
    ("code", "divided"),
    [
        ("es", "cami-sa dí-a ra-dio tare-a pa-ís par-que a-gua pe-rro li-bro pla-ya rey le-ón"),
        ("pt", "pão cora-ção di-a histó-ria á-gua car-ro gali-nha li-vro pa-pai ra-iz li-mões"),
        ("it", "pa-sta ros-so ac-qua fami-glia zi-o pizzeri-a sto-ria oc-chio fine-stra aere-o"),
        ("id", "ma-kan bu-nga tang-ga bu-ah pan-tai ma-in du-a lis-trik mo-nyet"),
    ],
)
def test_last_syllables(code, divided):
    for word in divided.split():
        assert last_syllable(word.replace("-", ""), code) == word.rpartition("-")[2]
