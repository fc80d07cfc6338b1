"""What a word means."""

import re
from typing import NamedTuple

from referee.dictionary import word_list


class Meaning(NamedTuple):
    """A word's base form, its part of speech and its definition."""

    base: str
    part: str
    gloss: str


def define(word: str, language: str = "en", theme: str = "none") -> list[Meaning]:
    """Up to two meanings, the commoner first."""
    entries = word_list("definitions")
    uses = [entry.partition(">")[2][1:] for entry in entries.starting(f"{word}>")]
    return [
        Meaning(*re.split("[ =]", next(entries.starting(f"{use}=")), maxsplit=2)) for use in uses
    ]
