"""The shipped lists are evidence enough to convict a noun, and never enough to convict chat."""

from statistics import mean

import pytest

from referee.chain import Fault
from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.moves.rulings import Outcome, Ruling, classify, read_for
from referee.options import Options
from referee.play.events import Accepted
from referee.words.remarks import is_noun, is_remark
from scripts.measure_chat import Setting, convicted, free_runs, game_after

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
    "tr": ("elma", "kanka, yuh, aa, ok", "kedi, masa, okul"),
    "ru": ("стол", "ща, ужас, прикол, фу", "арбуз, книга, собака"),
    "uk": ("стіл", "жах, прикол, тю", "кавун, книга, око"),
    "es": ("casa", "jolín, ey", "perro, mesa, libro"),
    "de": ("Haus", "boah, ey, Quatsch", "Tiger, Tisch, Ei"),
    "fr": ("table", "oula, hé", "chien, maison, livre"),
    "pt": ("casa", "vixe, né", "gato, mesa, livro"),
    "it": ("casa", "caspita, ma", "gatto, tavolo, libro"),
}
SETTINGS = [(code, on) for code in LANGUAGES for on in (False, True)]


def is_mistake(game: GamePlay, text: str) -> bool:
    return classify(game, read_for(game, text)).outcome is Outcome.MISTAKE


def game_that_needs(start: str, code: str, dictionary: bool) -> GamePlay:
    """A game whose last word is made up to end so, since few real words end in ы or 헉."""
    game = GamePlay(Options(2, dictionary=dictionary, language=code))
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
    for event in game.say(game.asked[0], "dog"):
        game.apply(event)
    assert classify(game, read_for(game, "good")) == Ruling(Outcome.DOUBT, Fault.REPEAT)


@pytest.mark.parametrize(("code", "dictionary"), SETTINGS)
def test_an_everyday_noun_with_the_wrong_link_convicts_at_once(code: str, dictionary: bool) -> None:
    first, _, nouns = EXAMPLES[code]
    game = game_after(first, code, dictionary=dictionary)
    assert [noun for noun in nouns.split(", ") if not is_mistake(game, noun)] == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        pytest.param("en", "clutch, spoiler, pressure, vibes, whiff", id="slang"),
        pytest.param("en", "wifi, router, keyboard, dictionary, brain", id="what is blamed"),
        pytest.param("en", "parcel, neighbor, subway, cigarette", id="what calls people away"),
        pytest.param("de", "Akku, Tastatur, Wörterbuch, Klo, Abendessen", id="the same in German"),
        pytest.param("zh", "厕所, 字典, 键盘, 晚饭", id="the same in Chinese"),
        pytest.param("es", "clutch, spoiler, wifi", id="a loanword"),
        pytest.param("ru", "клатч, спойлер", id="a loanword in other letters"),
        pytest.param("ru", "тут, здесь, го", id="a common word that is also a rare thing"),
        pytest.param("id", "jago, dadah, abis, kali", id="the same in Indonesian"),
        pytest.param("de", "Jonas, Lena", id="a person's name"),
        pytest.param("ko", "가자, 자라, 보자", id="a form of a verb"),
        pytest.param("ja", "いくよ, よわ, おそ, きつ", id="the kana of a rare word"),
        pytest.param("ja", "げんかい, きせき, じょうだん", id="kana that mostly mean no thing"),
        pytest.param("ja", "離席, 帰宅", id="an action"),
        pytest.param("vi", "cái quái, cái nịt, cửa thắng", id="a classifier and no thing"),
    ],
)
def test_chat_that_is_spelled_like_a_thing_is_not_taken_for_one(code: str, words: str) -> None:
    language = LANGUAGES[code]
    assert [word for word in words.split(", ") if is_noun(language.key(word), language)] == []


@pytest.mark.parametrize(
    ("code", "nouns"),
    [
        pytest.param("en", "quokka, thimble, xylophone", id="a rare thing"),
        pytest.param("en", "friendship, freedom", id="an idea"),
        pytest.param("uk", "дружба, дитинство", id="an idea in Ukrainian"),
        pytest.param("ko", "김치, 떡볶이", id="a local dish"),
        pytest.param("ja", "かばん, みかん, 鞄", id="a losing end"),
    ],
)
def test_other_kinds_of_noun_convict_too(code: str, nouns: str) -> None:
    game = game_after(EXAMPLES[code][0], code)
    assert [noun for noun in nouns.split(", ") if not is_mistake(game, noun)] == []


@pytest.mark.parametrize(
    ("code", "real", "others"),
    [
        ("en", "ox, at, up, by", "dw, ab, hr, yr, gn"),
        ("de", "Ei, Öl", "kp, ka"),
        ("tr", "ev, iş", "sa, kb"),
        ("ru", "яд, ум", "мб, го"),
        (
            "ja",
            "かばん, ごはん, しつもん, 時間, しょうねん, レストラン",
            "うんうん, ごめーん, ざんねん, たぶん, ぜんぜん, もちろん, わからん",
        ),
    ],
)
def test_on_the_right_link_only_a_real_word_convicts(code: str, real: str, others: str) -> None:
    """Each of these is too short, or has a losing end."""

    def convicts(text: str) -> bool:
        start = read_for(game_after("", code), text).word[0]
        return is_mistake(game_that_needs(start, code, dictionary=False), text)

    assert list(filter(convicts, f"{real}, {others}".split(", "))) == real.split(", ")


@pytest.mark.parametrize(
    ("code", "remarks", "noun"),
    [
        ("ja", "うんうん, ごめーん, まーじか", "ソーダ"),
        ("ko", "빨리빨리, 그래그래", "하마"),
        ("fr", "nonnon, vitevite", "bonbon"),
    ],
)
def test_a_remark_may_be_held_or_doubled(code: str, remarks: str, noun: str) -> None:
    language = LANGUAGES[code]
    assert all(is_remark(language.key(each), language) for each in remarks.split(", "))
    assert not is_remark(language.key(noun), language)


@pytest.mark.parametrize("endless", [False, True])
@pytest.mark.slow
def test_runs_of_remarks_meet_their_targets(endless: bool) -> None:
    """If this fails, mend a kind of word. The samples measure nothing once they are read."""
    shares = {code: free_runs(Setting(code, endless)) for code in LANGUAGES}
    assert {code: share for code, share in shares.items() if share < 0.9} == {}
    assert mean(shares.values()) >= 0.97


@pytest.mark.parametrize("code", LANGUAGES)
def test_everyday_nouns_meet_their_target(code: str) -> None:
    assert convicted(Setting(code)) >= 0.8
