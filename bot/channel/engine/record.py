"""All that is stored about one game or chain: its events, who sits where, and what was told."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from bot.channel.engine.activity import Activity
from bot.channel.engine.bans import Bans
from bot.channel.engine.bookmark import Bookmark, Posted
from bot.channel.engine.outgoing import MessageKind, Update
from bot.times import time_of
from referee.options import AnyOptions
from referee.play.base import Play
from referee.play.demands import Demand
from referee.play.events import Accepted, Event, Slipped, TurnOpened
from referee.words.dictionary import Vocabulary

# People type without looking up, so a change takes this many seconds to reach them.
LOOK_UP = 5
FEWEST_LAST_WORDS, MOST_LAST_WORDS = 4, 30
PARDON_SECONDS = 60

Users = list[int | None]


class Actor(NamedTuple):
    """Who used a command or pressed a button, with the id and the time of that."""

    user: int
    id: int
    now: float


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
    """What the channel's settings allow."""

    slow_mode: int = 0
    may_react: bool = True
    hears_words: bool = True


class Step(NamedTuple):
    """What one action changes."""

    events: Sequence[Event]
    cursor: int
    awaiting_prompt: bool
    active_at: float
    users: Users | None = None
    """Who sits where afterwards, if the seats are dealt afresh."""
    newcomers: Sequence[int | None] = ()
    """Who takes the next seats."""
    said_id: int = 0
    """If set, all earlier steps were told, and this one's message will have a higher id."""
    options: AnyOptions | None = None
    stale: tuple[Posted, ...] = ()
    """The bot's messages that the step makes untrue."""


@dataclass(eq=False)
class Record(ABC):
    """A game or a chain, with the Discord ids of its people, its channel and its messages."""

    id: int
    """The id of the interaction that opened it."""
    guild_id: int
    channel_id: int
    home_id: int | None
    """The channel of its card, or None until its own thread has been made."""
    play: Play
    users: Users
    """The person in each seat; 0 for a computer, None for one who asked to be forgotten."""
    active_at: float
    bookmark: Bookmark = field(default_factory=Bookmark)
    banned: Bans = field(default_factory=Bans)
    steps: int = 0
    cursor: int = 0
    """The history up to this id is never judged. It moves with each stored word and each turn."""
    opened_at: int = 0
    """The id at which this turn opened. Discord may yet deliver a word from behind the cursor."""
    awaiting_prompt: bool = False
    """The bot itself began this turn, so it opens only when its prompt is posted."""
    last_words: tuple[LastWord, ...] = ()
    """The latest few, and all of the last seconds. The true one comes last."""
    moved_at: int = 0
    """The Discord id at which the last word counted."""
    slip_id: int = 0
    """The message of the last mistake that could be pardoned."""
    channel: Channel = Channel()
    activity: Activity = field(default_factory=Activity)

    answers_with_reactions: ClassVar[bool] = False
    hint_takes_a_seat: ClassVar[bool] = False
    """Whether someone who has yet to play may have a hint."""
    no_hints_left: ClassVar[str]
    """The sentence that refuses a hint to someone who has used theirs."""

    def __post_init__(self) -> None:
        self._seat(self.users)

    @property
    def is_playing(self) -> bool:
        return self.play.started and not self.play.ended

    @property
    def card_id(self) -> int | None:
        return self.bookmark.posted.get(MessageKind.CARD)

    @property
    def card_state(self) -> object:
        """All that the card shows. It is True once the card will never change again."""
        return self.play.started

    @property
    def closing_messages(self) -> list[MessageKind]:
        """The messages that the channel is owed once play has ended, in their order."""
        return []

    @property
    def unheard_after(self) -> int:
        """The id after which the history may hold a word that Discord never delivered."""
        return self.cursor

    @property
    def last_word_id(self) -> int:
        return self.last_words[-1].message_id if self.last_words else 0

    @property
    @abstractmethod
    def not_on_turn(self) -> str:
        """The sentence that refuses someone who may not say the next word."""

    @abstractmethod
    def hints_left(self, user_id: int, now: float) -> int: ...

    def channel_for(self, kind: MessageKind | None) -> int:
        is_at_home = kind is MessageKind.CARD or kind is MessageKind.RESULT
        return (is_at_home and self.home_id) or self.channel_id

    def kind_with(self, action: str, channel_id: int) -> MessageKind:
        """Which of its messages has this action on its first button."""
        return MessageKind.UPDATE

    def home_with(self, options: AnyOptions) -> int | None:
        """`home_id` once the options have changed."""
        return self.home_id

    def user_in(self, seat: int, step: Step | None = None) -> int | None:
        """The person in a seat, which may be one that a step is about to give them."""
        if step and 0 < (new := seat - len(self.users)) <= len(step.newcomers):
            return step.newcomers[new - 1]
        return self.users[seat - 1] if 0 < seat <= len(self.users) else None

    def seat_of(self, user_id: int) -> int:
        """The seat of someone who is waiting to play or still playing, or else 0."""
        seat = self._seats.get(user_id, 0)
        return seat if not self.play.started or self.play.may_play(seat) else 0

    def seat_for_word(self, user_id: int) -> int:
        """Their seat or, where anyone may play, the one that their first word would give them."""
        return self._seats.get(user_id) or len(self.users) + 1

    def has_sat(self, user_id: int) -> bool:
        return user_id in self._seats

    def may_play(self, user_id: int) -> bool:
        is_in = self.play.may_play(self._seats.get(user_id, 0))
        return bool(user_id) and is_in and user_id not in self.banned

    def step_for(
        self, events: Sequence[Event], opens_at: int | None, now: float, user_id: int = 0
    ) -> Step:
        """A turn that these events begin opens at the id `opens_at`, or else at its prompt.

        If they are the first move of this user, the step also gives the user a seat.
        """
        newcomers = [user_id] if events and user_id and not self.has_sat(user_id) else ()
        if opens_at is None:
            cursor = self.cursor
            is_awaiting = self.awaiting_prompt or any(type(e) is TurnOpened for e in events)
        else:
            cursor, is_awaiting = max(self.cursor, opens_at), self.awaiting_prompt and not events
        return Step(events, cursor, is_awaiting, now if events else self.active_at, None, newcomers)

    def step_by(self, actor: Actor, events: Sequence[Event]) -> Step:
        """The step of a command or a button."""
        opens_at = actor.id if isinstance(events[-1], TurnOpened) else None
        return self.step_for(events, opens_at, actor.now)

    def apply(self, step: Step, vocabulary: Vocabulary | None = None) -> None:
        """A step that changes the language comes with the server's words in that language."""
        if step.said_id:
            self.bookmark.begin_with_step(self.steps, step.said_id)
        if step.stale:
            self.bookmark.take_back(step.stale)
        if step.options:
            self.home_id = self.home_with(step.options)
            self.play.change_options(step.options, vocabulary or self.play.vocabulary)
        self.steps += 1
        self._apply_events(step)
        self.pass_over(step.cursor)
        self.awaiting_prompt, self.active_at = step.awaiting_prompt, step.active_at
        if step.users:
            self._seat(step.users)
        for user_id in step.newcomers:
            self.users.append(user_id)
            self._seats |= {user_id: len(self.users)} if user_id else {}

    def prompted(self, message_id: int) -> None:
        """The prompt has opened a turn that the bot itself began."""
        self.bookmark.prompted(message_id)
        self.cursor = self.opened_at = max(self.cursor, message_id)
        self.awaiting_prompt = False
        if self.last_words and not self.last_word_id:
            *earlier, last = self.last_words
            self.last_words = (*earlier, last._replace(since=self.cursor))

    def pass_over(self, message_id: int) -> None:
        self.cursor = max(self.cursor, message_id)

    def wake(self, now: float) -> None:
        """Time that passed in an outage does not count as idle."""
        self.active_at = now

    def move_to(self, thread_id: int) -> None:
        self.home_id, self.channel_id = self.channel_id, thread_id or self.channel_id

    def see_channel(self, channel: Channel) -> None:
        self.channel = channel

    def follow(self, activity: Activity) -> None:
        self.activity = activity

    def forget(self, user_id: int) -> None:
        if seat := self._seats.pop(user_id, 0):
            self.users[seat - 1] = None

    def _seat(self, users: Users) -> None:
        self.users = list(users)
        self._seats = {user: seat for seat, user in enumerate(users, 1) if user}

    def _apply_events(self, step: Step) -> None:
        if not self.last_words and self.play.started:  # It was resumed from a checkpoint.
            self._note_last_word(0, 0, 0)
        sent_as = 0
        for event in step.events:
            self.play.apply(event)
            sent_as = self._note_when(event, step) or sent_as
            if event.is_announced and self.steps > self.bookmark.told:
                self.bookmark.add(self._update_for(event, step))
        if sent_as or any(event.changes_the_link for event in step.events):
            first = step.events[0]
            seat = first.seat if isinstance(first, Accepted | Slipped) else 0
            self._note_last_word(seat, sent_as, step.cursor)

    def _update_for(self, event: Event, step: Step) -> Update:
        return Update(event, self.steps, self.play.turn, step.cursor)

    def _note_when(self, event: Event, step: Step) -> int:
        """Keep the ids and times that events lack. For a typed word, this gives its message."""
        match event:
            case Accepted():
                self.moved_at = self.opened_at = step.cursor
                return 0 if step.awaiting_prompt or event.by_command else step.cursor
            case Slipped() if self.play.undo and self.play.undo.slip is event:
                self.slip_id = step.cursor
            case TurnOpened():
                self.opened_at = step.cursor
        return 0

    def _note_last_word(self, seat: int, message_id: int, since: int) -> None:
        play, kept = self.play, self.last_words
        word, position = play.chain.last, play.position - 1
        if not message_id:  # The word may be one that was the last before.
            message_id = next((w.message_id for w in reversed(kept) if w.word == word), 0)
        while len(kept) >= FEWEST_LAST_WORDS and (
            time_of(since) - time_of(kept[1].since) > LOOK_UP or len(kept) > MOST_LAST_WORDS
        ):
            kept = kept[1:]
        self.last_words = (*kept, LastWord(word, play.demand, position, seat, message_id, since))
