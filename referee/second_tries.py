"""What it means when someone who has just played sends another word in its place."""

from referee.events import Event
from referee.leads import Lead, LeadKind
from referee.moves import is_known, is_talk, names_a_thing, read_for
from referee.names import is_everyday
from referee.play import Play
from referee.remarks import is_close
from referee.words import Kind, Reading, Tone


def replacement(play: Play, seat: int, text: str) -> list[Event]:
    """The events by which a message replaces its author's remark, as `window` does `wait`."""
    last = play.replaceable
    if not last or last.seat != seat:
        return []
    old = Reading(Kind.WORD, last.word, typed=last.typed)
    is_remark = is_talk(play, old)
    is_a_noun = names_a_thing(play, old) or is_everyday(play, old.word)
    # A word that scored could be swapped for a better one, so only a known remark may be.
    if (is_a_noun or last.points) and not is_remark:
        return []
    before = play.before_last_word()
    new = read_for(before, text)
    if new.kind is not Kind.WORD or new.word == old.word or is_talk(before, new):
        return []
    follows = play.would_count(new.word)
    if not before.would_count(new.word) or (follows and play.is_on_turn(seat)):
        return []
    # No list holds every remark, so a noun may replace a word that is no noun, but for its typo.
    is_better = names_a_thing(play, new) and not (follows or is_close(old.word, new.word))
    if not (is_remark or is_better):
        return []
    return before.say_in_place_of(last, new.word, new.typed)


def corrected_word(play: Play, seat: int, reading: Reading) -> str:
    """The word of this seat's own that the message is meant to correct. That word stands."""
    word = reading.word
    if reading.kind is not Kind.WORD or (play.would_count(word) and not reading.starred):
        return ""
    is_meant = reading.tone is Tone.MEANT
    own, is_on_turn = play.last_word_of(seat), play.is_on_turn(seat)
    if not own or (word == own and not reading.starred) or (is_on_turn and is_meant):
        return ""
    if is_on_turn and not reading.starred:
        # It could just as well be their next move, so only a typo is taken to be corrected.
        is_typo = not is_known(play, own) and is_known(play, word)
        return own if is_typo and is_close(own, word) else ""
    if is_close(own, word):
        return own
    if own != play.chain.last or not (play.before and play.before.word) or is_talk(play, reading):
        return ""
    before, demand, _ = play.before
    return own if Lead(LeadKind.CHANGED, before, demand).allows(play, word) else ""
