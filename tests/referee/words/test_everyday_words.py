"""Kinds of everyday word that a builder once dropped."""

import pytest

from scripts.measure_words import counts

KINDS = [
    ("ru", "счастье, несчастье, веселье, похмелье, супруга"),
    ("ko", "과학적, 경제적, 적극적, 개인적, 비현실적, 생물학적, 무렵"),
    ("vi", "xử lý, tỉ mỉ, bổn phận, học thuật"),
    ("id", "pelonggaran"),
    ("uk", "притока, зілля, шановна"),
    ("it", "sarà, avrà, andò"),
    ("pt", "times"),
    ("ja", "いきつけ, あなた"),
    ("en", "qubit, ketamine, greenlight"),
]


@pytest.mark.parametrize(("code", "words"), KINDS, ids=[code for code, _ in KINDS])
def test_the_dictionary_has_them(code, words):
    assert [word for word in words.split(", ") if not counts(word, code)] == []


@pytest.mark.parametrize(
    ("code", "word"), [("ko", "치킨적"), ("ko", "책상적"), ("ru", "титрованье"), ("uk", "дом")]
)
def test_a_rule_makes_no_word_that_nobody_uses(code, word):
    assert not counts(word, code)


def test_an_idiom_counts_whatever_its_tag():
    idioms, phrases = ["低声下气", "登峰造极", "百感交集", "去伪存真"], ["寒假作业", "人工智能"]
    assert [word for word in idioms + phrases if counts(word, "zh", "idioms")] == idioms
