"""English, in which a word is spelled with the letters a to z, whatever was typed."""

import unicodedata
from dataclasses import dataclass

from referee.languages.language import Language

# Unicode splits none of these letters into a base and an accent; the fillers are invisible.
_SPELLED_OUT = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ł": "l", "þ": "th"}
    | dict.fromkeys("\u115f\u1160", "")
)


def fold(text: str) -> str:
    """Drop case, accents, width and invisible characters."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text).casefold().translate(_SPELLED_OUT)
    return "".join(c for c in parts if unicodedata.category(c) not in {"Mn", "Mc", "Me", "Cf"})


@dataclass(frozen=True)
class _English(Language):
    def key(self, text: str) -> str:
        """A hyphen or an apostrophe stays, and so is refused."""
        return fold(text).strip()


ENGLISH = _English(
    "en",
    "English",
    fold,
    "[a-z]+",
    "letters a-z only",
    starts=lambda word, overlap: (word[-overlap:],),
    common_letters="abcdeghilmnoprstu",
)
