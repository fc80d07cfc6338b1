"""The stand-in's gateway."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.wire.payloads import ALL_BUT_ADMINISTRATOR, BOT, GUILD, WELCOME, channel, member, user

MESSAGE_CONTENT = 1 << 15


async def serve(shards, request):
    socket = web.WebSocketResponse(max_msg_size=0)
    await socket.prepare(request)
    shards[0].sockets += 1
    with suppress(ConnectionError):
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": identify}:
                    await shards[identify.get("shard", [0])[0]].identify(socket, identify)
                case {"op": 8, "d": asked}:
                    shard = next(
                        each for each in shards if int(asked["guild_id"]) in each.guild_ids
                    )
                    shard.queries.append(asyncio.create_task(shard.send_members(asked)))
                case {"op": 6, "d": {"seq": seen, "session_id": shard}}:
                    await shards[int(shard)].resume(socket, seen)
    shards[0].sockets -= 1
    for shard in shards:
        shard.ready &= shard.socket is not socket
    return socket


class Gateway:
    """One shard with its servers, and the session that it can resume."""

    def __init__(self, number, shards, channels, describe, servers=1):
        self.shard = [number, shards]
        self.guild_id = GUILD + ((number - (GUILD >> 22)) % shards << 22)
        self.guild_ids = range(self.guild_id, self.guild_id + servers)
        self.channels = channels
        self.describe = describe
        self.url = ""
        self.ready = False
        self.identifies = []
        self.queries, self.members_take = [], 0
        """The requests for members, and how many seconds each takes."""
        self.close_code = None
        self.may_read_messages = lambda: True
        self.before_guild = lambda: asyncio.sleep(0)
        self.resumable = asyncio.Event()
        self.resumable.set()
        self.socket, self.sockets = None, 0
        self._sequence = 0
        self._replay = deque(maxlen=1000)

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self._sequence, "d": data})
        self._replay.append((self._sequence, frame))
        if self.ready:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)

    async def drop(self, *, resumable):
        self.ready = False
        await self.socket.send_json({"op": 9, "d": resumable})

    async def identify(self, socket, identify):
        is_forbidden = identify["intents"] & MESSAGE_CONTENT and not self.may_read_messages()
        if self.close_code or is_forbidden:
            await socket.close(code=self.close_code or 4014)
            return
        self.identifies.append(identify)
        self.socket, self.ready = socket, True
        session = {"session_id": str(self.shard[0]), "resume_gateway_url": self.url}
        guilds = [{"id": str(id), "unavailable": True} for id in self.guild_ids if self.channels]
        ready = {"user": user(BOT), "guilds": guilds, "shard": self.shard}
        await self.dispatch("READY", ready | session)
        if guilds:
            await self.before_guild()
            await self.send_guild()

    async def send_guild(self):
        places = {str(guild_id): [] for guild_id in self.guild_ids}
        for place in map(self.describe, self.channels):
            places[place["guild_id"]].append(place)
        for number, guild_id in enumerate(self.guild_ids):
            welcome = WELCOME + self.shard[0] - number * self.shard[1]
            await self._send_one(guild_id, places[str(guild_id)], welcome)

    async def _send_one(self, guild_id, places, welcome):
        ids, places = {"id": str(guild_id)}, [*places, channel(welcome, guild_id)]
        contents = {
            "roles": [ids | {"name": "@everyone", "permissions": ALL_BUT_ADMINISTRATOR}],
            "members": [member(BOT)],
            "system_channel_id": str(welcome),
            "channels": [place for place in places if place["type"] == 0],
            "threads": [place for place in places if place["type"] != 0],
        }
        await self.dispatch("GUILD_CREATE", ids | {"unavailable": False, **contents})

    async def send_members(self, asked):
        await asyncio.sleep(self.members_take)
        found = {"members": [member(int(user_id)) for user_id in asked["user_ids"]]}
        chunk = {"guild_id": str(asked["guild_id"]), "chunk_index": 0, "chunk_count": 1}
        await self.dispatch("GUILD_MEMBERS_CHUNK", chunk | found | {"nonce": asked["nonce"]})

    async def resume(self, socket, seen):
        await self.resumable.wait()
        for number, frame in list(self._replay):
            if number > seen:
                await socket.send_str(frame)
        self.socket, self.ready = socket, True
        await self.dispatch("RESUMED", {})
