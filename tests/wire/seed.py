"""Writes games straight into a database, as the bot would have."""

import sys
import time

from bot.channel.engine.bookmark import Bookmark
from bot.channel.engine.outgoing import MessageKind
from bot.db.days import day_of
from bot.db.seasons import Seasons
from bot.features.daily import board_of
from bot.features.endless.engine.record import ChainRecord
from bot.features.games.engine.record import GameRecord
from bot.features.home import Home, Homes
from bot.times import DAY, HOUR
from referee.endless.endless import Endless
from referee.game.game import GamePlay
from referee.options import ChainOptions, Options
from tests.wire.payloads import GUILD


def commit(store, record, events, at_id):
    step = record.step_for(events, at_id, time.time())
    store.append(record, step)
    record.apply(step)


def seed_game(store, new_id, channel_id, people, words, guild_id=GUILD, **options):
    game = GamePlay(Options(len(people), **options))
    record = GameRecord(new_id(), guild_id, channel_id, channel_id, game, people, time.time())
    store.games.create(record)
    commit(store.games, record, game.start(len(people), 0), new_id())
    for word in words:
        commit(store.games, record, game.say(game.asked[0], word), new_id())
    record.bookmark.skip_to(record.steps)
    record.bookmark.card_shown(is_final=True)
    store.save_bookmark(record)
    if game.ended:
        store.close(record)
    return record


def seed_chain(store, new_id, channel_id, people, words, guild_id=GUILD):
    chain = Endless(ChainOptions(False, saves=0), store.house_rules.vocabulary(guild_id, "en"))
    mark = Bookmark(sys.maxsize, card_is_final=True, posted={MessageKind.CARD: 0})
    places = (new_id(), guild_id, channel_id, channel_id)
    record = ChainRecord(*places, chain, people, time.time(), mark, lookups=store.chains.runs)
    store.chains.create(record)
    commit(store.chains, record, chain.start(record.id), new_id())
    for number, word in enumerate(words):
        commit(store.chains, record, chain.say(number % len(people) + 1, word), new_id())
    mark.skip_to(record.steps)
    store.save_bookmark(record)
    return record


def seed_home(store, guild_id, channel_id, morning, people=()):
    """Its post is due at this full hour. These people have finished the day before's puzzle."""
    hour, day = int(morning % DAY // HOUR), day_of(morning)
    Homes(store.db).save(Home(guild_id).moved(morning - 1, channel_id, "UTC", hour))
    for number, person in enumerate(people):
        store.db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (person,))
        Seasons(store.db).add(guild_id, person, day - 1, {board_of("en"): -10 - number}, ["day"])
