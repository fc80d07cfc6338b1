"""Which lists a game draws on."""

from referee.options import AnyOptions
from referee.word_lists import DATA, lists_of, looked_up
from referee.words.own_themes import in_play, own_theme

ListNames = tuple[str, ...]
# The shipped list of these languages is small, so computers fall back on one that the host adds.
_SMALL = ("vi",)


def has_theme(code: str, theme: str) -> bool:
    if own := own_theme(theme):
        return own.language == code
    return theme == "none" or (DATA / f"{code}-{theme}.marisa").exists()


def accepted(options: AnyOptions) -> ListNames:
    code, theme = options.language, options.theme
    if own_theme(theme):
        return (in_play[theme].list.name,)
    return lists_of(code) if theme == "none" else (f"{code}-{theme}",)


def sayable(options: AnyOptions, level: str) -> tuple[ListNames, ...]:
    """The words of a computer or a hint. A later tier is opened only if the others have none."""
    code = options.language
    if own_theme(options.theme):
        return (accepted(options),)
    if options.theme != "none":
        return ((f"{code}-everyday-{options.theme}",),)
    everyday, uncommon = f"{code}-everyday", f"{code}-uncommon"
    spare = (f"{code}-spare", *(lists_of(code)[1:] if code in _SMALL else ()))
    return ((everyday, uncommon), spare) if level == "hard" else ((everyday,), (uncommon,), spare)


def all_sayable(options: AnyOptions) -> ListNames:
    return tuple(name for tier in sayable(options, "hard") for name in tier)


def frequent(code: str) -> ListNames:
    """The words that are in general use, in three tiers, the commonest first.

    They are not screened, so they are only ever counted, and never said.
    """
    return tuple(f"{code}-frequent-{tier}" for tier in range(3))


def familiar(options: AnyOptions) -> ListNames:
    """The words that a person can be expected to think of."""
    return frequent(options.language) if options.theme == "none" else all_sayable(options)


def spelling(options: AnyOptions, word: str) -> str:
    """How a word that computers say is written, if that is not its key."""
    if own_theme(options.theme):
        written = in_play[options.theme].spelling(word)
        return "" if written == word else written
    entry = word if options.theme == "none" else f"{options.theme}/{word}"
    return "".join(looked_up(f"{options.language}-spellings", entry))
