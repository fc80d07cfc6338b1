"""Writes games straight into a database, as the bot would have."""

import sys
import time

from bot.table.record import Record
from referee.game import Game
from referee.options import Options
from tests.wire.payloads import GUILD


def commit(store, record, events, at_id):
    step = record.step_for(events, at_id, time.time())
    store.append(record, step)
    record.apply(step)


def seed_game(store, new_id, channel_id, people, words, guild_id=GUILD):
    game = Game(Options(len(people)))
    record = Record(new_id(), guild_id, channel_id, channel_id, game, list(people), time.time())
    store.games.create(record)
    commit(store, record, game.start(len(people), 0), new_id())
    for word in words:
        commit(store, record, game.say(word), new_id())
    record.bookmark.told, record.bookmark.card_is_final = record.steps, True
    store.games.save_bookmark(record)
    if game.ended:
        store.games.close(record)
    return record


def seed_chain(store, new_id, channel_id, people, words, guild_id=GUILD):
    game = store.games.new_game(guild_id, Options(0, endless=True))
    record = Record(new_id(), guild_id, channel_id, channel_id, game, list(people), time.time(), 0)
    store.games.create(record)
    commit(store, record, game.start(1, record.id), new_id())
    record.bookmark.told, record.bookmark.card_is_final = sys.maxsize, True
    for number, word in enumerate(words):
        commit(store, record, game.say(word, seat=number % len(people) + 1), new_id())
    record.bookmark.told = record.steps
    store.games.save_bookmark(record)
