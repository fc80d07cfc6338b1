"""How players' words are shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from bot.channel.engine.record import Record
from bot.platform.i18n import _, use_locale
from referee.languages import Language
from referee.play.base import Play
from referee.play.events import Accepted, Slipped
from referee.words.phrases import refused_in

MASK = "·····"

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Record)

_mask_all = ContextVar("mask_all", default=False)


def shown(play: Play, word: str | Accepted | Slipped) -> str:
    """As it was typed, unless it must not be repeated. Kanji come with the reading taken."""
    key = word if isinstance(word, str) else word.word
    typed = play.spelling(key) if isinstance(word, str) else word.typed
    if is_hidden(play, key, typed) or _mask_all.get():
        return MASK
    return spelled(play.language, key, typed)


def is_hidden(play: Play, key: str, typed: str) -> bool:
    """A name is hidden too if one of its words has been blocked since it counted."""
    vocabulary = play.vocabulary
    has_names = play.options.topic or play.options.theme != "none"
    is_part_blocked = has_names and vocabulary.blocked and refused_in(typed, vocabulary)
    return vocabulary.refuses(key) or bool(is_part_blocked)


def spelled(language: Language, key: str, typed: str) -> str:
    if typed and language.readings and language.name_key(typed) != key:
        return f"{typed}（{key}）"
    return typed or key


@contextmanager
def masking() -> Iterator[None]:
    """Hide every player's word, for a second try at a message that AutoMod stopped."""
    token = _mask_all.set(True)
    try:
        yield
    finally:
        _mask_all.reset(token)


def any_of(language: Language, starts: Iterable[str]) -> str:
    *others, last = (f"**{language.capital(start)}**" for start in starts)
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def numbered(play: Play, words: Sequence[Accepted], most: int = 6) -> str:
    """The last few words, each with its position."""
    recent = [
        f"**{shown(play, move)}** ({move.position})" + (f" +{move.points}" if move.points else "")
        for move in words[-most:]
    ]
    return " → ".join(["…", *recent] if len(words) > most else recent)


def recent_words(play: Play) -> list[str]:
    """One line with the latest words, or no line if there are none."""
    words = [move for move in play.moves[-200:] if isinstance(move, Accepted)]
    return [_("Recent words: {words}", words=numbered(play, words, most=8))] if words else []


def in_game_language(
    render: Callable[Concatenate[R, P], T],
) -> Callable[Concatenate[R, P], T]:
    """All that a channel reads is in its game's language."""

    @wraps(render)
    def in_its_language(record: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with use_locale(record.play.options.language):
            return render(record, *args, **kwargs)

    return in_its_language
