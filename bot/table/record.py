"""All that is stored about one game: its events, who sits where, and what was told."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.table.bans import Bans
from bot.table.history import History
from bot.table.inputs import time_of
from bot.table.outgoing import MessageKind, Update
from bot.table.states import Phase, transition
from referee.demands import Demand
from referee.events import (
    Accepted,
    Event,
    Hinted,
    OptionsChanged,
    Pardoned,
    RecordCleared,
    Reminded,
    Restored,
    Returned,
    SavesChanged,
    Slipped,
    Started,
    TurnOpened,
    UnknownWord,
    Voted,
    VotedToStop,
    Withdrawn,
)
from referee.game import Game
from referee.options import Options

# The answer to the command or button tells these, if anything does.
_NOT_ANNOUNCED = (Voted, Hinted, VotedToStop, RecordCleared, Returned, SavesChanged)
_MOVES = (Accepted, Slipped)
_NEW_ENDS = (*_MOVES, Started, Withdrawn, Restored, Pardoned, OptionsChanged)


# People type without looking up, so a change takes this many seconds to reach them.
LOOK_UP = 5
FEWEST_WORDS_FOR_A_RECAP = 4
FEWEST_LAST_WORDS, MOST_LAST_WORDS = 4, 30


class LastWord(NamedTuple):
    """How the end of the chain stood after a move, a mistake or an undoing."""

    word: str
    demand: Demand
    position: int
    seat: int
    """Who moved, or 0 if nobody did."""
    message_id: int
    """The message that holds the word, or 0 if no person's message does."""
    since: int
    """The Discord id from which the channel showed this."""


class Channel(NamedTuple):
    """What the channel's settings allow. The driver keeps this up to date."""

    slow_mode: int = 0
    may_react: bool = True
    hears_words: bool = True


class Posted(NamedTuple):
    """Where one of the bot's messages is."""

    channel_id: int
    message_id: int


class Step(NamedTuple):
    """What one action changes."""

    events: Sequence[Event]
    cursor: int
    awaiting_prompt: bool
    active_at: float
    users: list[int | None] | None = None
    """Who sits where afterwards, if that changes."""
    said_id: int = 0
    """If set, all earlier steps were told, and this one's message will have a higher id."""
    options: Options | None = None
    stale: tuple[Posted, ...] = ()
    """The bot's messages that the step makes untrue."""


@dataclass(slots=True)
class Bookmark:
    """How much of a game the channel has been told. What lies past it is still to be said."""

    told: int = 0
    """How many steps Discord has confirmed as told."""
    sending: MessageKind | None = None
    """The kind of the message that is being sent, if there is one."""
    sending_to: int = 0
    """How many steps will have been told once it arrives."""
    said_id: int = 0
    """If it has arrived, it is the bot's first message of that kind after this id."""
    prompt_id: int = 0
    seen_id: int = 0
    """Every message up to this one was heard and answered."""
    card_is_final: bool = False
    result_id: int | None = None
    stale: tuple[Posted, ...] = ()
    """The bot's messages that are still to be deleted."""


@dataclass(eq=False, slots=True)
class Record:
    """A game, with the Discord ids of its people, its channel and its messages."""

    id: int
    """The id of the interaction that opened the lobby."""
    guild_id: int
    channel_id: int
    home_id: int | None
    """The channel of the lobby, or None until the game's own thread has been made."""
    game: Game
    users: list[int | None]
    """The person in each seat; 0 for a computer, None for one who asked to be forgotten."""
    active_at: float
    card_id: int | None = None
    ending_id: int | None = None
    recap_id: int | None = None
    """These are None until the message is sent, and 0 if it cannot be."""
    bookmark: Bookmark = field(default_factory=Bookmark)
    untold: list[Update] = field(default_factory=list)
    cursor: int = 0
    """The history up to this id is never judged. It moves with each stored word and each turn."""
    opened_at: int = 0
    """The id at which this turn opened. Discord may yet deliver a word from behind the cursor."""
    awaiting_prompt: bool = False
    """The bot itself began this turn, so it opens only when its prompt is posted."""
    phase: Phase = Phase.LOBBY
    steps: int = 0
    last_words: tuple[LastWord, ...] = ()
    """The latest few, and all of the last seconds. The true one comes last."""
    moved_at: int = 0
    """The Discord id at which the last word counted."""
    unknown_ids: dict[str, int] = field(default_factory=dict)
    """The messages of the unknown words that a vote may yet accept."""
    slip_id: int = 0
    """The message of the last mistake that could be pardoned."""
    offered_at: float = 0
    """When the first of the votes to stop was cast."""
    rematch_of: int | None = None
    went_first: Sequence[int | None] = ()
    """Who began that game and those before it, the latest first."""
    earlier_wins: Mapping[int | None, int] = field(default_factory=dict)
    """For a rematch, how many of the evening's earlier games each person won. A computer is 0."""
    unrated: str = ""
    """Why the finished game changed no rating, as the store found when it counted the game."""
    names: dict[int, str] = field(default_factory=dict)
    """What its people are called, for its card. These are never stored."""
    unslowed: tuple[int, ...] = ()
    """The people who were last seen with Bypass Slowmode."""
    seen_at: dict[int, float] = field(default_factory=dict)
    """When each person last pressed something in the lobby. A restart only makes it ask again."""
    banned: Bans = field(default_factory=Bans)
    history: History | None = None
    """This is set for an endless chain."""
    channel: Channel = Channel()
    _seats: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        users, self.users = self.users, []
        self.set_users(users)

    @property
    def in_own_thread(self) -> bool:
        return self.home_id != self.channel_id

    @property
    def has_recap(self) -> bool:
        return self.game.position > FEWEST_WORDS_FOR_A_RECAP

    @property
    def last_word_id(self) -> int:
        return self.last_words[-1].message_id if self.last_words else 0

    def wins(self) -> Counter[int | None]:
        """The evening's score, with this game once it has ended."""
        wins, ended = Counter(self.earlier_wins), self.game.ended
        wins.update(winning_users(self.users, ended.winners if ended else ()))
        return wins

    def user_in(self, seat: int) -> int | None:
        return self.users[seat - 1] if 0 < seat <= len(self.users) else None

    @property
    def card_state(self) -> object:
        """All that the card shows. It is True once the card will never change again."""
        game = self.game
        return game.started or (game.ended, game.options, game.awaited, *self.users)

    def channel_for(self, kind: MessageKind | None) -> int:
        is_at_home = kind is MessageKind.CARD or kind is MessageKind.RESULT
        return (is_at_home and self.home_id) or self.channel_id

    def seat_of(self, user_id: int) -> int:
        """The seat of someone who is in the lobby or still playing, or else 0."""
        game, seat = self.game, self._seats.get(user_id, 0)
        return seat if not game.started or game.mode.may_play(game, seat) else 0

    def seat_for_word(self, user_id: int) -> int:
        """Their seat or, where anyone may play, the one that their first word would give them."""
        return self._seats.get(user_id) or len(self.users) + 1

    def has_sat(self, user_id: int) -> bool:
        return user_id in self._seats

    def may_play(self, user_id: int) -> bool:
        is_in = self.game.mode.may_play(self.game, self._seats.get(user_id, 0))
        return bool(user_id) and is_in and user_id not in self.banned

    def set_users(self, users: list[int | None]) -> None:
        # An endless chain can have very many, so only those who are new are indexed.
        kept = len(self.users) if users[: len(self.users)] == self.users else 0
        self.users, self._seats = users, self._seats if kept else {}
        self._seats |= {user: seat for seat, user in enumerate(users[kept:], kept + 1) if user}

    def note_slow_mode(self, user_id: int, is_bypassed: bool) -> None:
        if is_bypassed != (user_id in self.unslowed):
            self.unslowed = tuple({*self.unslowed} ^ {user_id})

    def home_with(self, options: Options) -> int | None:
        """`home_id` once the options have changed, as a lobby can turn its thread on or off."""
        if self.game.started or options.thread == self.game.options.thread:
            return self.home_id
        return None if options.thread else self.channel_id

    def forget(self, user_id: int) -> None:
        if seat := self._seats.pop(user_id, 0):
            self.users[seat - 1] = None
        self.names.pop(user_id, None)
        if user_id in self.earlier_wins:
            self.earlier_wins = {u: n for u, n in self.earlier_wins.items() if u != user_id}

    def step_for(
        self, events: Sequence[Event], opens_at: int | None, now: float, user_id: int = 0
    ) -> Step:
        """A turn that these events begin opens at the id `opens_at`, or else at its prompt.

        If they are the first move of this user, the step also gives the user a seat.
        """
        active_at = now if events and not isinstance(events[0], Reminded) else self.active_at
        users = [*self.users, user_id] if events and user_id and not self.has_sat(user_id) else None
        if opens_at is not None:
            is_awaiting = self.awaiting_prompt and not events
            return Step(events, max(self.cursor, opens_at), is_awaiting, active_at, users)
        new_turn = any(isinstance(event, TurnOpened) for event in events)
        return Step(events, self.cursor, self.awaiting_prompt or new_turn, active_at)

    def apply(self, step: Step) -> None:
        game, mark = self.game, self.bookmark
        if step.said_id and self.steps >= max(mark.told, mark.sending_to):
            mark.told, mark.sending_to = self.steps, self.steps + 1
            mark.sending, mark.said_id = MessageKind.UPDATE, step.said_id
            self.untold.clear()
        self.steps += 1
        if step.stale:
            self.ending_id = self.recap_id = mark.result_id = None
            mark.stale += step.stale
        if step.options:
            self.home_id = self.home_with(step.options)
            game.change_options(step.options)
        first = step.events[0] if step.events else None
        if not self.last_words and game.started:  # It was resumed from a checkpoint.
            self._note_last_word(0, 0, 0)
        sent_as = 0
        for event in step.events:
            game.apply(event)
            sent_as = self._note_when(event, step) or sent_as
            if self.steps > mark.told and not isinstance(event, _NOT_ANNOUNCED):
                lives = game.lives.get(event.seat, 0) if isinstance(event, Slipped) else 0
                self.untold.append(Update(event, self.steps, game.turn, lives, step.cursor))
        if sent_as or isinstance(first, _NEW_ENDS):
            seat = first.seat if isinstance(first, _MOVES) else 0
            self._note_last_word(seat, sent_as, step.cursor)
        if game.ended or self.phase is not Phase.PLAYING:
            under_way = Phase.PLAYING if game.started else Phase.LOBBY
            self.phase = transition(self.phase, Phase.ENDED if game.ended else under_way)
        self.cursor = max(self.cursor, step.cursor)
        self.awaiting_prompt, self.active_at = step.awaiting_prompt, step.active_at
        if step.users:
            self.set_users(step.users)

    def prompted(self, message_id: int) -> None:
        """The prompt has opened a turn that the bot itself began."""
        self.bookmark.prompt_id, self.awaiting_prompt = message_id, False
        self.cursor = self.opened_at = max(self.cursor, message_id)
        if self.last_words and not self.last_word_id:
            *earlier, last = self.last_words
            self.last_words = (*earlier, last._replace(since=self.cursor))

    def _note_when(self, event: Event, step: Step) -> int:
        """Keep the ids and times that events lack. For a typed word, this gives its message."""
        match event:
            case Accepted():
                self.moved_at = self.opened_at = step.cursor
                is_typed = not (step.awaiting_prompt or event.by_command)
                return self.unknown_ids.get(event.word, step.cursor) if is_typed else 0
            case Restored():
                # A word that is on its way was chosen for another run, whoever sent it.
                self.last_words = tuple(
                    word._replace(position=0, seat=0) for word in self.last_words
                )
            case VotedToStop(is_first=True):
                self.offered_at = step.active_at
            case Slipped() if self.game.undo and self.game.undo.slip is event:
                self.slip_id = step.cursor
            case UnknownWord():
                self.unknown_ids.setdefault(event.word, step.cursor)
            case TurnOpened():
                self.opened_at = step.cursor
                self.unknown_ids = {event.withdrawn: self.last_word_id} if event.withdrawn else {}
        return 0

    def _note_last_word(self, seat: int, message_id: int, since: int) -> None:
        game, kept = self.game, self.last_words
        word, position = game.chain.last, game.position - 1
        if not message_id:  # The word may be one that was the last before.
            message_id = next((w.message_id for w in reversed(kept) if w.word == word), 0)
        while len(kept) >= FEWEST_LAST_WORDS and (
            time_of(since) - time_of(kept[1].since) > LOOK_UP or len(kept) > MOST_LAST_WORDS
        ):
            kept = kept[1:]
        self.last_words = (*kept, LastWord(word, game.demand, position, seat, message_id, since))


def winning_users(users: Sequence[int | None], seats: Sequence[int]) -> set[int]:
    """The computers are one side, 0. Someone who was forgotten is left out."""
    winners = (users[seat - 1] if seat <= len(users) else 0 for seat in seats)
    return {user for user in winners if user is not None}
