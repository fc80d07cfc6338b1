"""The bot with discord.py's public API in place of one or both of its private shortcuts."""

import os
import runpy

from bot.live import private_api
from bot.live.delivery import payload_of
from bot.render.messages import Content


def listen(client, on_message):
    async def on_public_message(message):
        on_message(payload_of(message))

    client.on_message = on_public_message


async def send_text(client, channel_id, text, pings, nonce):
    channel = client.get_partial_messageable(channel_id)
    return (await channel.send(**Content(text, pings).for_send(), nonce=nonce)).id


for name in os.environ["PUBLIC"].split():
    setattr(private_api, name, globals()[name])
runpy.run_module("bot", run_name="__main__")
