"""Which single words are attempts at a move. Nobody goes out for any other."""

from referee.chain import Fault
from referee.game import Game
from referee.remarks import is_close, is_remark
from referee.words import Kind, Reading


def with_reading(game: Game, reading: Reading) -> Reading:
    """A word in kanji is played as its reading, if it has one that fits."""
    if reading.kind is Kind.NEEDS_READING and (word := game.chain.reading_of(reading.word)):
        return reading._replace(kind=Kind.WORD, word=word)
    return reading


def is_attempt(game: Game, reading: Reading) -> bool:
    word, fault, language = reading.word, game.check(reading.word), game.language
    if not fault:
        would_cost = game.options.strict and game.is_unknown(word)
        return not (would_cost and (reading.starred or is_remark(word, language)))
    is_unknown = len(word) >= language.min_letters and game.is_unknown(word)
    if reading.starred or (game.anyone_may_play and (is_unknown or not game.chain.length)):
        return False
    is_linked = word.startswith(game.starts)
    if is_remark(word, language):
        return is_linked and bool(game.link) and fault in (Fault.TOO_SHORT, Fault.REPEAT)
    if 0 < language.sentence_from <= len(word) and not game.is_real(word):
        return fault is Fault.REPEAT
    return is_linked or not is_unknown


def corrected_word(game: Game, seat: int, reading: Reading) -> str:
    """The word of their own that this one respells, if any."""
    own = game.last_word_of(seat) if reading.starred else ""
    return own if own and is_close(own, reading.word) else ""


def is_near_miss(game: Game, reading: Reading) -> bool:
    if reading.kind is Kind.TWO_WORDS:
        return reading.word.startswith(game.starts)
    if reading.kind is Kind.WITH_A_NOTE:
        return game.is_playable(reading.word) and not is_remark(reading.word, game.language)
    if reading.kind is Kind.NEEDS_READING:
        return len(reading.word) < game.language.sentence_from
    if reading.kind is Kind.OTHER_ALPHABET and game.language.parts > 1:
        return f"{reading.word} ".startswith(game.starts) or " " in reading.word
    return reading.kind is not Kind.CHAT


def answers_the_turn_before(game: Game, word: str) -> bool:
    if not game.before or game.moves[-1].seat == game.seat:
        return False
    before, demand, _ = game.before
    starts = game.chain.starts(demand.overlap, after=before)
    is_stale = word == game.chain.last or not word.startswith(game.starts)
    was_new = word == game.chain.last or not game.chain.position_of(word)
    was_legal = was_new and len(word) >= demand.min_letters and word.startswith(starts)
    return was_legal and is_stale and (any(starts) or game.anyone_may_play)


def follows_a_correction(game: Game, word: str) -> bool:
    if game.anyone_may_play:  # It may have been edited again, and only the first edit is told.
        return bool(game.corrections) and not word.startswith(game.starts)
    endings = [c.ending for c in game.corrections if c.ending and c.word == game.chain.last]
    starts = [s for ending in endings for s in game.chain.starts(game.demand.overlap, after=ending)]
    return not word.startswith(game.starts) and word.startswith(tuple(starts))
