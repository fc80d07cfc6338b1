"""Nối từ: two syllables, linked by a whole one."""

import re
import unicodedata
from functools import lru_cache

from referee.languages.language import Language, without_accents

_TONES = "\u0300\u0301\u0303\u0309\u0323"
_VOWELS = "aăâeêioôơuưy"
_MARKED = "ăâêôơư"
_SYLLABLE = "[a-zà-ãè-êìíò-õùúýăđĩũơưạ-ỹ]+"
# A syllable without its marks, so that people who type none are not stopped.
_SPELLING = re.compile(
    "(ngh?|[cgknpt]h|tr|qu|gi|[bcdghklmnprstvx])?"
    "((a|e|i|o|u|y|[iy]e|uo|o[aeo]|u[aey]|uye)([cmnpt]|ch|n[gh])?"
    "|ia|uya|a[iouy]|e[ou]|iu|oi|u[iu]|[iy]eu|uo[iu]|oa[ioy]|oeo|uay|uyu)"
)
_unmarked = without_accents(spelled_out={"đ": "d"})


@lru_cache(maxsize=8192)  # The language has about this many.
def _syllable(text: str) -> str:
    """The same spelling wherever the tone was put."""
    parts = unicodedata.normalize("NFD", text)
    tone = "".join(c for c in parts if c in _TONES)
    plain = unicodedata.normalize("NFC", "".join(c for c in parts if c not in _TONES))
    plain = re.sub(f"^([^{_VOWELS}]+|qu)y$", r"\1i", plain)
    if not (found := re.fullmatch(f"(qu|gi|[^{_VOWELS}]*)([{_VOWELS}]+)(.*)", plain)):
        return text
    head, vowels, tail = found.groups()
    marked = max(map(vowels.rfind, _MARKED))
    at = marked if marked >= 0 else max(len(vowels) - (1 if tail else 2), 0)
    return unicodedata.normalize("NFC", head + vowels[: at + 1] + tone + vowels[at + 1 :] + tail)


def _fold(text: str) -> str:
    return " ".join(map(_syllable, text.casefold().replace("ð", "đ").split()))


def _respelled(opening: str, before: str) -> str:
    (first, space, rest), last = opening.partition(" "), before.split()[-1].casefold()
    return last + space + rest if _fold(first) == _fold(last) else opening


VIETNAMESE = Language(
    "vi",
    "Tiếng Việt",
    _fold,
    f"{_SYLLABLE} {_SYLLABLE}",
    "two Vietnamese syllables, with a space between them",
    lambda word, _: (f"{word.rpartition(' ')[2]} ",),
    parts=2,
    spelling=lambda key: all(map(_SPELLING.fullmatch, _unmarked(key).split())),
    respelled=_respelled,
    capital=str.strip,
    openings=1500,
    is_played_with_nouns=True,
    noises="(h[aeiêíìô]){2,}|(k[ae]){2,}|k{2,}",
    remark_pattern="^(để|chào|ok|oke|ừ|ờ|ủa|ôi|ơ|ê|thôi|đợi|chờ|sao|ko|hông|đừng|tới|tui|tao) "
    "| (quá|rồi|đi|nha|nhé|nhỉ|vậy|thế|à|ạ|á|hả|nè|chưa|luôn|lắm|ơi|thôi|đấy|đó|ghê"
    "|thật|nhá|nào|đã|mà|ok|mn|ko|gì|đâu|vl|vãi|nữa|kìa|chứ|tí|xíu)$",
)
