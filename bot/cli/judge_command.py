"""`wordchain judge`: the referee for a finished list of words."""

import json
import os
import re
import sys
from pathlib import Path

from bot.cli.plain_words import moves_in
from bot.errors import SetupError
from referee import Fault, Referee, Verdict, first_mistake
from referee.languages import Language, language_of

MAX_BYTES = 16 * 2**20
EXAMPLE = '[["gate", "earth", "tower"], 3]'
# A pasted chat may also start with a bracket, as in [10:15].
_JSON = re.compile(r"\s*(?:\{|\[(?!\d+[-:/.]))")
_FILE_NAME = re.compile(r"\S*[/\\]\S*|\S+\.(?:txt|csv|json|md|log)", re.IGNORECASE)


def judge(arguments: list[str], players: int | None, code: str, *, explain: bool) -> str:
    if players is None and len(arguments) > 1:
        raise SetupError("wordchain judge: words on the command line need --players")
    try:
        language = language_of(code)  # before waiting for any input
        words, players = _game(arguments, players, language)
        if explain:
            return _explanation(words, players, language)
        return str(first_mistake(words, players, code))
    except OSError as error:
        raise SetupError(f"wordchain judge: {error.filename!r}: {error.strerror}") from None
    except (ValueError, TypeError) as error:
        is_foreign = "letters a-z" in str(error) and not str(error).isascii()
        hint = "; for another language, give --language" if is_foreign else ""
        raise SetupError(f"wordchain judge: {error}{hint}") from None


def _game(arguments: list[str], players: int | None, language: Language) -> tuple[list[str], int]:
    if players is not None and _are_words(arguments):
        return moves_in(",".join(arguments), language), players
    text = _read(arguments[0] if arguments else "-")
    if players is None or _JSON.match(text):
        return _parse(text, players)
    return moves_in(text, language), players


def _explanation(words: list[str], players: int, language: Language) -> str:
    last = Verdict(0, 0, "")
    for verdict in map(Referee(players, language.code).say, words):
        if verdict.fault:
            who = f"Player {verdict.player} slipped at word {verdict.position}"
            return f'{who}: "{verdict.spelling}" {_why(verdict, last, language)}.'
        last = verdict
    return f"Nobody slipped in {len(words):,} {'word' if len(words) == 1 else 'words'}."


def _why(slip: Verdict, last: Verdict, language: Language) -> str:
    if slip.fault is Fault.TOO_SHORT:
        return f"has fewer than {language.min_letters} letters"
    if slip.fault is Fault.WRONG_LETTER:
        starts = language.as_typed(language.starts(last.word, 1), last.spelling)
        due = " or ".join(f'"{start.strip()}"' for start in starts)
        return f'does not start with {due}, as it must after "{last.spelling}"'
    if slip.fault is Fault.REPEAT:
        return f"was already said as word {slip.first_said}"
    return f'ends in "{language.losing_end[0]}"'


def _are_words(arguments: list[str]) -> bool:
    """A file's name, judged as a game of one word, would pass with its contents unread."""
    if len(arguments) != 1:
        return bool(arguments)
    name = arguments[0]
    if _FILE_NAME.fullmatch(name):
        return False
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


def _parse(text: str, players: int | None) -> tuple[list[str], int]:
    if not text.strip():
        raise ValueError(f"the input is empty; it should look like {EXAMPLE}")
    try:
        game = json.loads(text)
    except json.JSONDecodeError as error:
        if not _JSON.match(text):
            raise ValueError(f"plain words need --players; or give JSON, as {EXAMPLE}") from None
        found = error.doc[error.pos : error.pos + 1]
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
