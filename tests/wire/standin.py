"""A loopback stand-in for the parts of Discord's REST API and gateway that the bot uses."""

import asyncio
import bisect
import json
import time
from collections import Counter, defaultdict, deque
from email.utils import formatdate
from functools import partial

from aiohttp import web

from tests.wire import gateway
from tests.wire.payloads import (
    ALL_BUT_ADMINISTRATOR,
    BOT,
    DISCORD_EPOCH_MS,
    FIRST_CHANNEL,
    STAMP,
    TOKEN,
    as_registered,
    channel,
    install,
    member,
    user,
)


def answer(body, status=200, headers=None):
    # discord.py wants exactly this content type, with no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class StandIn:
    def __init__(self, channels=1, shards=1, servers=1):
        """The channels are dealt to the shards, and then to so many servers on each."""
        self.channels = [FIRST_CHANNEL + number for number in range(channels)]
        self.shards = [
            gateway.Gateway(number, shards, self.channels[number::shards], self._describe, servers)
            for number in range(shards)
        ]
        self.gateway = self.shards[0]
        self.gateway.may_read_messages = lambda: self.flags
        self.flags = 1 << 19
        self.commands, self.syncs, self.sync_limited_for = [], 0, 0
        self.token, self.application_id = TOKEN, BOT
        self.installs = {"0": install("applications.commands", "bot"), "1": {}}
        """The kinds of install that the application has: 0 for servers, and 1 for people."""
        self.answered_elsewhere = False
        """Whether a second copy of the bot is quicker to answer each interaction."""
        self.answer_faults = []
        """Statuses for the next answers to interactions."""
        self.logins = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
        self.permissions = ALL_BUT_ADMINISTRATOR
        self.refusals = {}
        """(status, code) for every request with this method and end of its path."""
        self.stalls = {}
        """Seconds that each request with this method and end of its path takes."""
        self.once = deque()
        """Answers for the next requests that carry the token."""
        self.ban = None
        """Cloudflare's status for every request, while it has banned the address."""
        self.late_answers = []
        self.overrides = {}
        self.upload, self.followed_up = None, asyncio.Event()
        """For the next interactions."""
        self.threads = {}
        self.skew = 0
        """How far Discord's clock is ahead of this computer's."""
        self.hints = True
        self.history = defaultdict(list)
        self.requests = Counter()
        self.sends_per_window = (1_000_000, 1.0)
        self.reactions_per_window = (1_000_000, 1.0)
        self.reacted = {}
        """The text of each message that has a reaction, by id."""
        self.global_limit = 1_000_000
        self.honour_nonces = True
        self.faults = deque()
        """For the next sends: a status, (status, code), "reset", "posted-503" or "posted-reset"."""
        self.before_post = None
        self.on_post = lambda message: None
        self._last_id = 0
        self._nonces, self._placeholder = {}, None
        self._interactions = {}
        self._windows = {}
        self._recent = deque()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**24)
        messages = "/api/v10/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/", partial(gateway.serve, self.shards)),
                web.get("/api/v10/users/@me", self._user),
                web.get("/api/v10/oauth2/applications/@me", self._application),
                web.get("/api/v10/gateway/bot", self._gateway_address),
                web.put("/api/v10/applications/{app}/commands", self._commands),
                web.get("/api/v10/applications/{app}/commands", self._commands),
                web.get("/api/v10/applications/{app}/commands/{id}", self._command),
                web.get("/api/v10/guilds/{guild}", self._server),
                web.get("/api/v10/guilds/{guild}/members/{user}", self._member),
                web.patch("/api/v10/applications/@me", self._application),
                web.get("/api/v10/users/@me/guilds", self._servers),
                web.post("/api/v10/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/v10/webhooks/{app}/{token}", self._follow_up),
                web.patch("/api/v10/webhooks/{app}/{token}/messages/@original", self._follow_up),
                web.get("/upload", self._upload),
                web.get(messages, self._read),
                web.post(messages, self._send),
                web.post(messages + "/{id}/threads", self._open_thread),
                web.get(messages + "/{id}", self._read_one),
                web.patch(messages + "/{id}", self._edit),
                web.delete(messages + "/{id}", self._delete),
                web.put(messages + "/{id}/reactions/{emoji}/@me", self._react),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        for shard in self.shards:
            shard.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    # What people do

    def snowflake(self):
        milliseconds = int((time.time() + self.skew) * 1000) - DISCORD_EPOCH_MS
        self._last_id = max(self._last_id + 1, milliseconds << 22)
        return self._last_id

    def shard_of(self, channel_id):
        number = self.threads.get(channel_id, channel_id) - FIRST_CHANNEL
        return self.shards[number % len(self.shards)]

    def guild_of(self, channel_id):
        shard = self.shard_of(channel_id)
        number = max(self.threads.get(channel_id, channel_id) - FIRST_CHANNEL, 0)
        return shard.guild_ids[number // len(self.shards) % len(shard.guild_ids)]

    def _describe(self, channel_id):
        about = channel(channel_id, self.guild_of(channel_id), self.threads.get(channel_id))
        messages = self.history[channel_id] if self.hints else []
        return about | {"last_message_id": messages[-1]["id"] if messages else None}

    async def say(self, channel_id, user_id, text, deliveries=1):
        message = self._store(channel_id, user_id, {"content": text})
        for _ in range(deliveries):
            await self.shard_of(channel_id).dispatch("MESSAGE_CREATE", message)
        return message

    async def slash(self, channel_id, user_id, name, /, **values):
        types = {bool: 5, int: 4, str: 3}
        self.upload = values.pop("file", None)
        options = [{"name": k, "type": types[type(v)], "value": v} for k, v in values.items()]
        options += [{"name": "file", "type": 11, "value": "1"}] if self.upload else []
        address = f"http://127.0.0.1:{self.port}/upload"
        file = {"id": "1", "filename": "words.txt", "url": address, "proxy_url": address}
        name, _, sub = name.partition(" ")
        options = [{"name": sub, "type": 1, "options": options}] if sub else options
        data = {"id": "1", "name": name, "type": 1, "options": options}
        if self.upload:
            data["resolved"] = {"attachments": {"1": file | {"size": len(self.upload)}}}
        return await self._interact(channel_id, user_id, {"type": 2, "data": data})

    async def click(self, message, user_id, label):
        (button,) = [b for b in message["components"][0]["components"] if b["label"] == label]
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        fields = {"type": 3, "data": data, "message": message}
        return await self._interact(int(message["channel_id"]), user_id, fields)

    async def start_game(self, channel_id, people, **options):
        card = await self.slash(channel_id, people[0], "startgame", players=len(people), **options)
        for person in people[1:]:
            await self.click(card, person, card["components"][0]["components"][0]["label"])

    def said(self, channel_id):
        """The text of the bot's messages in a channel."""
        return [m["content"] for m in self.history[channel_id] if m["author"]["bot"]]

    async def _interact(self, channel_id, user_id, fields):
        interaction_id = self.snowflake()
        answered = asyncio.get_running_loop().create_future()
        self._interactions[interaction_id] = (channel_id, fields.get("message"), answered)
        context = {
            "id": str(interaction_id),
            "application_id": str(BOT),
            "token": "t",
            "version": 1,
            "guild_id": str(self.guild_of(channel_id)),
            "channel": self._describe(channel_id),
            "member": member(user_id) | {"permissions": ALL_BUT_ADMINISTRATOR},
            "app_permissions": ALL_BUT_ADMINISTRATOR,
            "attachment_size_limit": 10**7,
        }
        await self.shard_of(channel_id).dispatch(
            "INTERACTION_CREATE", context | fields | self.overrides
        )
        return await asyncio.wait_for(answered, 20)

    def _store(self, channel_id, user_id, body):
        message = {
            "id": str(self.snowflake()),
            "channel_id": str(channel_id),
            "guild_id": str(self.guild_of(channel_id)),
            "author": user(user_id),
            "member": {"roles": [], "joined_at": STAMP, "flags": 0},
            "content": body.get("content") or "",
            "embeds": body.get("embeds", []),
            "components": body.get("components", []),
            "flags": body.get("flags", 0),
            "type": 0,
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
        }
        if not message["flags"] & 64:  # a private answer is in no history
            self.history[channel_id].append(message)
        return message

    # REST

    async def _upload(self, request):
        await asyncio.sleep(self.stalls.get(("GET", "/upload"), 0))
        # In pieces, because sending a large file at once would hold up the other channels here.
        response = web.StreamResponse()
        await response.prepare(request)
        for start in range(0, len(self.upload), 2**16):
            await response.write(self.upload[start : start + 2**16])
            await asyncio.sleep(0)
        return response

    async def _follow_up(self, request):
        """The late answer to a command that was deferred."""
        is_json = request.content_type == "application/json"
        body = await request.json() if is_json else {"size": len(await request.read()), "flags": 64}
        self.late_answers.append(body | {"method": request.method})
        self.followed_up.set()
        if request.method == "POST":
            return answer(self._store(FIRST_CHANNEL, BOT, body))
        message = self._placeholder or self._store(FIRST_CHANNEL, BOT, {"flags": 64})
        message.update({k: v for k, v in body.items() if v is not None and k != "flags"})
        return answer(message)

    @web.middleware
    async def _guard(self, request, handler):
        if request.path in ("/", "/upload") or request.path.endswith(
            ("/callback", "/t", "@original")
        ):
            return await handler(request)
        if self.ban:
            self.requests["banned"] += 1
            self.banned_at = time.monotonic()
            headers = {"Retry-After": "3"} if self.ban == 429 else {}
            return web.Response(text="<html>Error 1015</html>", status=self.ban, headers=headers)
        if self.once:
            return self.once.popleft()
        if request.headers.get("Authorization") != f"Bot {self.token}":
            self.requests[401] += 1
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        # A greeting comes when it comes, and must not upset a count or use up a fault.
        is_greeting = int(request.match_info.get("channel", FIRST_CHANNEL)) < FIRST_CHANNEL
        if is_greeting:
            channel_id = int(request.match_info["channel"])
            return answer(self._store(channel_id, BOT, await request.json()))
        self.requests[request.method] += 1
        for (method, end), seconds in self.stalls.items():
            if request.method == method and request.path.endswith(end):
                await asyncio.sleep(seconds)
        for (method, end), (status, code) in self.refusals.items():
            if request.method == method and request.path.endswith(end):
                return answer({"message": "refused", "code": code}, status)
        moment = time.monotonic()
        while self._recent and self._recent[0] < moment - 1:
            self._recent.popleft()
        if len(self._recent) >= self.global_limit:
            return self._too_many(1, is_global=True)
        self._recent.append(moment)
        response = await handler(request)
        if self.skew:
            response.headers["Date"] = formatdate(time.time() + self.skew, usegmt=True)
        return response

    def _too_many(self, retry_after, is_global=False):
        self.requests[429] += 1
        return answer(
            {"retry_after": retry_after, "global": is_global}, 429, {"Via": "1.1 standin"}
        )

    async def _user(self, request):
        return answer(user(self.application_id))

    async def _commands(self, request):
        if request.method == "PUT":
            if self.sync_limited_for:
                return self._too_many(self.sync_limited_for)
            commands = await request.json()
            kinds = {str(kind) for each in commands for kind in each["integration_types"]}
            if not kinds <= self.installs.keys():
                return answer({"message": "Invalid Form Body", "code": 50035}, 400)
            if any(each["type"] == 4 for each in self.commands) > any(
                each["type"] == 4 for each in commands
            ):
                return answer({"message": "cannot remove Entry Point", "code": 50240}, 400)
            self.commands, self.syncs = commands, self.syncs + 1
        is_localised = request.method == "PUT"
        return answer(
            [
                as_registered(command, number, is_localised)
                for number, command in enumerate(self.commands, 1)
            ]
        )

    async def _command(self, request):
        number = int(request.match_info["id"])
        return answer(as_registered(self.commands[number - 1], number, is_localised=True))

    async def _servers(self, request):
        shards = (shard for shard in self.shards if shard.channels)
        return answer([{"id": str(shard.guild_id), "name": "Our\nclub"} for shard in shards])

    async def _server(self, request):
        ids = {"id": request.match_info["guild"]}
        everyone = ids | {"name": "@everyone", "permissions": self.permissions}
        return answer(ids | {"roles": [everyone]})

    async def _member(self, request):
        return answer(member(int(request.match_info["user"])))

    async def _application(self, request):
        if request.method == "PATCH":
            changes = await request.json()
            self.flags = changes.get("flags", self.flags)
            self.installs = changes.get("integration_types_config", self.installs)
        about = {
            "id": str(self.application_id),
            "name": "wordchain",
            "description": "",
            "icon": None,
        }
        about["integration_types_config"] = self.installs
        flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
        return answer(about | flags | {"owner": user(1), "flags": self.flags})

    async def _gateway_address(self, request):
        return answer(
            {
                "url": self.gateway.url,
                "shards": len(self.shards),
                "session_start_limit": self.logins,
            }
        )

    async def _callback(self, request):
        interaction_id, body = int(request.match_info["id"]), await request.json()
        if self.answer_faults:
            return answer({}, self.answer_faults.pop())
        channel_id, message, answered = self._interactions.pop(interaction_id)
        if self.answered_elsewhere:
            answered.set_result(None)
            return answer({"message": "already acknowledged", "code": 40060}, 400)
        if body["type"] == 4:
            message = self._store(channel_id, BOT, body["data"])
            message["interaction_metadata"] = {
                "id": str(interaction_id),
                "type": 2,
                "user": user(1),
            }
            if not message["flags"] & 64:
                await self.shard_of(channel_id).dispatch("MESSAGE_CREATE", message)
        elif body["type"] == 6:  # A press is deferred, and its message stays as it is for now.
            message = message | {"is_deferred": True}
        elif body["type"] == 5:  # It is deferred, and the answer follows later.
            message = self._placeholder = self._store(channel_id, BOT, body.get("data") or {})
        else:
            message.update({key: value for key, value in body["data"].items() if value is not None})
        answered.set_result(message)
        interaction = {"id": str(interaction_id), "type": 2, "response_message_id": message["id"]}
        return answer({"interaction": interaction})

    async def _read(self, request):
        messages = self.history[int(request.match_info["channel"])]
        after = int(request.query["after"])
        first = bisect.bisect_right(messages, after, key=lambda message: int(message["id"]))
        return answer(messages[first : first + int(request.query["limit"])][::-1])

    async def _read_one(self, request):
        for message in self.history[int(request.match_info["channel"])]:
            if message["id"] == request.match_info["id"]:
                return answer(message)
        return answer({"message": "Unknown Message", "code": 10008}, 404)

    async def _edit(self, request):
        messages = self.history[int(request.match_info["channel"])]
        message = next(m for m in messages if m["id"] == request.match_info["id"])
        if request.content_type == "application/json":  # Otherwise it brings a new picture.
            message.update({k: v for k, v in (await request.json()).items() if v is not None})
        return answer(message)

    async def _delete(self, request):
        messages = self.history[int(request.match_info["channel"])]
        messages[:] = [m for m in messages if m["id"] != request.match_info["id"]]
        return web.Response(status=204)

    async def _open_thread(self, request):
        thread_id, parent_id = int(request.match_info["id"]), int(request.match_info["channel"])
        if thread_id in self.threads:
            return answer({"message": "already has a thread", "code": 160004}, 400)
        self.threads[thread_id] = parent_id
        self.shard_of(parent_id).channels.append(thread_id)
        await self.shard_of(parent_id).dispatch("THREAD_CREATE", self._describe(thread_id))
        return answer(self._describe(thread_id))

    def _spend(self, bucket, channel_id, limit, seconds):
        """Whether a route's own limit allows one more request, and the headers that say so."""
        moment = time.monotonic()
        resets, used = self._windows.get((bucket, channel_id), (0, 0))
        if resets <= moment:
            resets, used = moment + seconds, 0
        self._windows[bucket, channel_id] = (resets, used + 1)
        return used < limit, {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(limit - used - 1),
            "X-RateLimit-Reset-After": f"{resets - moment + 0.001:.3f}",
        }

    async def _react(self, request):
        channel_id = int(request.match_info["channel"])
        is_allowed, headers = self._spend("reactions", channel_id, *self.reactions_per_window)
        if not is_allowed:
            return self._too_many(float(headers["X-RateLimit-Reset-After"]))
        history = reversed(self.history[channel_id])
        message = next(m for m in history if m["id"] == request.match_info["id"])
        self.reacted[message["id"]] = message["content"]
        self.on_post(message)
        return web.Response(status=204, headers=headers)

    async def _send(self, request):
        channel_id = int(request.match_info["channel"])
        if request.content_type == "application/json":
            body = await request.json()
        else:
            body = json.loads((await request.post())["payload_json"])
        if self.before_post:
            await self.before_post(body)
        is_allowed, headers = self._spend("sends", channel_id, *self.sends_per_window)
        fault = self.faults.popleft() if self.faults else None
        if not is_allowed or fault == 429:
            return self._too_many(float(headers["X-RateLimit-Reset-After"]))

        if fault is None or str(fault).startswith("posted"):
            first = self.honour_nonces and self._nonces.get(body["nonce"])
            if first and first not in reversed(self.history[channel_id]):  # It has been deleted.
                return answer({"message": "Unknown Message", "code": 10008}, 404)
            message = await self._post(channel_id, body)
        if str(fault).endswith("reset"):
            request.transport.abort()
        if isinstance(fault, tuple):
            return answer({"message": "refused", "code": fault[1]}, fault[0], {"Retry-After": "2"})
        if fault:
            return answer({"message": "unavailable", "code": 0}, 503)
        return answer(message, headers=headers)

    async def _post(self, channel_id, body):
        nonce = body["nonce"]
        assert len(nonce) <= 25
        if self.honour_nonces and nonce in self._nonces:
            return self._nonces[nonce]
        message = self._nonces[nonce] = self._store(channel_id, BOT, body)
        self.on_post(message)
        await self.shard_of(channel_id).dispatch("MESSAGE_CREATE", message | {"nonce": nonce})
        return message
