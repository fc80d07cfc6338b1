"""しりとり: kana, linked by the last one."""

import unicodedata
from functools import partial

from referee.languages.language import ANY, Language, Link, Starts
from referee.word_lists import looked_up

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KATAKANA = {hiragana: katakana for katakana, hiragana in _HIRAGANA.items()}
_FULL_SIZE = dict(zip("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ", strict=True))
_VOWELS = dict(zip("AIUEO", "あいうえお", strict=True))
_ALIKE = ("じぢ", "ずづ", "おを")


def _voicings(kana: str) -> str:
    """The kana, and then the same one with other voicing marks or none."""
    plain = unicodedata.normalize("NFD", kana)[0]
    marked = (unicodedata.normalize("NFC", plain + mark) for mark in ("", "\u3099", "\u309a"))
    return kana + "".join(each for each in marked if len(each) == 1 and each not in kana + "ゔ")


def _starts(word: str, _: int = 1, *, any_voicing: bool = False) -> Starts:
    if not (stem := word.rstrip("ー")):
        return ANY
    last = stem[-1]
    links = [_FULL_SIZE[last], stem[-2:]] if last in _FULL_SIZE else [last]
    if stem != word:
        links += _VOWELS.get(unicodedata.name(last)[-1], "")
    if any_voicing:
        links = [first + link[1:] for link in links for first in _voicings(link[0])]
    alike = ((next((g for g in _ALIKE if link[0] in g), link[0]), link[1:]) for link in links)
    return tuple(dict.fromkeys(first + rest for group, rest in alike for first in group))


def _respelled(opening: str, before: str) -> str:
    is_katakana = any(ord(kana) in _HIRAGANA for kana in before.rstrip("ー")[-1:])
    return opening.translate(_KATAKANA) if is_katakana else opening


_by_sound = partial(_starts, any_voicing=True)

JAPANESE = Language(
    "ja",
    "日本語",
    lambda text: text.casefold().translate(_HIRAGANA),
    "[ぁ-ゖー]+",
    "kana, or kanji whose listed reading fits",
    _starts,
    min_letters=2,
    losing_end="んー*",
    readings=lambda key: looked_up("ja-readings", key),
    rare_readings=lambda key: looked_up("ja-rare-readings", key),
    links={"sound": Link(_by_sound, _by_sound)},
    respelled=_respelled,
    openings=60,
    sentence_from=5,
    name_pattern="[^ぁ-ゖ]+",  # Grammar is written in hiragana.
    is_played_with_nouns=True,
    noises="w+|.*w{2,}|草+|笑+|爆笑|[あわ]はは+|ふふ+|えへへ+|へへ+|ははは+|わろた|えー+っ?と|うー+ん",
    # Those that end in ん matter most, because with the right link they would lose the game.
    remark_pattern="(です|ます|ません|だよ|だね|かな|じゃん|やん|だもん|へん|らん|れん|あかん|ねん)$",
    # 笑 and 草 also end words that are written in kanji.
    laughter=r"(?<![A-Za-z])[wWｗＷ]+(?![A-Za-z])|[(（]爆?笑[)）]|(?<=[ぁ-ー\s])笑+$|\s草+$",
    needs_cjk_font=True,
)
