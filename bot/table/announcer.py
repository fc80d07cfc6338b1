"""Decides what a channel hears next.

Messages are put together when they can be sent. So in a slow channel words merge, an old prompt
or hint is never posted, and a mistake or an ending is never dropped.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.render import endings, turns
from bot.render.posts import MAX_CONTENT, Line, Post
from bot.table.clock import now
from referee.events import (
    Accepted,
    Ended,
    Event,
    Left,
    Queried,
    Reminded,
    Slipped,
    Started,
    TurnOpened,
)

if TYPE_CHECKING:
    from bot.table import Table


class Announcement(NamedTuple):
    post: Post
    prompt: int = 0
    """Which of the table's prompts it carries, if any."""
    is_ending: bool = False


class Announcer:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._record = table.record
        self._game = table.game
        self.prompts = 0
        self._prompt_due = False
        self._ending_due = False
        self._lines: list[Line] = []
        self._words: list[Accepted] = []
        self._asides: list[Post] = []

    def report(self, events: Sequence[Event]) -> None:
        record = self._record
        for event in events:
            match event:
                case Accepted():
                    self._words.append(event)
                case TurnOpened():
                    self.prompt()
                case Started():
                    self.tell(turns.started(record))
                case Slipped():
                    self.tell(turns.slipped(record, event))
                case Left():
                    self.tell(turns.left(record, event))
                case Queried():
                    number = len(self._game.queries) - 1
                    self.aside(turns.query(record, number, self._table.clock.time_left(), now()))
                case Reminded():
                    self.aside(turns.reminder(record))
                case Ended():
                    self._ending_due = self._game.started
                    self._table.outbox.wake()

    def new_turn(self) -> None:
        self._asides.clear()

    def tell(self, *lines: Line) -> None:
        """News that must be heard, whatever happens next."""
        if self._words and not self._game.ended:
            self._lines.append(Line(turns.accepted(self._game, self._words)))
            self._words = []
        self._lines += [line for line in lines if line not in self._lines[-1:]]
        self._table.outbox.wake()

    def prompt(self, *lines: Line) -> None:
        """Say whose turn it is. The turn's clock starts afresh when that is posted."""
        if lines:
            self.tell(*lines)
        self.prompts += 1
        self._prompt_due = True
        self._table.clock.stop()
        self._table.outbox.wake()

    def aside(self, post: Post) -> None:
        """A message that is worth sending only during this turn."""
        self._asides.append(post)
        self._table.outbox.wake()

    def instead(self, excuse: Line) -> Announcement:
        """Drop what is waiting, and say only what the game needs in order to go on."""
        self._lines, self._words, self._asides = [], [], []
        self._prompt_due = self._ending_due = False
        if self._game.ended:
            return Announcement(endings.wordless(self._record), is_ending=True)
        self.prompts += 1
        return Announcement(turns.prompt(self._record, [], now()).after([excuse]), self.prompts)

    def next(self) -> Announcement | None:
        if self._ending_due:
            last = Announcement(endings.ending(self._record), is_ending=True)
        elif self._game.ended:
            return None
        elif self._prompt_due:
            last = Announcement(turns.prompt(self._record, self._words, now()), self.prompts)
        elif self._lines:
            last = Announcement(Post())
        else:
            return Announcement(self._asides.pop(0)) if self._asides else None

        if self._lines:
            post = last.post.after(self._lines)
            if len(post.content) > MAX_CONTENT:
                return Announcement(self._oldest_lines())
            last = last._replace(post=post)
        self._lines, self._words = [], []
        self._prompt_due = self._ending_due = False
        return last

    def _oldest_lines(self) -> Post:
        # The newest line stays behind, so that a verdict shares a message with its ending.
        lines = [self._lines.pop(0)]
        while len(self._lines) > 1:
            if len(Post().after([*lines, self._lines[0]]).content) > MAX_CONTENT:
                break
            lines.append(self._lines.pop(0))
        return Post().after(lines)
