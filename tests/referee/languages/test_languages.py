import json
import unicodedata

import pytest

from referee import Fault, Referee, first_mistake
from referee.languages import LANGUAGES
from referee.words.reading import Kind, read
from tests.paths import CASE_FILES

CASES = json.loads((CASE_FILES / "languages.json").read_bytes())["cases"]
FAULTS = {
    "short": Fault.TOO_SHORT,
    "link": Fault.WRONG_LETTER,
    "repeat": Fault.REPEAT,
    "ends": Fault.LOSING_END,
}
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
KEYBOARDS = {
    "clean": str,
    "decomposed": lambda word: unicodedata.normalize("NFD", word),
    "wide": lambda word: word.translate(WIDE),
    "invisible": lambda word: f" \u200b{word}\u200e ",
}


@pytest.mark.parametrize("keyboard", KEYBOARDS)
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_rules(code, keyboard):
    for case in CASES[code]:
        referee, words = Referee(2, language=code), [*map(KEYBOARDS[keyboard], case["words"])]
        slip = next((verdict for verdict in map(referee.say, words) if verdict.fault), None)
        expected = case["verdict"] and (
            case["verdict"]["position"],
            FAULTS[case["verdict"]["fault"]],
        )
        assert (slip and (slip.position, slip.fault)) == expected, case
        for word in words:
            assert read(word, LANGUAGES[code]).word == LANGUAGES[code].key(word)


@pytest.mark.parametrize(
    ("code", "words", "result"),
    [
        ("ja", "林檎,ゴリラ,楽", []),
        ("ja", "とまと,時計,いと,トマト", [2, 4]),
        ("ja", "蜜柑", [1, 1]),
        ("ja", "りんご,時計", [2, 2]),
        ("ja", "うんー", [1, 1]),
        ("ja", "「りんご」。,こ゛りら！", []),
        ("ko", "쾌락,낙지", []),
        ("vi", "THUỶ THỦ,thủ quỹ,quĩ đạo", []),
        ("vi", "cái gì,gì nữa", []),
        ("de", "Kamera,Ärger", []),
        ("uk", "білий,лис", []),
        ("es", "¡casa!,ÁRBOL", []),
    ],
)
def test_more_rules(code, words, result):
    assert first_mistake(words.split(","), 2, language=code) == result


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("vi", "học"),
        ("vi", "học sinh giỏi"),
        ("ja", "apple"),
        ("ko", "ㅋㅠ"),
        ("ru", "їжак"),
        ("en", "x-ray"),
    ],
)
def test_the_wrong_script_or_shape_is_no_word(code, word):
    with pytest.raises(ValueError, match="word 1 must be"):
        first_mistake([word], 2, language=code)


def test_an_unknown_code_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"en, vi, ja, .* it"):
        Referee(2, language="jp")


@pytest.mark.parametrize(
    ("code", "text", "kind"),
    [
        ("es", "¿árbol?", Kind.QUESTION),
        ("ja", "りんご？", Kind.QUESTION),
        ("ja", "**ねこ**…", Kind.WORD),
        ("zh", "《学生》。", Kind.WORD),
        ("ru", "«Ёлка» 🎄", Kind.WORD),
        ("tr", "kek", Kind.WORD),
        ("ru", "apple", Kind.OTHER_ALPHABET),
        ("ru", "ok", Kind.CHAT),
        ("vi", "học sinh giỏi", Kind.TWO_WORDS),
    ],
)
def test_messages(code, text, kind):
    assert read(text, LANGUAGES[code]).kind is kind


@pytest.mark.parametrize("code", LANGUAGES)
def test_half_an_emoji_is_passed_over_in_chat_and_refused_in_a_word(code):
    for text in ("天空", "天空 很蓝", "apple", "林檎"):
        assert read(f"{text}\ud83d", LANGUAGES[code]) == read(f"{text}🍎", LANGUAGES[code])
        with pytest.raises(ValueError, match="word 1 must be"):
            Referee(2, code).say(f"{text}\ud83d")
