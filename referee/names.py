"""Names of several words, such as `polar bear`, which are one move under a theme."""

import re

from referee import word_tiers
from referee.dictionary import word_list
from referee.state import State
from referee.words import Kind, Reading, Tone, read


def read_under_theme(game: State, text: str, *, by_command: bool, as_word: bool) -> Reading:
    """Several words are a name if the theme lists it, or if they came by /play."""
    language = game.language
    reading = read(
        text, language, as_word=as_word, is_name=lambda key: by_command or game.is_real(key)
    )
    if by_command:
        return reading if game.is_real(reading.word) else _refused_part(game, reading) or reading
    words, listed = reading.typed.split(), word_tiers.spelling(game.options, reading.word)
    if len(words) <= language.parts or len(words) == len(re.split("[ -]", listed or reading.word)):
        return reading
    # The spaces are not where the list has them, so `to go` is hardly Togo, and never a mistake.
    is_chat = min(map(len, words)) < 3 and is_everyday(game, reading.word)
    return read(text, language) if is_chat else reading._replace(tone=Tone.DRESSED)


def is_well_known_name(game: State, reading: Reading) -> bool:
    """Whether it plainly names something on the theme. A lone `goat` or an idiom may be chat."""
    theme = game.options.theme
    is_name = theme in ("places", "cities") or (theme != "none" and " " in reading.typed)
    return is_name and is_everyday(game, reading.word)


def is_everyday(game: State, word: str) -> bool:
    return any(word in word_list(name) for name in word_tiers.all_sayable(game.options))


def _refused_part(game: State, reading: Reading) -> Reading | None:
    """The bot repeats a name, so one with a blocked word in it is read as that word."""
    parts = re.findall(r"\w+", reading.typed or reading.word)
    runs = (
        parts[start:end] for start in range(len(parts)) for end in range(start + 1, len(parts) + 1)
    )
    keys = (game.language.name_key(" ".join(run)) for run in runs)
    return next((Reading(Kind.WORD, key) for key in keys if game.vocabulary.refuses(key)), None)
