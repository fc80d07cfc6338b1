"""词语接龙: words and idioms, linked by the same character."""

from referee.languages.language import Language, Link, Starts
from referee.word_lists import looked_up


def _simplified(text: str) -> str:
    return "".join((looked_up("zh-simplified", c) or [c])[0] for c in text.casefold())


def _starts(word: str, _: int = 1) -> Starts:
    """A few characters, such as 著 for 着, are traditional forms in some words only."""
    return word[-1], *looked_up("zh-alike", word[-1])


def _other_keys(word: str) -> list[str]:
    return [word.replace(c, other) for c in set(word) for other in looked_up("zh-alike", c)]


def _last_sound(word: str) -> list[str]:
    """A character is read as in its word, so the 行 of 银行 is hang. A rare one has no sound."""
    found = (looked_up("zh-last-sounds", word[at:]) for at in range(len(word)))
    return next(filter(None, found), [])


def _by_sound(word: str) -> Starts:
    same = (start for sound in _last_sound(word) for start in looked_up("zh-first-sounds", sound))
    return tuple(dict.fromkeys((*_starts(word), *same)))


def _pinyin(word: str, shown: int) -> str:
    return "".join(f" {' '.join(each.split()[shown:])}" for each in looked_up("zh-pinyin", word))


def _respelled(opening: str, before: str) -> str:
    return before[-1] + opening[1:] if opening[:1] == _simplified(before[-1]) else opening


CHINESE = Language(
    "zh",
    "中文",
    _simplified,
    "[〇\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af]+",
    "Chinese characters only",
    _starts,
    min_letters=2,
    links={"sound": Link(_by_sound, lambda word: (word[-1], *_last_sound(word)))},
    other_keys=_other_keys,
    sounds_out=_pinyin,
    respelled=_respelled,
    capital=str.strip,
    openings=1500,
    sentence_from=3,
    is_played_with_nouns=True,
    noises="[啊哇]?哈+|呵+|嘿+|嘻+|嗯+|呃+|h{2,}|e+m{2,}|xswl|笑死我?了?",
    remark_pattern="[了吗吧呢啊呀啦哦嘛]$",
    laughter="(?<![嘻哈打])哈{2,}|h{2,}|23{2,}|[(（]笑[)）]",
    needs_cjk_font=True,
)
