"""What it means when someone who has just played sends another word in its place."""

from referee.moves.leads import Lead, LeadKind
from referee.moves.names import is_everyday
from referee.moves.rulings import is_known, is_talk, names_a_thing, read_for
from referee.moves.topics import is_plainly_a_name
from referee.play.base import Play
from referee.play.events import Event
from referee.words.reading import Kind, Reading, Tone
from referee.words.remarks import is_close


def replacement(play: Play, seat: int, text: str) -> list[Event]:
    """The events by which a message replaces its author's remark, as `window` does `wait`."""
    last = play.replaceable
    if not last or last.seat != seat:
        return []
    old = Reading(Kind.WORD, last.word, typed=last.typed)
    is_remark = is_talk(play, old)
    if not (is_remark or _may_be_a_remark(play, old, last.points)):
        return []
    before = play.before_last_word()
    new = read_for(before, text)
    if not _is_another_try(play, before, seat, new):
        return []
    if is_remark or _is_better(play, old, new):
        return before.say_in_place_of(last, new.word, new.typed)
    return []


def _may_be_a_remark(play: Play, old: Reading, points: int) -> bool:
    """A word that scored could be swapped for a better one, so it is never taken for one."""
    return not (points or names_a_thing(play, old) or is_everyday(play, old.word))


def _is_another_try(play: Play, before: Play, seat: int, new: Reading) -> bool:
    """Whether it would have counted in place of the last word, and is not the seat's next move."""
    if new.kind is not Kind.WORD or new.word == play.chain.last or is_talk(before, new):
        return False
    is_next_move = play.would_count(new.word) and play.is_on_turn(seat)
    return before.would_count(new.word) and not is_next_move


def _is_better(play: Play, old: Reading, new: Reading) -> bool:
    """No list holds every remark, so a noun may replace a word that is none, but for its typo."""
    if play.would_count(new.word) or is_close(old.word, new.word):
        return False
    if play.options.topic:
        return is_plainly_a_name(play, new) and not is_plainly_a_name(play, old)
    return names_a_thing(play, new)


def corrected_word(play: Play, seat: int, reading: Reading) -> str:
    """The word of this seat's own that the message is meant to correct. That word stands."""
    word, own = reading.word, play.last_word_of(seat)
    if reading.kind is not Kind.WORD or not own:
        return ""
    if not reading.starred and (word == own or play.would_count(word)):
        return ""
    is_on_turn = play.is_on_turn(seat)
    if is_on_turn and reading.tone is Tone.MEANT:
        return ""
    if is_on_turn and not reading.starred:
        # It could just as well be their next move, so only a typo is taken to be corrected.
        return own if _mends_a_typo(play, own, word) else ""
    return own if is_close(own, word) or _fits_in_place_of(play, own, reading) else ""


def _mends_a_typo(play: Play, own: str, word: str) -> bool:
    return not is_known(play, own) and is_known(play, word) and is_close(own, word)


def _fits_in_place_of(play: Play, own: str, reading: Reading) -> bool:
    if own != play.chain.last or not (play.before and play.before.word) or is_talk(play, reading):
        return False
    return Lead(LeadKind.CHANGED, play.before.word, play.before.demand).allows(play, reading.word)
