"""One city is one word, by whichever of its names it is said."""

from functools import cache

from referee.word_lists import DATA, looked_up


@cache
def _lists() -> set[str]:
    return {path.stem for path in DATA.glob("*-same-*.marisa")}


def other_names(key: str, code: str, theme: str) -> tuple[str, ...]:
    """The other keys of a city under a theme, such as `bombay` for `mumbai`.

    In the list each name leads to the next, and the last leads back to the first.
    """
    same, names = f"{code}-same-{theme}", [key]
    while same in _lists() and (found := looked_up(same, names[-1])) and found[0] != key:
        names += found
    return tuple(names[1:])
