"""Rounds that everyone answers at once: what a message causes, and when and how a round closes."""

from itertools import islice

from referee.chain import Fault
from referee.game.events import Answered, Missed, Returned, RoundClosed
from referee.game.game import GamePlay
from referee.game.state import leaders
from referee.moves.rulings import Outcome, classify, is_talk
from referee.play import sayable
from referee.play.events import Accepted, Ended, Ending, Event
from referee.words import word_tiers
from referee.words.reading import Kind, Reading, Tone

# A computer plays the best of this many words.
WORDS_THOUGHT_OF = {"easy": 1, "medium": 3, "hard": 10}
SILENT_ROUNDS = 3


def hear(game: GamePlay, seat: int, reading: Reading) -> list[Event]:
    """What a message causes. With no events it is chat, or comes after its author's answer."""
    if not game.is_on_turn(seat):
        return []
    attempt = _attempt(game, seat, reading)
    if seat not in game.seats:
        return [attempt] if attempt and _is_joining(game, reading) else []
    if seat in game.this_round.answers:  # It was a remark, which a word may take the place of.
        return [attempt] if type(attempt) is Answered and not is_talk(game, reading) else []
    if attempt:
        return [attempt]
    return [] if seat in game.this_round.heard else [Returned(seat)]


def waited_for(game: GamePlay) -> list[int]:
    """The people who have yet to answer, less those who have gone quiet.

    Someone is quiet if they have said nothing in this round, nor in the last that anyone spoke in.
    """
    now, people = game.this_round, game.people_playing()
    before = next((each.heard for each in reversed(game.closed_rounds) if each.heard), people)
    present = [seat for seat in people if seat in before or seat in now.heard] or people
    return [seat for seat in present if not (seat in now.answers or now.has_passed(seat))]


def close(game: GamePlay) -> list[Event]:
    """Computers answer last, so that they take no word from a person."""
    events: list[Event] = []
    for seat in filter(game.is_computer, game.seats):
        events.append(_computers_try(game.after(events), seat))
    events.append(RoundClosed(game.round))
    later = game.after(events)
    is_over = bool(ending(later))
    if best := later.closed_rounds[-1].best:
        word: Accepted | None = Accepted(best.seat, best.position, best.word, typed=best.typed)
    else:  # The letter may be too hard, so the bot moves the chain on.
        word = None if is_over else _own_word(later)
    next_round = [] if is_over else [later.next_turn(tuple(later.lives), word)]
    return [*events, *filter(None, [word]), *next_round]


def ending(game: GamePlay) -> list[Event]:
    """The end of the game, if the round that has just closed was its last."""
    if game.on_turn or game.ended or not game.closed_rounds:
        return []
    if game.round >= game.options.rounds:
        return [Ended(Ending.PLAYED_OUT, leaders(game.totals))]
    latest = game.closed_rounds[-SILENT_ROUNDS:]
    is_abandoned = len(latest) == SILENT_ROUNDS and not any(each.heard for each in latest)
    return game.abandon() if is_abandoned else []


def _own_word(game: GamePlay) -> Accepted | None:
    """If the bot has no word for that letter either, it starts with another."""
    demands = game.demand.relaxations(game.language, to_any_letter=True)
    return next(filter(None, (game.mode.own_word(game, demand) for demand in demands)), None)


def _attempt(game: GamePlay, seat: int, reading: Reading) -> Answered | Missed | None:
    word, typed = reading.word, reading.typed
    if reading.kind is Kind.WORD and game.vocabulary.refuses(word):
        return Missed(seat, Fault.UNKNOWN_WORD)
    outcome, _, is_attempt = classify(game, reading)
    if outcome is Outcome.MOVE and not game.is_unknown(word):
        return _answer(game, seat, word, typed)
    if _is_for_the_round_before(game, reading):
        return Missed(seat, Fault.OUT_OF_TIME, word, typed)
    # A miss costs nothing, so a real word or one with the right link is explained, even in doubt.
    is_likely = reading.kind is Kind.WORD and (word.startswith(game.starts) or game.is_real(word))
    if outcome is Outcome.MISTAKE or is_attempt or (is_likely and not is_talk(game, reading)):
        fault = game.check(word) if reading.kind is Kind.WORD else None
        return Missed(seat, fault or Fault.UNKNOWN_WORD, word, typed)
    return None


def _is_for_the_round_before(game: GamePlay, reading: Reading) -> bool:
    word, before = reading.word, game.before
    if not (before and game.closed_rounds) or word.startswith(game.starts):
        return False
    starts = before.demand.starts(game.chain, after=before.word)
    return word.startswith(starts) and game.is_real(word) and not is_talk(game, reading)


def _is_joining(game: GamePlay, reading: Reading) -> bool:
    """People who only watch talk too, so it takes a real word with the right link, or /play."""
    word = reading.word
    if word.startswith(game.starts) and game.is_real(word):
        return not is_talk(game, reading)
    return reading.tone is Tone.MEANT and game.options.chat


def _answer(game: GamePlay, seat: int, word: str, typed: str) -> Answered:
    return Answered(seat, word, game.mode.points_for(game, word, is_vouched_for=False), typed)


def _computers_try(game: GamePlay, seat: int) -> Answered | Missed:
    options, level = game.options, game.options.difficulty
    words = sayable.unused(game, level, game.demand)
    answers = [
        _answer(game, seat, word, word_tiers.spelling(options, word))
        for word in islice(words, WORDS_THOUGHT_OF[level])
    ]
    return max(answers, key=lambda each: each.points) if answers else Missed(seat, Fault.NO_WORD)
