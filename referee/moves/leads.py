"""The words, other than the true last one, that a channel invites people to follow."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from referee.chain import Chain
from referee.play.base import Play
from referee.play.demands import Demand
from referee.words.reading import Reading

LONGEST_SYLLABLE = 5


class LeadKind(Enum):
    """Why a word looks as if it were the last one."""

    RACE = auto()  # It was the last one a moment ago.
    CHANGED = auto()  # The last word was edited to it.
    DELETION = auto()  # The words after it were deleted.
    UNCOUNTED = auto()  # It was sent since the last move, but did not count.
    ECHO = auto()  # It was someone else's mistake a moment ago, and excuses only itself.
    READING = auto()  # It is the last word, read or divided in another way.


class Lead(NamedTuple):
    """A word that someone may follow in good faith. Any word may follow an empty one."""

    kind: LeadKind
    word: str
    demand: Demand
    position: int = 0
    """For a race, its position. Later words had not been said yet, so they are no repeats."""

    def allows(self, play: Play, word: str) -> bool:
        """Whether a word would have been legal after this one."""
        if self.kind is LeadKind.ECHO:
            return word == self.word
        if word == self.word:
            return False
        chain = Chain(play.language, last=self.word)
        said_at = play.chain.position_of(word)
        is_repeat = said_at and not (self.kind is LeadKind.RACE and said_at > self.position)
        return not is_repeat and not self.demand.check(chain, word)


def leads_of(play: Play, reading: Reading, kind: LeadKind) -> list[Lead]:
    """What a reader may take for the end of a message, as `york` in `New York`."""
    language, end = play.language, reading.last or reading.word
    if language.is_word(end[-1:] if language.readings else end):
        return [Lead(kind, end, play.demand)]
    if not (end and language.readings):
        return []
    # It ends in kanji. If their sound is unknown, the next word could start with anything.
    sounds = next(filter(None, (language.readings(end[n:]) for n in range(len(end)))), [""])
    return [Lead(kind, sound, play.demand) for sound in sounds]


def other_readings(play: Play) -> list[Lead]:
    """How else the last word may be read or divided.

    In a chain no prompt says which is meant. A syllable such as the `rro` of `perro` starts no
    word, and people then take `ro` whatever the prompt says.
    """
    language, demand, last = play.language, play.demand, play.chain.last
    if not (last and (demand.or_link or not play.asked)):
        return []
    if "syllable" in (demand.link, demand.or_link):
        sizes = range(2, LONGEST_SYLLABLE + 1)
        return [Lead(LeadKind.READING, last, replace(demand, link="", overlap=n)) for n in sizes]
    ends = language.readings(language.key(play.spelling(last))) if language.readings else []
    if demand.link:
        ends = [*ends, last[-1]]  # A character that stands alone has its usual sound.
    return [Lead(LeadKind.READING, end, demand) for end in ends]


def may_follow(play: Play, text: str, starts: tuple[str, ...]) -> bool:
    """Whether a text has one of these links. Kanji are read as the longest word that opens them."""
    readings = play.language.readings
    if not readings or not text or play.language.is_word(text[0]):
        return bool(text) and text.startswith(starts)
    sounds = next(filter(None, (readings(text[:n]) for n in range(len(text), 0, -1))), [])
    # If their sound is unknown, they may have any link.
    return not sounds or any(sound.startswith(starts) for sound in sounds)
