"""Options that cannot be played together, or in a language."""

from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar, get_args

from referee.languages import LANGUAGES
from referee.options import BUILT_IN_THEMES, DECLARED, AnyOptions, ChainOptions, Options
from referee.words.word_tiers import has_theme

T = TypeVar("T", Options, ChainOptions)

_TWISTS_ON_LETTERS = ("longer", "last-two", "banned", "required")


class Clash(Enum):
    """Why some options cannot be played together."""

    NEEDS_ANOTHER = auto()
    TIMER_TOO_SHORT = auto()
    FASTER_NEEDS_TIMER = auto()
    NO_PERSON = auto()
    DIFFICULTY_NEEDS_COMPUTERS = auto()
    NOT_IN_THIS_LANGUAGE = auto()
    TOPIC_WITH_A_LIST = auto()
    TOPIC_WITH_COMPUTERS = auto()


class OptionError(ValueError):
    """Choices that make no sense together. The facts are those that the advice has to name."""

    def __init__(self, clash: Clash, options: AnyOptions, **facts: object) -> None:
        super().__init__(clash.name)
        self.clash, self.options, self.facts = clash, options, facts


def choices_in(code: str, option: str) -> list[str]:
    """The values of `twist` or `theme` that have a meaning, and data, in a language."""
    if option == "theme":
        return [theme for theme in BUILT_IN_THEMES if has_theme(code, theme)]
    values, language = get_args(DECLARED[option].type), LANGUAGES[code]
    on_letters = _TWISTS_ON_LETTERS if language.common_letters else ()
    return [twist for twist in values if twist in ("none", "faster", *on_letters, *language.links)]


def is_in(code: str, option: str, value: str) -> bool:
    """Whether a language has a twist or a theme, which may be a server's own."""
    return has_theme(code, value) if option == "theme" else value in choices_in(code, option)


def unavailable(options: AnyOptions) -> list[str]:
    """The options whose chosen values the chosen language lacks."""
    names = ("twist", "theme")
    return [name for name in names if not is_in(options.language, name, getattr(options, name))]


def without_unavailable(options: T, typed: Container[str]) -> T:
    """Turn off what the language lacks, unless it was typed and so has to be refused."""
    names = (name for name in unavailable(options) if name not in typed)
    return replace(options, **{name: DECLARED[name].default for name in names})


def check_language(options: AnyOptions) -> None:
    if unavailable(options):
        raise OptionError(Clash.NOT_IN_THIS_LANGUAGE, options)
