"""끝말잇기: Hangul, linked by the last syllable or its 두음법칙 form."""

import unicodedata

from referee.languages.language import Language, Starts

_RIEUL, _NIEUN, _IEUNG = "\u1105\u1102\u110b"
_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
# Each vowel is given as a syllable of its own.
_SOFTENED = (
    (_RIEUL, "아애오외우으", _NIEUN),
    (_RIEUL, "야여예요유이", _IEUNG),
    (_NIEUN, "여요유이", _IEUNG),
)


def _starts(word: str, _: int) -> Starts:
    initial, vowel, *final = list(unicodedata.normalize("NFD", word[-1]))
    for hard, vowels, soft in _SOFTENED:
        if initial == hard and vowel in unicodedata.normalize("NFD", vowels):
            return word[-1], unicodedata.normalize("NFC", "".join([soft, vowel, *final]))
    return (word[-1],)


def _initials(word: str, shown: int) -> str:
    """The first consonant of each syllable, as in a 초성 quiz."""
    return "".join(_INITIALS[(ord(syllable) - ord("가")) // 588] for syllable in word[shown:])


KOREAN = Language(
    "ko",
    "한국어",
    str.casefold,
    "[가-힣]+",
    "Hangul syllables only",
    _starts,
    min_letters=2,
    sounds_out=_initials,
    openings=400,
    is_played_with_nouns=True,
    noises=".*[\u1100-\u11ff].*|[푸으아]?(하|히|헤|흐|크|호){3,}|하하|히히|헤헤|크크|[음흠]+",
    remark_pattern="(..요|[어아해네]요|니다)$",
    laughter="[ㅋㅎㅠㅜ]+",
    needs_cjk_font=True,
)
