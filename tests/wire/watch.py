"""Shorthand for watching the stand-in's channels."""

from bot.store import open_store
from tests.wire.host import until
from tests.wire.payloads import FIRST_CHANNEL as HERE

ANN, BEN = PEOPLE = (101, 102)


def hears(discord, text, channel=HERE):
    return until(lambda: any(text in said for said in discord.said(channel)))


def times_said(discord, text, channel=HERE):
    return sum(text in said for said in discord.said(channel))


def stored_words(host):
    with open_store(host.database) as store:
        ids = store.db.execute("SELECT id FROM games").fetchall()
        records = [store.games.load(game_id) for (game_id,) in ids]
    return {record.channel_id: list(record.game.chain.positions) for record in records}
