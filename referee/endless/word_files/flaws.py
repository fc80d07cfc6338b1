"""Why a file cannot be imported."""

from enum import Enum, auto


class Flaw(Enum):
    NOT_UTF8 = auto()
    BROKEN_CSV = auto()
    TOO_LARGE = auto()
    NO_WORDS = auto()
    NO_COLUMN_OF_WORDS = auto()
    BROKEN_JSON = auto()
    SEVERAL_LISTS = auto()


class FileError(Exception):
    """Its one argument is the `Flaw`."""
