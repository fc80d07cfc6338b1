"""Which lists a game draws on."""

from referee.dictionary import lists_of, looked_up
from referee.options import Options

COMMON, FAMILIAR, KNOWN, RARE = (
    f"computer-{tier}" for tier in ("common", "familiar", "known", "rare")
)
ListNames = tuple[str, ...]
# A later tier is opened only when the earlier ones have no word.
_BY_LEVEL: dict[str, tuple[ListNames, ...]] = {
    "easy": ((COMMON,), (FAMILIAR,), (KNOWN,)),
    "medium": ((COMMON, FAMILIAR), (KNOWN,)),
    "hard": ((COMMON, FAMILIAR, KNOWN, RARE),),
}


def accepted(options: Options) -> ListNames:
    return lists_of(options.language) if options.theme == "none" else (f"theme-{options.theme}",)


def sayable(options: Options, level: str) -> tuple[ListNames, ...]:
    """The screened words that a computer or a hint may use."""
    code = options.language
    if options.theme != "none":
        return ((f"computer-{options.theme}",),)
    if code == "en":
        return _BY_LEVEL[level]
    if code not in lists_of(code):
        return (lists_of(code),)  # the host's own, who answers for it
    common, known = f"{code}-common", f"{code}-known"
    return ((common,), (known,)) if level == "easy" else ((common, known),)


def familiar(options: Options) -> ListNames:
    return sayable(options, "medium")[0]


def spelling(options: Options, word: str) -> str:
    """How a word from those tiers is written, if that is not its key."""
    code = options.language
    return "".join(looked_up(f"{code}-spellings", word)) if code in lists_of(code) else ""
