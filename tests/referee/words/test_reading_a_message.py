import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.words.reading import Kind, Tone, read
from tests.paths import CASE_FILES

CASES = json.loads((CASE_FILES / "messages.json").read_bytes())
MORE_CASES = {
    "**a**pple": "apple",
    "||**apple**||": "apple",
    "~~__apple__~~": "apple",
    "```\napple\n```": "apple",
    "-# apple": "apple",
    "> # apple": "apple",
    "apple™": "apple",
    "apple 👍🏽": "apple",
    "apple 👨‍👩‍👧": "apple",
    "apple 🇬🇧": "apple",
    "apple 1️⃣": "apple",
    "apple ℹ️": "apple",
    "apple \U0001fae8": "apple",
    "apple <3": "apple",
    "apple xD": "apple",
    "apple:)": "apple",
    "apple\u3164": "apple",
    "«apple»": "apple",
    "o´clock": "oclock",
    "İstanbul": "istanbul",
    "𝐀pple": "apple",
    "smørrebrød": "smorrebrod",
    "haha": None,
    "hatha": "hatha",
    "apple D:": "apple",
    "apple...": "apple",
    "tiger*": "tiger",
    "hi": "hi",
    "a" * 64: "a" * 64,
    "~rank": None,
    ">help": None,
    "?help": None,
    "-play": None,
    "#general": None,
    ":apple:": None,
    "snake_case": None,
    "**(apple)**": None,
    "<apple>": None,
    "**apple?**": None,
    "apple？": None,
    "apple⁉️": None,
    "apple? 🤔": None,
    "ummm": None,
    "mm": None,
    "mmm": None,
    "looool": None,
    "xD": None,
    **dict.fromkeys(
        [
            "D:",
            "T-T",
            "xP",
            "c:",
            "ahah",
            "hahha",
            "loll",
            "T...",
            "t…",
            "T_T",
            "o.o",
            "uwu",
            "hehehe",
            "bwahaha",
        ]
    ),
}


@pytest.mark.parametrize(
    ("text", "word"), [(case["text"], case["word"]) for case in CASES] + list(MORE_CASES.items())
)
def test_message_table(text, word):
    reading = read(text)
    assert (reading.word if reading.kind is Kind.WORD else None) == word


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("T?", Kind.QUESTION),
        ("ice cream", Kind.TWO_WORDS),
        ("яблоко", Kind.OTHER_ALPHABET),
        ("\u0430pple", Kind.OTHER_ALPHABET),
        ("a" * 65, Kind.TOO_LONG),
        ("lol?", Kind.CHAT),
        ("is it me", Kind.CHAT),
        ("my turn?", Kind.CHAT),
    ],
)
def test_near_misses_are_told_from_chat(text, kind):
    assert read(text).kind is kind


@given(st.text() | st.text("ab *_|~`'-?é🍎<@>"))
def test_a_word_is_always_plain_letters_that_read_as_themselves(text):
    reading = read(text)
    if reading.kind is Kind.WORD:
        assert set(reading.word) <= set("abcdefghijklmnopqrstuvwxyz")
        assert read(reading.word) == reading._replace(starred=False, tone=Tone.BARE)
