"""What a game and an endless chain share: the words so far, and what the next one has to be."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self

from referee.chain import Chain, Fault
from referee.languages import LANGUAGES
from referee.languages.language import Starts
from referee.options import AnyOptions
from referee.play.demands import Demand
from referee.play.events import (
    Accepted,
    Cost,
    Ended,
    Ending,
    Event,
    Hinted,
    Pardoned,
    Slipped,
    Started,
    TurnOpened,
)
from referee.play.unused_words import UnusedWords, WordGroup
from referee.word_lists import word_list
from referee.words import word_tiers
from referee.words.dictionary import Vocabulary
from referee.words.own_themes import own_theme

SPELLINGS_KEPT = 4


class Before(NamedTuple):
    """The word before the last one, and the turn in which the last one was played."""

    word: str
    demand: Demand
    sides: tuple[int, ...]


class Undo(NamedTuple):
    """A mistake that can still be pardoned, and how the words stood just before it."""

    slip: Slipped
    last: str
    before: Before | None
    sides: tuple[int, ...]
    spellings: tuple[tuple[str, str], ...]


class Play(ABC):
    """The base of `GamePlay` and `Endless`, and all that a channel knows of either.

    A method that returns events only decides, and changes nothing. `apply` then changes the state,
    and judges nothing, so no later rule or dictionary can rewrite what is stored.
    """

    def __init__(self, options: AnyOptions, vocabulary: Vocabulary | None = None) -> None:
        self.options = options
        self.language = LANGUAGES[options.language]
        vocabulary = vocabulary or Vocabulary(language=options.language)
        self.vocabulary = vocabulary.under(options.theme)
        self.started = False
        self.ended: Ended | None = None
        self.seed = 0
        self.chain = Chain(self.language, theme=options.theme)
        self.moves: list[Accepted | Slipped] = []
        self.position = 1
        self.turn = 0
        """Buttons name their turn, so a number is never used again, even after a pardon."""
        self.on_turn: tuple[int, ...] = ()
        """The sides that are asked for a word."""
        self.demand = Demand()
        self.before: Before | None = None
        """This is None unless the last move was a legal word."""
        self.undo: Undo | None = None
        self.hints: tuple[int, ...] = ()
        """The seat of each hint that still counts."""
        self.spellings: tuple[tuple[str, str], ...] = ()
        """How the latest words that did not count had been typed."""
        self.unused_words = UnusedWords()

    # Who may play

    @abstractmethod
    def may_play(self, seat: int) -> bool:
        """Whether this seat is still in. Someone who has no seat is asked about as 0."""

    @abstractmethod
    def is_on_turn(self, seat: int) -> bool:
        """Whether this seat may say the next word."""

    @abstractmethod
    def has_hint(self, seat: int) -> bool:
        """Whether this seat has taken the hint for this word already, and may see it again."""

    @property
    def asked(self) -> list[int]:
        """The seats that are waited for, and that each prompt names."""
        return []

    @property
    def is_shared_turn(self) -> bool:
        """Whether several people may say the next word, so that their words can cross."""
        return len(self.asked) != 1

    def is_computer(self, seat: int) -> bool:
        return False

    # What the next word has to be

    @property
    def starts(self) -> Starts:
        return self.demand.starts(self.chain)

    @property
    def shown_starts(self) -> Starts:
        """The starts as players are told them."""
        link, starts = self.language.links.get(self.demand.link), self.starts
        shown = link.shown(self.chain.last) if link and starts[0] else starts
        return self.as_typed(shown)

    def as_typed(self, openings: Starts) -> Starts:
        """Links as the last word spells them. A restored run has only its usual spelling."""
        if not self.link:
            return openings
        last = self.chain.last
        said = (move.typed for move in reversed(self.moves) if type(move) is Accepted)
        typed = next(said, None)
        written = word_tiers.spelling(self.options, last) if typed is None else typed
        return self.language.as_typed(openings, written or last)

    @property
    def link(self) -> str:
        """The usual start of the next word, which is empty if any word may follow."""
        return self.starts[0]

    @property
    def has_used_up_theme(self) -> bool:
        """Whether a server's own theme has no entry left, so that nobody can be asked for one."""
        vocabulary = self.vocabulary
        return bool(own_theme(self.options.theme)) and all(
            self.chain.position_of(key) or vocabulary.refuses(key) for key in vocabulary.own_words
        )

    @property
    def begins_afresh(self) -> bool:
        """Whether a mistake may have left no word to follow, so that any word would count."""
        return False

    @property
    def replaceable(self) -> Accepted | None:
        """The last word, while its author could still send another in its place."""
        last = self.moves[-1] if self.before and self.options.chat else None
        if not isinstance(last, Accepted) or last.by_command or last.by_vote:
            return None
        return last

    def check(self, word: str) -> Fault | None:
        """The rule that a word breaks, leaving the dictionary aside."""
        return self.demand.check(self.chain, word)

    def fault_of(self, word: str) -> Fault | None:
        """Why a word would be a mistake."""
        return self.check(word)

    def punishes(self, word: str) -> bool:
        """Whether this illegal word costs anything, when it is plainly meant as a move."""
        return True

    def is_playable(self, word: str) -> bool:
        return not self.check(word) and not self.vocabulary.refuses(word)

    def is_real(self, word: str) -> bool:
        """Whether the word is in the dictionary or, if there is a theme, on it."""
        if self.options.theme == "none":
            return self.vocabulary.knows(word)
        names = word_tiers.accepted(self.options)
        return word in self.vocabulary.own_words or any(word in word_list(name) for name in names)

    def is_unknown(self, word: str) -> bool:
        is_checked = self.options.checks_words or not self.language.spelling(word)
        return is_checked and not self.is_real(word)

    def is_dead_opening(self, word: str) -> bool:
        """Whether this is the first word, and would win at once because no word can follow it."""
        # A theme or a topic relaxes its dead ends.
        is_checked = self.options.theme == "none" and not self.options.topic
        return is_checked and not self.chain.length and self.has_no_reply(word)

    def has_no_reply(self, word: str) -> bool:
        """Whether no word that the next player could be expected to know can follow this one."""
        link = self.demand.link
        is_easier = link and not self.language.links[link].is_harder
        starts = self.chain.starts(1, word, link if is_easier else "")
        lists = map(word_list, self._reply_lists())
        replies = (reply for each in lists for start in starts for reply in each.starting(start))
        own = (reply for reply in self.vocabulary.allowed if reply.startswith(starts))
        return all(reply == word for reply in itertools.chain(replies, own))

    def would_count(self, word: str) -> bool:
        return self.is_playable(word) and not (self.is_unknown(word) or self.is_dead_opening(word))

    def unused(self, group: WordGroup, demand: Demand) -> Iterator[str]:
        """The words of a group that could be played."""
        words = self.unused_words.matching(group, demand, self.chain, self.seed)
        return (word for word in words if not self.vocabulary.refuses(word))

    def unused_on(self, lists: word_tiers.ListNames, demand: Demand) -> Iterator[str]:
        for start in demand.starts(self.chain):
            yield from self.unused(WordGroup(lists, start), demand)

    def spelling(self, word: str) -> str:
        """How a recent word was typed, if that is not its key."""
        recent = ((move.word, move.typed) for move in self._recent_moves())
        return next((typed for key, typed in (*self.spellings, *recent) if key == word), "")

    def last_word_of(self, seat: int) -> str:
        own = (m.word for m in self._recent_moves() if m.seat == seat and type(m) is Accepted)
        return next(own, "")

    # Deciding

    def say(self, seat: int, word: str, typed: str = "", now: float = 0) -> list[Event]:
        """A seat says a word. No events mean that it is ignored."""
        if self.vocabulary.refuses(word):
            return []
        if fault := self.check(word):
            return self.slip(seat, fault, word, typed, now)
        if self.is_dead_opening(word):
            return []
        if self.is_unknown(word):
            return self._say_unknown(seat, word, typed)
        return self._accept(seat, word, typed)

    @abstractmethod
    def slip(
        self, seat: int, fault: Fault, word: str = "", typed: str = "", now: float = 0
    ) -> list[Event]:
        """A seat makes a mistake."""

    def slipped(self, seat: int, fault: Fault, word: str = "", typed: str = "") -> Slipped:
        """The facts of a mistake, were it made now."""
        first_said = self.chain.position_of(word) if fault is Fault.REPEAT else 0
        facts = (fault, word, first_said, "|".join(self.shown_starts), self.demand, typed)
        return Slipped(seat, self.position, *facts)

    def hint(self, seat: int, now: float) -> list[Event]:
        return [] if self.has_hint(seat) else [Hinted(seat, int(now))]

    def before_last_word(self) -> Self:
        """A copy of this as it stood when its last word was played."""
        earlier = copy(self)
        earlier._take_back_last_word()
        return earlier

    def say_in_place_of(self, last: Accepted, word: str, typed: str) -> list[Event]:
        """On the copy from before the last word, a legal word takes that one's place."""
        accepted, *following = self._accept(last.seat, word, typed)
        assert isinstance(accepted, Accepted)
        # Any save or milestone for this position was given the first time.
        ends = (event for event in following if isinstance(event, TurnOpened | Ended))
        end = next(ends, TurnOpened(self.on_turn, self.demand))
        end = replace(end, replaced=last.word) if isinstance(end, TurnOpened) else end
        return [replace(accepted, replaces=last.word), end]

    def pardon(self, *, by_self: bool = False) -> list[Event]:
        """Take back the last mistake, and any moves that computers have made since."""
        if not self.undo:
            return []
        slip = self.undo.slip
        again = TurnOpened(self.undo.sides, slip.demand, after_pardon=True)
        return [Pardoned(slip.seat, by_self), again]

    def after(self, events: Iterable[Event]) -> Self:
        """A copy of this as it would stand after some events."""
        later = copy(self)
        for event in events:
            later.apply(event)
        return later

    @abstractmethod
    def _accept(self, seat: int, word: str, typed: str) -> list[Event]: ...

    def _say_unknown(self, seat: int, word: str, typed: str) -> list[Event]:
        return []

    def _reply_lists(self) -> word_tiers.ListNames:
        """The words that the next player could be expected to know."""
        return word_tiers.all_sayable(self.options) + word_tiers.familiar(self.options)

    def _recent_moves(self) -> Iterator[Accepted | Slipped]:
        return reversed(self.moves)

    # Changing

    def __copy__(self) -> Self:
        """Only the words are changed in place, so all else can be shared with the copy."""
        other = object.__new__(type(self))
        other.__dict__.update(vars(self), chain=copy(self.chain), moves=self.moves.copy())
        other.unused_words = UnusedWords()
        return other

    def change_options(self, options: AnyOptions, vocabulary: Vocabulary) -> None:
        if options.language != self.options.language:  # Only a lobby can change that.
            self.language = LANGUAGES[options.language]
            self.chain = Chain(self.language)
        self.chain.change_theme(options.theme)
        self.options, self.vocabulary = options, vocabulary.under(options.theme)
        self.unused_words = UnusedWords()

    def apply(self, event: Event) -> None:
        if self.undo and self._moves_play_on(event):
            self.undo = None
        match event:
            case Accepted():
                self._add_word(event)
            case TurnOpened():
                self._open_turn(event)
            case Slipped():
                self._add_slip(event)
            case Started():
                self._start(event)
            case Pardoned():
                self._go_back(event)
            case Hinted():
                self._add_hint(event)
            case Ended():
                self.ended = event
            case _:
                self._apply_own(event)

    @abstractmethod
    def _apply_own(self, event: Event) -> None:
        """Apply an event that only this type has."""

    def _moves_play_on(self, event: Event) -> bool:
        if isinstance(event, Accepted | Slipped):
            return not self.is_computer(event.seat)
        if isinstance(event, Ended):
            return event.reason is not Ending.PLAYED_OUT
        return event.prevents_a_pardon

    def _start(self, event: Started) -> None:
        self.started, self.seed = True, event.seed

    def _open_turn(self, event: TurnOpened) -> None:
        self.turn, self.on_turn, self.demand = self.turn + 1, event.sides, event.demand

    def _add_hint(self, event: Hinted) -> None:
        self.hints += (event.seat,)

    def _add_word(self, event: Accepted) -> None:
        if not event.replaces:
            self.before = Before(self.chain.last, self.demand, self.on_turn)
        elif self.moves:
            self._drop_last_move()
        else:  # A checkpoint has come between the two words.
            self.chain.drop(event.replaces)
        self.moves.append(event)
        self.chain.add(event.word, event.position)
        self.position = event.position + 1

    def _add_slip(self, slip: Slipped) -> None:
        if slip.word and slip.cost is not Cost.NOTHING:
            self.undo = Undo(slip, self.chain.last, self.before, self.on_turn, self.spellings)
        self.moves.append(slip)
        self.position, self.before = slip.position + bool(slip.word), None

    def _go_back(self, pardon: Pardoned) -> None:
        assert self.undo
        while self._drop_last_move() is not self.undo.slip:
            pass
        slip, last, self.before, self.on_turn, self.spellings = self.undo
        self.chain.go_back_to(last)
        self.position, self.demand = slip.position, slip.demand
        self.ended = self.undo = None

    def _take_back_last_word(self) -> None:
        assert self.before
        self.position = self._drop_last_move().position
        last, self.demand, self.on_turn = self.before
        self.chain.go_back_to(last)
        self.before = None

    def _drop_last_move(self) -> Accepted | Slipped:
        if isinstance(move := self.moves.pop(), Accepted):
            self.chain.drop(move.word)
            self._note_spelling(move.word, move.typed)
            self.unused_words = UnusedWords()  # The word is free again.
        return move

    def _note_spelling(self, word: str, typed: str) -> None:
        if typed:
            self.spellings = ((word, typed), *self.spellings)[:SPELLINGS_KEPT]
