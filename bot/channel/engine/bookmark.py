"""How much a channel has been told, and what it has yet to be told."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.channel.engine.outgoing import Draft, MessageKind, Update

# A step owes the channel a message of these kinds only if it has something to tell.
_OWED_BY_STEPS = (MessageKind.UPDATE, MessageKind.STALL)


class Posted(NamedTuple):
    """Where one of the bot's messages is."""

    channel_id: int
    message_id: int


@dataclass(slots=True)
class Bookmark:
    """All but `untold` is stored. That is found again by replaying the steps past `told`."""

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
    stale: tuple[Posted, ...] = ()
    """The bot's messages that are still to be deleted."""
    posted: dict[MessageKind, int] = field(default_factory=dict)
    """The id of the card and of each closing message once it is sent, or 0 if it cannot be."""
    untold: list[Update] = field(default_factory=list)

    def add(self, update: Update) -> None:
        self.untold.append(update)

    def drop(self, items: Iterable[object]) -> None:
        """These are told in another way."""
        ids = set(map(id, items))
        self.untold = [update for update in self.untold if id(update.item) not in ids]

    def begin_send(self, draft: Draft, after_id: int = 0) -> None:
        self.said_id = max(self.said_id, after_id)
        self.sending_to = max([self.told, *(update.step for update in draft.updates)])
        if draft.kind is MessageKind.REACTION:
            # The rest of its step, such as a milestone, is still to be told.
            self.sending_to -= any(each.step == self.sending_to for each in self.untold[1:2])
        else:
            is_owed = self.sending_to > self.told or draft.kind not in _OWED_BY_STEPS
            self.sending = draft.kind if is_owed else None

    def begin_with_step(self, steps_before: int, said_id: int) -> None:
        """A word's own step has recorded that its announcement is under way."""
        if steps_before >= max(self.told, self.sending_to):
            self.told, self.sending_to, self.untold = steps_before, steps_before + 1, []
            self.sending, self.said_id = MessageKind.UPDATE, said_id

    def confirm(self, draft: Draft, message_id: int) -> None:
        """The open send arrived or, with an id of 0, is given up."""
        self.told, self.sending = max(self.told, self.sending_to), None
        del self.untold[: len(draft.updates)]
        self.saw_own(message_id)
        if draft.kind not in (*_OWED_BY_STEPS, MessageKind.REACTION):
            self.found(draft.kind, message_id)
        if draft.kind is MessageKind.CARD:
            self.card_is_final = False

    def skip_to(self, steps: int) -> None:
        """The channel has been told of this many steps, which are all that there are."""
        self.told, self.sending, self.untold = steps, None, []

    def replayed(self, steps: int) -> None:
        """A closed table is loaded as if it had told everything, however much that is."""
        self.told = min(self.told, steps)

    def found(self, kind: MessageKind, message_id: int) -> None:
        self.posted[kind] = message_id

    def saw_own(self, message_id: int) -> None:
        self.said_id = max(self.said_id, message_id)

    def change_nonce(self) -> None:
        self.said_id += 1

    def prompted(self, message_id: int) -> None:
        self.prompt_id = message_id

    def heard_up_to(self, message_id: int) -> None:
        self.seen_id = max(self.seen_id, message_id)

    def card_shown(self, *, is_final: bool) -> None:
        self.card_is_final = is_final

    def take_back(self, stale: tuple[Posted, ...]) -> None:
        """A pardon has made these messages untrue. Any ending will have to be told afresh."""
        self.posted = {kind: id for kind, id in self.posted.items() if kind is MessageKind.CARD}
        self.stale += stale

    def without(self, stale: tuple[Posted, ...]) -> "Bookmark":
        """A copy as `take_back` will leave it, to be stored before the change is made."""
        later = replace(self)
        later.take_back(stale)
        return later

    def deleted(self, message_id: int) -> None:
        self.stale = tuple(post for post in self.stale if post.message_id != message_id)
