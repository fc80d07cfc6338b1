"""A table with a channel, a disk and a driver made of lists: no event loop, and seeded faults."""

import copy
from dataclasses import replace

from bot.table import lobby
from bot.table.inputs import Message, Source
from bot.table.outgoing import MessageKind, Problem, Task
from bot.table.record import Bookmark, Record
from bot.table.states import Delivery
from bot.table.table import Table
from referee.game import Game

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
        self.steps, self.stored = [], (Bookmark(card_is_final=True), None, None)
        self.game_id = self.new_id()
        self.request = None
        self.table = Table(self.load(), self.now)
        self.begin()

    def begin(self):
        self.commit(lobby.start(self.record, list(self.people), self.new_id(), self.now))
        self.settle()

    @property
    def record(self):
        return self.table.record

    @property
    def game(self):
        return self.table.game

    def happens(self, weight=1):
        return self.rng.random() < self.risk * weight

    def new_id(self):
        self.now += 0.002
        self.last_id = max(self.last_id + 1, int((self.now - EPOCH) * 1000) << 22)
        return self.last_id

    # The disk

    def load(self):
        mark, ending_id, recap_id = self.stored
        game = Game(self.options)
        record = Record(self.game_id, 1, 1, 1, game, list(self.people), self.now, 1)
        record.bookmark, record.ending_id, record.recap_id = replace(mark), ending_id, recap_id
        for step in self.steps:
            record.apply(copy.deepcopy(step))
        return record

    def save_bookmark(self):
        self.stored = replace(self.record.bookmark), self.record.ending_id, self.record.recap_id

    def commit(self, step):
        self.steps.append(copy.deepcopy(step))
        self.table.saved(step)

    def crash(self):
        if self.request and self.request[0] is Task.SAY and self.rng.random() < 0.5:
            self.post(*self.request[1:])
        self.request, self.gateway, self.nonces = None, [], {}
        self.table = Table(self.load(), self.now, restored=True)
        self.table.inbox.present(self.channel[-1].id if self.rng.random() < 0.7 else None)

    # The channel

    def add(self, message):
        self.channel.append(message)
        self.gateway += [message] * (0 if self.happens(0.3) else 2 if self.happens() else 1)
        return message.id

    def say(self, person, text):
        return self.add(Message(self.new_id(), Source.LIVE, person, text))

    def post(self, draft, nonce):
        if draft.kind is MessageKind.REACTION:
            self.reacted[draft.updates[0].message_id] = draft.updates[0].item
            return 0
        if nonce not in self.nonces:
            self.nonces[nonce] = self.add(Message(self.new_id(), Source.LIVE, kind=draft.kind))
            self.told.append((self.nonces[nonce], draft))
        return self.nonces[nonce]

    # The driver

    def pump(self):
        table = self.table
        while step := table.next_step(self.now):
            if self.happens(5 if table.is_stalled else 0.5):
                table.unsaved(self.now, None)
                return
            self.commit(step)

    def start_request(self):
        table, due = self.table, self.table.due(self.now)
        if not due or due[0] is Task.CLOSE:
            return False
        if due[0] is Task.READ:
            after = table.begin_read()[1]
            self.request = Task.READ, [m for m in self.channel if m.id > after][:5]
        elif due[0] is Task.SAY:
            draft = table.compose(most=self.rng.choice([None, None, 2]))
            if table.begin_send(draft, self.now):
                if self.happens(0.5):
                    table.not_sent(Delivery.SENDING)
                    table.unsaved(self.now, None)
                    return True
                self.save_bookmark()
            self.request = Task.SAY, draft, table.outbox.nonce
        else:
            self.request = due[:1]
        return True

    def finish_request(self):
        table, (task, *details), self.request = self.table, self.request, None
        if task is Task.SAY and self.happens(0.3) and details[1] not in self.nonces:
            if details[0].kind is not MessageKind.REACTION:
                table.refused(details[0], Problem.FILTERED, self.now)
            else:
                table.outbox.use_words(details[0].updates[0].message_id)
                table.outbox.failed()
        elif self.happens():
            if task is Task.SAY and self.rng.random() < 0.5:
                self.post(*details)
            table.failed(task, self.now)
        elif task is Task.SAY:
            table.sent(self.post(*details), self.now)
        elif task is Task.READ:
            table.done(task)
            table.read(
                [m._replace(source=Source.FOUND) for m in details[0]], is_last=len(details[0]) < 5
            )
        else:
            table.show_card(table.card_state)

    def tick(self):
        """One thing happens, if anything is waiting to."""
        choices = ["deliver"] * bool(self.gateway) + ["finish"] * bool(self.request)
        if not self.request and self.start_request():
            pass
        elif not choices:
            return False
        elif self.rng.choice(choices) == "deliver":
            late = self.happens()
            self.table.inbox.put(self.gateway.pop(self.rng.randrange(len(self.gateway)) * late))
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
