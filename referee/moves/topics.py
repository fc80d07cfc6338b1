"""Reads a message in a game on a topic, where no list says what is a name."""

import re

from referee.languages.language import tidy
from referee.moves.names import with_refused_part
from referee.play.base import Play
from referee.words import phrases
from referee.words.entries import with_marks_as_spaces
from referee.words.reading import MAX_CHARACTERS, MAX_LETTERS, Kind, Reading, Tone, as_typed, read
from referee.words.remarks import is_noun


def read_on_topic(play: Play, text: str, *, by_command: bool) -> Reading:
    """A name with marks in it is judged as its words are, and shown as it was typed."""
    typed = as_typed(text, play.language)
    if len(text) <= MAX_CHARACTERS and with_marks_as_spaces(typed) != typed:
        reading = _read_words(play, with_marks_as_spaces(tidy(text)), by_command)
        if reading.kind is Kind.WORD and len(typed) <= MAX_LETTERS:
            return reading._replace(typed=typed)
    return _read_words(play, text, by_command)


def _read_words(play: Play, text: str, by_command: bool) -> Reading:
    """Several words are a name if they look like one, have counted as one, or came by /play.

    They may still be a remark, so a table that allows no chat takes only a single word as meant.
    """
    language = play.language
    typed = as_typed(text, language)
    key, is_phrase = language.name_key(typed), len(phrases.parts_of(typed)) > language.parts
    is_meant = by_command or not (play.options.chat or is_phrase)

    def is_name(key: str) -> bool:
        is_sure = by_command or not is_phrase or play.chain.position_of(key)
        return bool(is_sure) or phrases.is_name(typed, language)

    reading = read(text, language, as_word=is_meant, is_name=is_name)
    if reading.kind is Kind.CHAT and _may_be_a_name(play, typed):
        last = language.key(" ".join(phrases.parts_of(typed)[-language.parts :]))
        return Reading(Kind.TWO_WORDS, key, last=last)
    if reading.kind is Kind.WORD and reading.word == key:
        reading = reading._replace(typed=typed * (typed != key))
    if reading.kind in (Kind.WORD, Kind.NEEDS_READING):
        reading = with_refused_part(play, reading)
    return reading._replace(tone=Tone.MEANT) if is_meant else reading


def is_plainly_a_name(play: Play, reading: Reading) -> bool:
    """A remark is made of dictionary words, and has no capital after its first letter."""
    language, typed = play.language, reading.typed or reading.word
    if phrases.has_a_names_capital(typed) or is_noun(reading.word, language):
        return True
    words = map(language.name_key, phrases.parts_of(typed) if language.parts == 1 else [typed])
    return any(
        len(word) >= language.min_letters and not play.vocabulary.knows(word) for word in words
    )


def _may_be_a_name(play: Play, typed: str) -> bool:
    """A title such as `Back to the Future` or `Toy Story 2` is no move, so it earns a reminder."""
    language, words = play.language, " ".join(re.sub(r"\d", "", typed).split())
    is_title = len(typed) <= MAX_LETTERS and phrases.has_a_names_capital(words)
    return is_title and language.is_name(language.name_key(words))
