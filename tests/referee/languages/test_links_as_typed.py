"""A link is shown in the spelling of the word that it follows."""

import pytest

from referee.daily.puzzle import Puzzle
from referee.daily.route import Route, Word
from referee.languages import LANGUAGES


@pytest.mark.parametrize(
    ("code", "typed", "shown"),
    [
        ("vi", "Công Ty", "ty "),
        ("vi", "công ti", "ti "),
        ("vi", "văn hoá", "hoá "),
        ("vi", "văn hóa", "hóa "),
        ("vi", "Hoa-Kỳ", "kỳ "),
        ("zh", "中國", "國"),
        ("zh", "國家", "家"),
        ("ja", "コーヒー", "ヒ|イ"),
        ("ja", "ｹﾞｰﾑ", "ム"),
        ("ja", "けしゴム", "ム"),
        ("ja", "ゴミばこ", "こ"),
        ("ja", "シチュー", "ユ|チュ|ウ"),
        # An accent here would send people looking for a word that starts with one.
        ("fr", "café", "e"),
        ("ru", "бельё", "е"),
    ],
)
def test_the_link_is_respelled(code, typed, shown):
    language = LANGUAGES[code]
    starts = language.starts(language.name_key(typed), 1)
    assert "|".join(language.as_typed(starts, typed)) == shown


def test_so_is_a_routes():
    puzzle = Puzzle(0, "zh", ("中国", "学生"), ())
    assert Route(puzzle).shown_starts == ("",)
    assert Route(puzzle, [Word("中国", "中國")]).shown_starts == ("國",)
