"""`is_word`, which looks a word up."""

import pytest

from referee import is_word


@pytest.mark.parametrize(
    ("code", "known", "unknown"),
    [
        (
            "en",
            "apple| Geese\n|CAFÉ|ox|T-shirt|o’clock",
            "applz||b4|ice cream|яблоко|\ud800|" + "a" * 10**6,
        ),
        ("ja", "りんご|リンゴ|林檎|かばん|鞄", "ぬゃぽげ|apple"),
        ("zh", "学生|學生", "生生学学"),
        ("vi", "học sinh|Học  Sinh", "học|sinh học học"),
        ("de", "Straße|STRASSE", "Strasze"),
        ("ru", "ёлка|Елка", "ёлкаъъ"),
    ],
    ids=lambda text: text[:2],
)
def test_a_word_is_known_however_it_is_typed(code, known, unknown):
    assert [word for word in known.split("|") if not is_word(word, code)] == []
    assert [word for word in unknown.split("|") if is_word(word, language=code)] == []


def test_a_wrong_argument_names_its_cause():
    with pytest.raises(TypeError, match="must be text"):
        is_word(None)
    with pytest.raises(ValueError, match="known: en, vi"):
        is_word("apple", "english")
