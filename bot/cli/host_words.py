"""Checks the shipped word lists, and loads those that a host adds beside the database."""

import logging
from collections.abc import Iterable
from pathlib import Path

from bot.errors import SetupError
from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.options import Options
from referee.word_lists import add_host_list, word_list
from referee.words.reading import MAX_CHARACTERS, key_of

log = logging.getLogger(__name__)

# A list is read at every start. At this size that takes up to about ten seconds.
MAX_BYTES = 4 * 2**20


def load_host_words(database: Path) -> list[str]:
    """Add each list, such as `words/vi.txt`, to its dictionary, and give a sentence about it."""
    files = (path for path in sorted(database.parent.glob("words/*")) if path.name[0] != ".")
    return [_load(path) for path in files]


def check_word_lists(codes: Iterable[str]) -> None:
    """Judge an everyday word in each of these languages, as the first of a game."""
    for code in codes:
        try:
            game = GamePlay(Options(2, dictionary=True, language=code))
            if any(map(game.would_count, word_list(f"{code}-everyday").starting(""))):
                continue
            cause = "the dictionary knows none"
        except (OSError, RuntimeError, ValueError) as error:
            cause = str(error)
        raise SetupError(f"No word can be judged in {code} ({cause}). Install the bot again.")


def _load(path: Path) -> str:
    if path.suffix.lower() != ".txt" or not (language := LANGUAGES.get(path.stem.lower())):
        return f"{path} is not used: name it after a language's code, as in vi.txt."
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SetupError(
                f"{path} is over the limit of {MAX_BYTES // 2**20} MB. Keep its commonest words."
            )
        log.info("Reading %s", path)
        lines = [line for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Could not read {path}: {error.strerror}.") from None
    keys = (key_of(line, language) for line in set(lines) if len(line) <= MAX_CHARACTERS)
    words = {key for key in keys if language.is_word(key)}
    if not words:
        raise SetupError(f"{path} has no word. Each line must be {language.shape_in_words}.")
    add_host_list(language.code, words)
    return (
        f"{path} adds {len(words):,} words; {len(lines) - len(words):,} other lines were left out."
    )
