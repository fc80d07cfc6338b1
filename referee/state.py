"""Where a game stands. Only `apply` changes it, and that judges nothing.

So no later rule or dictionary can rewrite a stored game.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from referee import events, word_tiers
from referee.chain import Chain, Fault
from referee.checkpoint import Checkpoint, Run, WordArchive
from referee.demands import Demand
from referee.dictionary import Vocabulary, word_list
from referee.events import Accepted, Ended, Event, Slipped, Voted
from referee.languages import LANGUAGES
from referee.languages.language import Starts
from referee.options import Options
from referee.unused_words import UnusedWords, WordGroup

VOTE_SECONDS = 20
MAX_UNKNOWN_WORDS = 3


class Before(NamedTuple):
    """How things stood when the last word was played."""

    word: str
    demand: Demand
    round: int


class State:
    """All that is known of one game: its seats, its words, and whose turn it is."""

    # Most games never change these, and an open game's memory counts.
    awaited: tuple[int, ...] = ()
    latecomers: tuple[int, ...] = ()
    leavers: tuple[int, ...] = ()
    removals: tuple[events.Left, ...] = ()
    """The times that a moderator with a seat took an opponent out."""
    stop_votes: tuple[int, ...] = ()
    hints: tuple[int, ...] = ()
    """The seat of each hint taken. An endless chain keeps only those for its next word."""
    withdrawn: tuple[str, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()
    """How the latest words that were put to a vote had been typed."""
    sets_records = True
    # These describe the runs of an endless chain. See `Run` and `Checkpoint`.
    run = highest_run = to_beat = best = last_seat = saves = saves_spent = imported = 0
    archive: WordArchive | None = None

    def __init__(self, options: Options, vocabulary: Vocabulary | None = None) -> None:
        self.options = options
        self.language = LANGUAGES[options.language]
        self.vocabulary = vocabulary or Vocabulary(language=options.language)
        self.people = 0
        """How many were there at the start."""
        self.seed = 0
        self.lives: dict[int, int] = {}
        """The seats still playing, in order."""
        self.exits: list[int] = []
        """The other seats, in the order that they went out or left."""
        self.points: Counter[int] = Counter()
        self.chain = Chain(self.language)
        self.moves: list[Accepted | Slipped] = []
        self.position = 1
        self.ended: Ended | None = None
        self.round = 0
        self.turn = 0
        self.seat = 0
        """The seat on turn, or 0 where people do not take turns."""
        self.demand = Demand()
        self.before: Before | None = None
        """This is None unless the last move was a legal word."""
        self.unknown_words: list[str] = []
        self.votes: list[Voted] = []
        self.reminded = self.hinted = False
        self.unused_words = UnusedWords()
        # For computers, which must not look back through a long game at each move.
        self.streaks: Counter[int] = Counter()
        self.openings: Counter[str] = Counter()

    @property
    def started(self) -> bool:
        return self.people > 0

    @property
    def anyone_may_play(self) -> bool:
        """Whether the game is under way with nobody in particular on turn."""
        return self.people > 0 and not self.seat

    @property
    def seats(self) -> range:
        """People sit first, then computers, then latecomers."""
        return range(1, self.people + self.options.computers + len(self.latecomers) + 1)

    @property
    def starts(self) -> Starts:
        return self.demand.starts(self.chain)

    @property
    def shown_starts(self) -> Starts:
        """The starts as players are told them."""
        link, starts = self.language.links.get(self.demand.link), self.starts
        return link.shown(self.chain.last) if link and starts[0] else starts

    @property
    def link(self) -> str:
        """The usual start of the next word, which is empty if any word may follow."""
        return self.starts[0]

    @property
    def seconds(self) -> int:
        """The whole time allowed for this turn, or 0 with no clock."""
        seconds = self.demand.seconds
        return seconds + VOTE_SECONDS if seconds and self.unknown_words else seconds

    @property
    def is_timed(self) -> bool:
        """Whether a clock runs on this turn."""
        return bool(self.demand.seconds) and not self.is_computer(self.seat)

    @property
    def checkpoint(self) -> Checkpoint:
        chain = self.chain
        run = Run(
            self.run,
            chain.length,
            chain.last,
            self.last_seat,
            self.demand,
            self.to_beat,
            saves=self.saves,
            saves_spent=self.saves_spent,
            imported=self.imported,
        )
        return Checkpoint(self.seed, self.best, run, self.highest_run)

    @property
    def next_run(self) -> int:
        return max(self.run, self.highest_run) + 1

    def resume(self, checkpoint: Checkpoint) -> None:
        self.seed, self.best = checkpoint.seed, checkpoint.best
        self.highest_run = checkpoint.highest_run
        self.people = self.turn = int(bool(self.seed))
        self.enter(checkpoint.run)

    def enter(self, run: Run) -> None:
        """Make this the run that the next word adds to."""
        self.run, self.last_seat, self.to_beat = run.number, run.seat, run.to_beat
        self.imported = run.imported
        # A hint was for a word of another run, so it cannot be shown again for free.
        self.hints = ()
        self.saves, self.saves_spent = run.saves, run.saves_spent
        archived = partial(self.archive.position_of, self.run) if self.archive else None
        self.chain = Chain(self.language, archived)
        self.chain.repeats = self.options.repeats
        self.chain.last, self.chain.length, self.position = run.last, run.length, run.length + 1
        self.demand, self.before, self.moves = run.demand, None, []
        self.unused_words = UnusedWords()

    def is_computer(self, seat: int) -> bool:
        return self.people < seat <= self.people + self.options.computers

    def check(self, word: str) -> Fault | None:
        return self.demand.check(self.chain, word)

    def is_playable(self, word: str) -> bool:
        return not self.check(word) and not self.vocabulary.refuses(word)

    def is_real(self, word: str) -> bool:
        """Whether the word is in the dictionary or, if there is a theme, on it."""
        if self.options.theme == "none":
            return self.vocabulary.knows(word)
        names = word_tiers.accepted(self.options)
        return word in self.vocabulary.allowed or any(word in word_list(name) for name in names)

    def is_unknown(self, word: str) -> bool:
        is_checked = self.options.checks_words or word in self.withdrawn
        return (is_checked or not self.language.spelling(word)) and not self.is_real(word)

    def is_dead_opening(self, word: str) -> bool:
        """Whether this is the first word, and would win at once because no word can follow it."""
        if self.chain.length or self.options.theme != "none":  # A theme relaxes its dead ends.
            return False
        link = self.demand.link
        is_easier = link and not self.language.links[link].is_harder
        starts = self.chain.starts(1, word, link if is_easier else "")
        names = word_tiers.all_sayable(self.options)
        names += () if self.options.computers else word_tiers.familiar(self.options)
        lists = map(word_list, names)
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
        recent = ((move.word, move.typed) for move in self._last_round())
        return next((typed for key, typed in (*self.spellings, *recent) if key == word), "")

    def last_word_of(self, seat: int) -> str:
        own = (m.word for m in self._last_round() if m.seat == seat and type(m) is Accepted)
        return next(own, "")

    def people_playing(self) -> list[int]:
        return [seat for seat in self.lives if not self.is_computer(seat)]

    def voters(self) -> list[int]:
        people = self.people_playing()
        return [seat for seat in people if seat != self.seat] or people

    def votes_missing(self, word: str, also: int = 0) -> int:
        voters = self.voters()
        ayes = sum(seat == also or Voted(seat, word) in self.votes for seat in voters)
        return len(voters) // 2 + 1 - ayes

    def is_turned_down(self, word: str) -> bool:
        """Whether so many are against an unknown word that the rest cannot allow it."""
        voters = self.voters()
        noes = sum(Voted(seat, word, allows=False) in self.votes for seat in voters)
        return 2 * noes >= len(voters)

    def places(self) -> dict[int, int]:
        """Each seat's finishing place, best first. Those still playing are ranked by points."""
        scores = sorted((self.points[seat] for seat in self.lives), reverse=True)
        ranked = sorted(self.lives, key=lambda seat: -self.points[seat])
        places = {seat: scores.index(self.points[seat]) + 1 for seat in ranked}
        outlasted = enumerate(reversed(self.exits), len(self.lives) + 1)
        return places | {seat: place for place, seat in outlasted}

    def apply(self, event: Event) -> None:
        match event:
            case Accepted():
                if event.replaces:
                    self._drop(event.replaces)
                else:
                    self.before = Before(self.chain.last, self.demand, self.round)
                self.moves.append(event)
                self.chain.add(event.word, event.position)
                self.position, self.stop_votes = event.position + 1, ()
                self._tally(event, 1)
            case events.TurnOpened():
                self.turn += 1
                is_again = event.withdrawn or event.after_pardon or event.replaced
                self.round += not is_again and not 0 < self.seat < event.seat
                self.seat, self.demand = event.seat, event.demand
                self.unknown_words = [event.withdrawn] if event.withdrawn else []
                self.votes = []
                self.reminded = self.hinted = False
            case events.Started():
                self.people, self.seed, self.awaited = event.people, event.seed, ()
                self.lives = dict.fromkeys(self.seats, self.options.lives)
            case Slipped():
                self.moves.append(event)
                self.position = event.position + bool(event.word)
                self.before, self.stop_votes = None, ()
                del self.streaks[event.seat]
            case events.UnknownWord():
                self.unknown_words.append(event.word)
                self._note_spelling(event.word, event.typed)
                self.reminded = False
            case Voted():
                own = (event.seat, event.word)
                self.votes = [
                    *(vote for vote in self.votes if (vote.seat, vote.word) != own),
                    event,
                ]
            case events.Reminded() | events.Returned():
                self.reminded = isinstance(event, events.Reminded)
            case Ended():
                self.ended = event
            case events.RollCall():
                self.awaited = event.seats
            case events.Left():
                self.leavers += (event.seat,)
                if event.removed_by:
                    self.removals += (event,)
            case events.Joined():
                self.latecomers += (event.seat,)
                self.lives[event.seat], self.points[event.seat] = event.lives, event.points
            case events.Withdrawn():
                self._withdraw()
            case events.Hinted():
                self.hints += (event.seat,)
                self.hinted = True
            case events.VotedToStop():
                self.stop_votes = (*(() if event.is_first else self.stop_votes), event.seat)

    def _tally(self, move: Accepted, sign: int) -> None:
        if move.points:
            self.points[move.seat] += sign * move.points
        if self.options.computers:
            self.streaks[move.seat] += sign
            self.openings[move.word[: self.options.overlap]] += sign

    def _last_round(self) -> Iterator[Accepted | Slipped]:
        """The latest moves, newest first: one for each seat, or all where there are no turns."""
        return reversed(self.moves[-len(self.seats) :] if self.seat else self.moves)

    def _drop(self, word: str) -> None:
        """Make room for a word in the place of the last. A checkpoint may have come between."""
        if self.moves and isinstance(move := self.moves.pop(), Accepted):
            self._tally(move, -1)
            self._note_spelling(move.word, move.typed)
        self.chain.positions.pop(word, None)
        self.chain.length -= 1
        self.unused_words = UnusedWords()

    def _withdraw(self) -> None:
        move = self.moves.pop()
        assert self.before and isinstance(move, Accepted)
        self.chain.take_back(self.before.word)
        self.round = self.before.round
        self.position, self.before, self.unused_words = move.position, None, UnusedWords()
        self.withdrawn += (move.word,)
        self._note_spelling(move.word, move.typed)
        self._tally(move, -1)

    def _note_spelling(self, word: str, typed: str) -> None:
        if typed:
            self.spellings = ((word, typed), *self.spellings[:MAX_UNKNOWN_WORDS])
