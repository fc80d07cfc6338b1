"""`wordchain judge`: the referee for a finished list of words."""

import json
import sys
from pathlib import Path

from bot.errors import SetupError
from referee import first_mistake
from referee.languages import language_of

MAX_BYTES = 16 * 2**20
EXAMPLE = '[["gate", "earth", "tower"], 3]'


def judge(arguments: list[str], players: int | None, language: str) -> list[int]:
    if players is None and len(arguments) > 1:
        raise SetupError("wordchain judge: words on the command line need --players")
    try:
        language_of(language)  # before waiting for any input
        if players is not None:
            return first_mistake(arguments, players, language)
        return first_mistake(*_parse(_read(arguments[0] if arguments else "-")), language)
    except OSError as error:
        raise SetupError(f"wordchain judge: {error.filename!r}: {error.strerror}") from None
    except (ValueError, TypeError) as error:
        raise SetupError(f"wordchain judge: {error}") from None


def _read(name: str) -> bytes:
    if name == "-" and sys.stdin.isatty():
        raise ValueError(f"give a file, pipe in {EXAMPLE}, or use --players")
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"the input is over the limit of {MAX_BYTES // 2**20} MB")
    return data


def _parse(data: bytes) -> tuple[list[str], int]:
    if not data.strip():
        raise ValueError(f"the input is empty; it should look like {EXAMPLE}")
    try:
        game = json.loads(data)
    except UnicodeDecodeError:
        raise ValueError("the input is not UTF-8 text; save it again as UTF-8") from None
    except json.JSONDecodeError as error:
        found = error.doc[error.pos : error.pos + 1]
        where = f"line {error.lineno}, column {error.colno}"
        problem = f"unexpected {found!r} at {where}" if found else "it ends too early"
        raise ValueError(f"not JSON: {problem}; it should look like {EXAMPLE}") from None
    except RecursionError:
        game = None
    match game:
        case [list() as words, players]:
            return words, players
    raise ValueError(f"the input should be a list of words and a number of players: {EXAMPLE}")
