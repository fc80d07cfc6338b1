"""What counts as a move, in every mode and language.

People talk while they play, and no list of their remarks is ever complete. So a word convicts
only on its own evidence, and a doubt earns only a reminder.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from referee.chain import Fault
from referee.moves.leads import Lead, LeadKind, may_follow
from referee.moves.names import is_well_known_name, read_under_theme
from referee.moves.topics import read_on_topic
from referee.play.base import Play
from referee.words.reading import Kind, Reading, Tone, read
from referee.words.remarks import is_noun, is_real_word, is_remark

_DRAWN_OUT = re.compile(r"(.)\1\1|[ぁ-ゖ]ー")

Doubt = Fault | Kind | LeadKind | None


class Outcome(Enum):
    """The four things that a message can be, when it comes from someone who may play."""

    MOVE = auto()  # It keeps the rules. The dictionary may still have its say.
    MISTAKE = auto()
    DOUBT = auto()  # It costs nothing, and earns one reminder a turn.
    CHAT = auto()


class Ruling(NamedTuple):
    """What a message is. A doubt comes with what the reminder should explain."""

    outcome: Outcome
    why: Doubt = None
    is_attempt: bool = False
    """Whether a doubt was plainly meant as a move, so that it is owed an answer."""


_MOVE, _CHAT = Ruling(Outcome.MOVE), Ruling(Outcome.CHAT)


def read_for(play: Play, text: str, *, by_command: bool = False) -> Reading:
    """Read a message. Kanji take their usual reading, or a common one if only that links."""
    reading = _read_as_written(play, text, by_command)
    if reading.kind is not Kind.NEEDS_READING:
        return reading
    word = play.chain.reading_of(reading.word, play.starts)
    return reading._replace(kind=Kind.WORD, word=word) if word else reading


def _read_as_written(play: Play, text: str, by_command: bool) -> Reading:
    if play.options.topic:
        return read_on_topic(play, text, by_command=by_command)
    as_word = by_command or not play.options.chat
    if play.options.theme == "none":
        reading = read(text, play.language, as_word=as_word)
    else:
        reading = read_under_theme(play, text, by_command=by_command, as_word=as_word)
    return reading._replace(tone=Tone.MEANT) if as_word else reading


def classify(
    play: Play,
    reading: Reading,
    *,
    reminded_of: str = "",
    after_verdict: bool = False,
    leads: Iterable[Lead] = (),
) -> Ruling:
    """Decide what a message is. This changes nothing.

    `reminded_of` is the word that earned its author this turn's reminder, and `after_verdict` says
    that a mistake could still be pardoned. `leads` are the other words that the channel invited
    them to follow, and are looked at only if it is illegal or the chain has just broken.
    """
    if reading.kind is not Kind.WORD:
        if not _is_near_miss(play, reading):
            return _CHAT
        return Ruling(Outcome.DOUBT, reading.kind, _is_unread_name(play, reading))
    word, fault = reading.word, play.fault_of(reading.word)
    if fault:
        return _illegal_word(play, reading, fault, reminded_of, leads)
    # An "oops", or a word that was meant for the old chain, must not begin a new one.
    is_just_broken = after_verdict and play.begins_afresh
    is_held = word.endswith("ー") and not is_known(play, word)
    if (is_just_broken or is_held or reading.tone is Tone.PLAYFUL) and is_talk(play, reading):
        return _remark(play, word, None)
    return _after_a_break(play, word, leads) if is_just_broken else _MOVE


def _remark(play: Play, word: str, fault: Fault | None) -> Ruling:
    return Ruling(Outcome.DOUBT, fault) if _is_linked(play, word) else _CHAT


def _after_a_break(play: Play, word: str, leads: Iterable[Lead]) -> Ruling:
    for lead in leads:
        if lead.word and lead.kind in (LeadKind.RACE, LeadKind.ECHO) and lead.allows(play, word):
            return Ruling(Outcome.DOUBT, lead.kind, True)
    return _MOVE


def _illegal_word(
    play: Play, reading: Reading, fault: Fault, reminded_of: str, leads: Iterable[Lead]
) -> Ruling:
    word = reading.word
    if is_talk(play, reading):
        return _remark(play, word, fault)
    is_attempt = _is_plainly_an_attempt(play, reading, fault, reminded_of)
    if lead := next((lead for lead in leads if lead.allows(play, word)), None):
        return Ruling(Outcome.DOUBT, lead.kind, is_attempt)
    if is_attempt and play.punishes(word):
        return Ruling(Outcome.MISTAKE, fault)
    return Ruling(Outcome.DOUBT, fault, is_attempt)


def is_talk(play: Play, reading: Reading) -> bool:
    """Whether a word is a remark, is drawn out, or is a sentence."""
    word, typed = reading.word, reading.typed or reading.word
    if reading.tone is Tone.MEANT:
        return False
    if is_remark(word, play.language) or is_remark(_as_written(play, reading), play.language):
        return True
    is_drawn_out = bool(_DRAWN_OUT.search(typed.casefold())) and not is_known(play, word)
    return (is_drawn_out or is_sentence(play, reading)) and not play.chain.position_of(word)


def is_sentence(play: Play, reading: Reading) -> bool:
    """Where no spaces are written, a long text that is no known word is taken for a sentence."""
    language, typed = play.language, reading.typed or reading.word
    is_long = 0 < language.sentence_from <= len(typed)
    return is_long and not (
        re.fullmatch(language.name_pattern, typed) or is_known(play, reading.word)
    )


def is_known(play: Play, word: str) -> bool:
    is_listed = play.is_real(word) and not play.options.topic  # A topic takes anything on trust.
    return play.vocabulary.knows(word) or is_listed or is_noun(word, play.language)


def names_a_thing(play: Play, reading: Reading) -> bool:
    """Kanji say which of several words with one sound is meant, so the spelling is looked up."""
    return is_noun(_as_written(play, reading), play.language)


def _is_plainly_an_attempt(play: Play, reading: Reading, fault: Fault, reminded_of: str) -> bool:
    """Whether an illegal word that is no remark was meant as a move."""
    word = reading.word
    is_the_letter = word in play.starts or word in play.shown_starts  # People say it aloud.
    if reading.tone is not Tone.BARE or is_the_letter:
        return reading.tone is Tone.MEANT
    if word == reminded_of:
        return True
    is_a_thing = names_a_thing(play, reading)
    if not word.startswith(play.starts):
        is_off_theme = len(word) >= play.language.min_letters and play.is_unknown(word)
        return (is_a_thing and not is_off_theme) or is_well_known_name(play, reading)
    # A table that chose `strict` has asked for an unknown word to be a mistake.
    if is_a_thing or fault in (Fault.REPEAT, Fault.UNKNOWN_WORD):
        return True
    is_on_theme = play.options.theme != "none" and play.is_real(word)
    return is_on_theme or is_real_word(word, play.language, play.vocabulary)


def _is_near_miss(play: Play, reading: Reading) -> bool:
    word, language = reading.word, play.language
    match reading.kind:
        case Kind.CHAT:
            return False
        case Kind.QUESTION:
            return _is_linked(play, word) or is_noun(word, language)
        case Kind.TWO_WORDS | Kind.WITH_A_NOTE:
            word = play.chain.reading_of(word, play.starts) or word
            return word.startswith(play.starts) and not is_remark(word, language)
        case Kind.NEEDS_READING:
            is_chat = is_sentence(play, reading) and not may_follow(play, word, play.starts)
            return not (is_chat or is_remark(word, language))
        case Kind.OTHER_ALPHABET if language.parts > 1:
            return f"{word} ".startswith(play.starts) or " " in word
    return True


def _is_unread_name(play: Play, reading: Reading) -> bool:
    """Whether it has the right link and ends in kanji, which a sentence seldom does."""
    ends_in_kanji = reading.kind is Kind.NEEDS_READING and not play.language.is_word(
        reading.word[-1]
    )
    return ends_in_kanji and may_follow(play, reading.word, play.starts)


def _is_linked(play: Play, word: str) -> bool:
    return bool(play.link) and word.startswith(play.starts)


def _as_written(play: Play, reading: Reading) -> str:
    return play.language.key(reading.typed) if reading.typed else reading.word
