"""Names of several words, such as `polar bear`, which are one move under a theme."""

import re

from referee.play.base import Play
from referee.word_lists import word_list
from referee.words import word_tiers
from referee.words.entries import read_entry
from referee.words.own_themes import own_theme
from referee.words.phrases import refused_in
from referee.words.reading import Kind, Reading, Tone, read


def read_under_theme(play: Play, text: str, *, by_command: bool, as_word: bool) -> Reading:
    """Several words are a name if the theme lists it, or if they came by /play."""
    language, listed_here = play.language, play.vocabulary.theme
    if listed_here and (entry := read_entry(text, listed_here, as_word=as_word)):
        return entry
    reading = read(
        text, language, as_word=as_word, is_name=lambda key: by_command or play.is_real(key)
    )
    if by_command:
        return reading if play.is_real(reading.word) else with_refused_part(play, reading)
    words, listed = reading.typed.split(), word_tiers.spelling(play.options, reading.word)
    if len(words) <= language.parts or len(words) == len(re.split("[ -]", listed or reading.word)):
        return reading
    # The spaces are not where the list has them, so `to go` is hardly Togo, and never a mistake.
    is_chat = min(map(len, words)) < 3 and is_everyday(play, reading.word)
    return read(text, language) if is_chat else reading._replace(tone=Tone.DRESSED)


def is_well_known_name(play: Play, reading: Reading) -> bool:
    """Whether it plainly names something on the theme. A lone `goat` or an idiom may be chat."""
    theme = play.options.theme
    is_name = theme in ("places", "cities") or (theme != "none" and " " in reading.typed)
    if own_theme(theme) and (entries := play.vocabulary.theme):
        # A server may list `Best` or `Good Point`, which people also just say.
        words = entries.words_in(reading.word) or [reading.word]
        long_enough = (word for word in words if len(word) >= play.language.min_letters)
        is_name = not all(map(play.vocabulary.knows, long_enough))
    return is_name and is_everyday(play, reading.word)


def is_everyday(play: Play, word: str) -> bool:
    return any(word in word_list(name) for name in word_tiers.all_sayable(play.options))


def with_refused_part(play: Play, reading: Reading) -> Reading:
    """The bot repeats a name, so one with a blocked word in it is read as that word."""
    refused = refused_in(reading.typed or reading.word, play.vocabulary)
    return Reading(Kind.WORD, refused) if refused else reading
