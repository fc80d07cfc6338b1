"""A table with a channel, a disk and a driver made of lists: no event loop, and seeded faults."""

import copy
from dataclasses import replace

from bot.channel.engine.bans import Bans
from bot.channel.engine.bookmark import Bookmark
from bot.channel.engine.inputs import (
    CardShown,
    HistoryPage,
    Message,
    NotStored,
    Present,
    Sent,
    Setback,
    Source,
)
from bot.channel.engine.outgoing import MessageKind, Task
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.engine.table import ChainTable
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.table import GameTable
from referee.endless.endless import Endless
from referee.endless.runs import Checkpoint
from referee.game.game import GamePlay
from referee.options import ChainOptions
from referee.play.events import Accepted
from referee.words.dictionary import Vocabulary

EPOCH = 1_420_070_400


class World:
    def __init__(self, options, people, rng):
        self.options, self.people, self.rng = options, people, rng
        self.now, self.last_id = EPOCH + 1000.0, 0
        self.risk = 0.0
        self.channel, self.gateway = [], []
        self.told = []
        """Each draft that reached the channel, with its message's id."""
        self.nonces, self.reacted = {}, {}
        self.steps, self.stored = [], Bookmark(card_is_final=True, posted={MessageKind.CARD: 1})
        self.game_id = self.new_id()
        self.vocabulary, self.bans = Vocabulary(), Bans()
        self.words = {}
        self.played = []
        """The id of each /play whose word was shown."""
        self.request, self.is_locked = None, False
        self.is_chain = isinstance(options, ChainOptions)
        self.table_type = ChainTable if self.is_chain else GameTable
        self.table = self.table_type(self.load(), self.now)
        self.begin()

    def begin(self):
        self.commit(self.table.first_step(self.new_id(), self.now))
        self.settle()

    @property
    def game(self):
        return self.record.play

    def tell(self, event):
        self.table.receive(event, self.now)

    def happens(self, weight=1):
        return self.rng.random() < self.risk * weight

    def new_id(self):
        self.now += 0.002
        self.last_id = max(self.last_id + 1, int((self.now - EPOCH) * 1000) << 22)
        return self.last_id

    # The disk

    def load(self):
        places = (self.game_id, 1, 1, 1)
        rest = (self.people, self.now, copy.deepcopy(self.stored), self.bans)
        if self.is_chain:
            endless = Endless(self.options, self.vocabulary)
            endless.resume(Checkpoint(), self)
            record = self.record = ChainRecord(*places, endless, *rest, lookups=self)
        else:
            record = self.record = GameRecord(
                *places, GamePlay(self.options, self.vocabulary), *rest
            )
        for step in self.steps:
            record.apply(copy.deepcopy(step))
        return record

    def position_of(self, run, word):
        return self.words.get((run, word))

    def words_of(self, guild_id, user_id):
        return 100

    def used_today(self, *who):
        return 0

    def save_bookmark(self):
        self.stored = copy.deepcopy(replace(self.record.bookmark, untold=[]))

    def commit(self, step):
        self.steps.append(copy.deepcopy(step))
        if self.is_chain and step.events and type(word := step.events[0]) is Accepted:
            self.words.pop((self.game.run.number, word.replaces), None)
            self.words[self.game.run.number, word.word] = word.position
        self.table.apply(step)

    def crash(self):
        if self.request and self.request.task is Task.SAY and self.rng.random() < 0.5:
            self.post(self.request)
        self.request, self.gateway, self.nonces = None, [], {}
        self.table = self.table_type(self.load(), self.now, restored=True)
        self.tell(Present(self.channel[-1].id if self.rng.random() < 0.7 else None))

    # The channel

    def add(self, message):
        self.channel.append(message)
        self.gateway += [message] * (0 if self.happens(0.3) else 2 if self.happens() else 1)
        return message.id

    def say(self, person, text):
        return self.add(Message(self.new_id(), Source.LIVE, person, text))

    def play(self, person, text):
        """As the driver does for /play. This gives the id, whether or not the word is refused."""
        self.pump()
        word = Message(self.new_id(), Source.COMMAND, person, text)
        if self.table.status(self.now).is_catching_up:
            return word.id
        self.tell(word)
        if step := self.table.next_step(self.now):
            if self.happens():
                self.tell(NotStored(None, is_answered=True))
                return word.id
            self.commit(step)
        self.played.append(word.id)
        return word.id

    def change(self, message_id, text=None):
        """Edit a message or, with no text, delete it."""
        for old in [message for message in self.channel if message.id == message_id]:
            new = old._replace(text=text, edited=True)
            self.channel[self.channel.index(old) : self.channel.index(old) + 1] = [new] * bool(text)
            edit, deletion = new._replace(source=Source.EDIT), Message(old.id, Source.DELETION)
            self.gateway.append(edit if text else deletion)

    def post(self, request):
        draft, nonce = request.draft, request.nonce
        if draft.kind is MessageKind.REACTION:
            self.reacted[draft.updates[0].message_id] = draft.updates[0].item
            return 0
        if nonce not in self.nonces:
            self.nonces[nonce] = self.add(Message(self.new_id(), Source.LIVE, kind=draft.kind))
            self.told.append((self.nonces[nonce], draft))
        return self.nonces[nonce]

    # The driver

    def pump(self):
        while step := self.table.next_step(self.now):
            self.is_locked = self.happens(5 if self.is_locked else 0.5)
            if self.is_locked:
                self.tell(NotStored(None))
                return
            self.commit(step)

    def start_request(self):
        if not (request := self.table.next_request(self.now)):
            return False
        if len(request.draft.updates) > 3 and self.rng.random() < 0.3:
            self.tell(Setback.TOO_LONG)
        elif request.save_first and self.happens(0.5):
            self.tell(Setback.NOT_SENT)
            self.tell(NotStored(None))
        else:
            if request.save_first:
                self.save_bookmark()
            self.request = request
            self.page = [m for m in self.channel if m.id > request.after][:5]
        return True

    def finish_request(self):
        request, self.request = self.request, None
        is_say = request.task is Task.SAY
        if is_say and self.happens(0.3) and request.nonce not in self.nonces:
            is_reaction = request.draft.kind is MessageKind.REACTION
            self.tell(Setback.NO_REACTION if is_reaction else Setback.FILTERED)
        elif self.happens():
            if is_say and self.rng.random() < 0.5:
                self.post(request)
            self.tell(Setback.FAILED)
        elif is_say:
            self.tell(Sent(self.post(request)))
        elif request.task is Task.READ:
            page = [message._replace(source=Source.HISTORY) for message in self.page]
            self.tell(HistoryPage(page, is_last=len(page) < 5))
        else:
            self.tell(CardShown(self.record.card_state))

    def tick(self):
        """One thing happens, if anything is waiting to."""
        choices = ["deliver"] * bool(self.gateway) + ["finish"] * bool(self.request)
        if not self.request and self.start_request():
            pass
        elif not choices:
            return False
        elif self.rng.choice(choices) == "deliver":
            late = self.happens()
            self.tell(self.gateway.pop(self.rng.randrange(len(self.gateway)) * late))
        else:
            self.finish_request()
        self.pump()
        if self.happens(2):
            self.save_bookmark()
        return True

    def settle(self):
        self.pump()
        while self.tick():
            pass

    def wait(self, seconds):
        until = self.now + seconds
        self.settle()
        while self.now < until:
            self.now = min(max(self.table.wake_at(self.now), self.now + 0.01), until)
            self.settle()
