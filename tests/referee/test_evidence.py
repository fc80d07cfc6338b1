"""The shipped lists are evidence enough to convict a noun, and never enough to convict chat."""

import pytest

from referee.chain import Fault
from referee.events import Accepted
from referee.game import Game
from referee.languages import LANGUAGES
from referee.moves import Outcome, Ruling, classify, read_for
from referee.options import Options
from scripts.measure_chat import dictionary_choices, game_after, is_mistake, shares

# For each language: a first word, remarks, and nouns that do not follow that word.
EXAMPLES = {
    "en": (
        "apple",
        "hilarious, Genius!, sneaky 😂, uh-oh, hmph, kekw, typo, ok, no, good, mods, troll, noob",
        "zebra, tower, ox, oxen, house, rivers, teacher, winter, guitar",
    ),
    "vi": (
        "học sinh",
        "để xem, khó thật, ok ok, chào mn, cái này, bình thường, đôi khi, nhà ai",
        "con mèo, xe đạp, bàn ghế, ngọn núi, bánh chưng, cha mẹ",
    ),
    "ja": (
        "しりとり",
        "えっと, そっか, うそ, ただいま, よろしく〜, わからん",
        "ゴリラ, つくえ, 学校, 犬, 冬",
    ),
    "ko": ("사과", "헉, 글쎄, 패스", "학교, 기차, 호랑이, 신발"),
    "zh": ("苹果", "等会, 我想想", "老虎, 学校, 桌子"),
    "id": ("meja", "gokil, sabar, pagi, oh", "kucing, rumah, uang"),
    "tr": ("elma", "kanka, yuh, aa", "kedi, masa, okul"),
    "ru": ("стол", "ща, ужас, прикол, фу", "арбуз, книга, собака"),
    "uk": ("стіл", "жах, прикол, тю", "кавун, книга, око"),
    "es": ("casa", "jolín, ey", "perro, mesa, libro"),
    "de": ("Haus", "boah, ey, Quatsch", "Tiger, Tisch, Ei"),
    "fr": ("table", "oula, hé", "chien, maison, livre"),
    "pt": ("casa", "vixe, né", "gato, mesa, livro"),
    "it": ("casa", "caspita, ma", "gatto, tavolo, libro"),
}
SETTINGS = [(code, on) for code in LANGUAGES for on in dictionary_choices(code)]


def game_that_needs(start: str, code: str, dictionary: bool) -> Game:
    """A game whose last word is made up to end so, since few real words end in ы or 헉."""
    game = Game(Options(2, dictionary=dictionary, language=code))
    for event in [*game.start(2, 0), Accepted(1, 1, start)]:
        game.apply(event)
    return game


@pytest.mark.parametrize(("code", "dictionary"), SETTINGS)
def test_a_remark_with_the_wrong_link_costs_nothing(code: str, dictionary: bool) -> None:
    first, remarks, _ = EXAMPLES[code]
    game = game_after(first, code, dictionary=dictionary)
    assert game.link
    assert [remark for remark in remarks.split(", ") if is_mistake(game, remark)] == []


@pytest.mark.parametrize(("code", "dictionary"), SETTINGS)
def test_a_remark_with_the_right_link_costs_nothing(code: str, dictionary: bool) -> None:
    language = LANGUAGES[code]
    for remark in EXAMPLES[code][1].split(", "):
        key = language.key(remark)
        start = key.split()[0] if language.parts > 1 else key[0]
        game = game_that_needs(start, code, dictionary)
        assert key.startswith(game.starts)
        assert not is_mistake(game, remark), remark


@pytest.mark.parametrize(("code", "dictionary"), SETTINGS)
def test_a_remark_before_the_first_word_costs_nothing(code: str, dictionary: bool) -> None:
    game = game_after("", code, dictionary=dictionary)
    assert [remark for remark in EXAMPLES[code][1].split(", ") if is_mistake(game, remark)] == []


def test_a_remark_that_was_played_earlier_costs_nothing() -> None:
    game = game_after("good")
    for event in game.say("dog"):
        game.apply(event)
    assert classify(game, read_for(game, "good")) == Ruling(Outcome.DOUBT, Fault.REPEAT)


@pytest.mark.parametrize(("code", "dictionary"), SETTINGS)
def test_an_everyday_noun_with_the_wrong_link_convicts_at_once(code: str, dictionary: bool) -> None:
    first, _, nouns = EXAMPLES[code]
    game = game_after(first, code, dictionary=dictionary)
    assert [noun for noun in nouns.split(", ") if not is_mistake(game, noun)] == []


@pytest.mark.parametrize(("code", "dictionary"), SETTINGS)
def test_the_samples_meet_their_targets(code: str, dictionary: bool) -> None:
    """If this fails, mend a kind of word. The samples measure nothing once they are read."""
    found = shares(code, dictionary, turns=5)
    assert found.harmless >= 0.9
    assert found.at_once >= 0.8
    # A few nouns are remarks too, or are missing from the dictionary.
    assert found.after_reminder >= 0.95
