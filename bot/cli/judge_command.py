"""`wordchain judge`: the referee for a finished list of words."""

import json
import os
import re
import sys
from pathlib import Path

from bot.errors import SetupError
from referee import first_mistake
from referee.languages import Language, language_of

MAX_BYTES = 16 * 2**20
EXAMPLE = '[["gate", "earth", "tower"], 3]'
_BETWEEN_MOVES = re.compile(r"[\r\n\t,;，；、→]|->")


def judge(arguments: list[str], players: int | None, language: str) -> list[int]:
    if players is None and len(arguments) > 1:
        raise SetupError("wordchain judge: words on the command line need --players")
    try:
        rules = language_of(language)  # before waiting for any input
        if players is not None and _are_words(arguments):
            return first_mistake(_split("\n".join(arguments), rules), players, language)
        text = _read(arguments[0] if arguments else "-")
        if players is None or text.lstrip().startswith(("[", "{")):
            return first_mistake(*_parse(text, players), language)
        return first_mistake(_split(text, rules), players, language)
    except OSError as error:
        raise SetupError(f"wordchain judge: {error.filename!r}: {error.strerror}") from None
    except (ValueError, TypeError) as error:
        raise SetupError(f"wordchain judge: {error}") from None


def _are_words(arguments: list[str]) -> bool:
    """A file's name, judged as a game of one word, would pass with its contents unread."""
    if len(arguments) != 1:
        return bool(arguments)
    name = arguments[0]
    # Path would raise an error for a word that is too long to be a file's name.
    return name != "-" and (os.path.isdir(name) or not os.path.exists(name))  # noqa: PTH110, PTH112


def _read(name: str) -> str:
    if name == "-" and (not sys.stdin or sys.stdin.isatty()):
        raise ValueError(f"give --players and some words, or a file or a pipe that holds {EXAMPLE}")
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"the input is over the limit of {MAX_BYTES // 2**20} MB")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise ValueError("the input is not UTF-8 text; save it again as UTF-8") from None


def _split(text: str, language: Language) -> list[str]:
    """Where a move holds a space, spaces part the moves only if nothing else does."""
    moves = [move for piece in _BETWEEN_MOVES.split(text) if (move := piece.strip().strip('".'))]
    parts, size = " ".join(moves).split(), language.parts
    if not parts:
        raise ValueError("the input is empty; give some words, such as: gate earth tower")
    if size > 1 and len(moves) > 1:
        return moves
    if len(parts) % size:
        raise ValueError(
            f"each word must be {language.shape_in_words}; put commas between the words"
        )
    return [" ".join(parts[first : first + size]) for first in range(0, len(parts), size)]


def _parse(text: str, players: int | None) -> tuple[list[str], int]:
    if not text.strip():
        raise ValueError(f"the input is empty; it should look like {EXAMPLE}")
    try:
        game = json.loads(text)
    except json.JSONDecodeError as error:
        found = error.doc[error.pos : error.pos + 1]
        if found.isalpha() and not text[: error.pos].strip():
            raise ValueError(f"plain words need --players; or give JSON, as {EXAMPLE}") from None
        where = f"line {error.lineno}, column {error.colno}"
        problem = f"unexpected {found!r} at {where}" if found else "it ends too early"
        raise ValueError(f"not JSON: {problem}; it should look like {EXAMPLE}") from None
    except RecursionError:
        game = None
    match game:
        case [list() as words, number] if players in (None, number):
            return words, number
        case [list(), int() as number]:
            raise ValueError(f"the input has {number} players, but --players says {players}")
        case list() if players is not None:
            return game, players
    raise ValueError(f"the input should be a list of words and a number of players: {EXAMPLE}")
