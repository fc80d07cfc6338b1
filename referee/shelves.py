"""Which lists a game draws on."""

from referee.options import Options

COMMON, FAMILIAR, KNOWN, RARE = (
    f"computer-{shelf}" for shelf in ("common", "familiar", "known", "rare")
)
Shelves = tuple[str, ...]
# A later group of shelves is opened only when the earlier ones have no word.
_BY_LEVEL: dict[str, tuple[Shelves, ...]] = {
    "easy": ((COMMON,), (FAMILIAR,), (KNOWN,)),
    "medium": ((COMMON, FAMILIAR), (KNOWN,)),
    "hard": ((COMMON, FAMILIAR, KNOWN, RARE),),
}


def accepted(options: Options) -> str:
    return "dictionary" if options.theme == "none" else f"theme-{options.theme}"


def sayable(options: Options, level: str) -> tuple[Shelves, ...]:
    """The screened words that a computer or a hint may use."""
    return _BY_LEVEL[level] if options.theme == "none" else ((f"computer-{options.theme}",),)


def familiar(options: Options) -> Shelves:
    return sayable(options, "medium")[0]
