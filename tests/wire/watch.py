"""Shorthand for watching the stand-in's channels."""

import asyncio
import time

from bot.store import open_store
from tests.wire.host import until
from tests.wire.payloads import FIRST_CHANNEL as HERE

ANN, BEN = PEOPLE = (101, 102)


def hears(discord, text, channel=HERE):
    return until(lambda: any(text in said for said in discord.said(channel)))


async def says(wordchain, text):
    """Ask until the answer has this text, and give the exit status."""
    deadline = time.monotonic() + 30
    while text not in (answer := await wordchain("health"))[1]:
        assert time.monotonic() < deadline, answer
        await asyncio.sleep(0.3)
    return answer[0]


def times_said(discord, text, channel=HERE):
    return sum(text in said for said in discord.said(channel))


def stored_words(host):
    with open_store(host.database) as store:
        ids = store.db.execute("SELECT id FROM games").fetchall()
        records = [store.games.load(game_id) for (game_id,) in ids]
    return {record.channel_id: list(record.play.chain.positions) for record in records}
