"""Which single words are attempts at a move. Nobody goes out for any other."""

from referee.chain import MIN_LETTERS, Fault
from referee.game import Game
from referee.remarks import is_close, is_remark
from referee.words import Kind, Reading


def is_attempt(game: Game, reading: Reading) -> bool:
    word, fault = reading.word, game.check(reading.word)
    if not fault:
        would_cost = game.options.strict and game.is_unknown(word)
        return not (would_cost and (reading.starred or is_remark(word)))
    if reading.starred:
        return False
    is_linked = word.startswith(game.link)
    if is_remark(word):
        return is_linked and bool(game.link) and fault in (Fault.TOO_SHORT, Fault.REPEAT)
    return is_linked or len(word) < MIN_LETTERS or not game.is_unknown(word)


def corrected_word(game: Game, seat: int, reading: Reading) -> str:
    """The word of their own that this one respells, if any."""
    own = game.last_word_of(seat) if reading.starred else ""
    return own if own and is_close(own, reading.word) else ""


def is_near_miss(game: Game, reading: Reading) -> bool:
    if reading.kind is Kind.TWO_WORDS:
        return reading.word.startswith(game.link)
    if reading.kind is Kind.WITH_A_NOTE:
        return game.is_playable(reading.word) and not is_remark(reading.word)
    return reading.kind is not Kind.CHAT


def answers_the_turn_before(game: Game, word: str) -> bool:
    if not game.before or game.moves[-1].seat == game.seat:
        return False
    before, demand, _ = game.before
    link = before[-demand.overlap :] if demand.overlap else ""
    is_stale = word == game.chain.last or not word.startswith(game.link)
    return bool(link) and word.startswith(link) and is_stale


def follows_a_correction(game: Game, word: str) -> bool:
    endings = [c.ending for c in game.corrections if c.ending and c.word == game.chain.last]
    overlap = game.demand.overlap
    return not word.startswith(game.link) and any(word.startswith(e[-overlap:]) for e in endings)
