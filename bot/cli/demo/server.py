"""The demo's simulated server, and the page's view of it."""

import asyncio
import base64
import copy
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
import simcord
from aiohttp import web
from discord import app_commands

from bot.channel.engine.record import Record
from bot.cli.demo import waiting
from bot.cli.demo.clock import Clock
from bot.cli.demo.typing_commands import parse, usage
from bot.client import WordChainBot
from bot.db.days import zone_named
from bot.features.home import Homes
from bot.features.home.zones import zone_label
from bot.platform.buttons import Button
from bot.times import HOUR
from referee.game.game import GamePlay

PEOPLE = ("Ann", "Ben", "Cleo", "Dan", "Eve", "Finn")
PAGE = Path(__file__).with_name("page")
ROLES = ("Reliable", "Breaker", "Leader")
# A file is sent as base64, and the bot has to be the one to refuse a large one.
MOST_BYTES = 40 * 2**20
SHOWN = 200

Answer = dict[str, Any]


class Server:
    """Serves the page, and does in the simulated server whatever the page asks for."""

    def __init__(self, env: simcord.Env, bot: WordChainBot) -> None:
        self._env = env
        self._tables = bot.registry.by_channel
        self._clock = Clock(env)
        self._homes = Homes(bot.store.db)
        self._commands = [
            c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)
        ]
        # SimCord takes one action at a time, so the others wait their turn.
        self._acting = asyncio.Lock()
        self._forms: dict[int, simcord.InteractionResult] = {}
        self.secret = secrets.token_urlsafe(12)
        """In every address, so that no other page in the browser can play."""
        self.app = web.Application(client_max_size=MOST_BYTES)
        self.app.add_routes(
            [
                web.get(f"/{self.secret}/", self._page),
                web.get(f"/{self.secret}/state", self._state),
                web.post(f"/{self.secret}/act", self._act),
                web.get(f"/{self.secret}/file", self._file),
                web.get(f"/{self.secret}/choices", self._choices),
                web.static(f"/{self.secret}/page", PAGE),
            ]
        )

    async def set_up(self) -> None:
        env = self._env
        env.backend.edit_bot_profile("Referee")
        guild = self._guild = env.create_guild("Word chain demo")
        guild.create_text_channel("word-chain")
        managing = discord.Permissions(manage_guild=True, manage_messages=True, manage_roles=True)
        host = guild.create_role("Host", permissions=managing)
        # Each new role goes to the bottom, and only one below the host's can be given out.
        self._roles = {name: guild.create_role(name) for name in ROLES}
        self._people = {
            name: guild.add_member(env.create_user(name), roles=[host] if name == PEOPLE[0] else [])
            for name in PEOPLE
        }
        chain = guild.create_text_channel("endless")
        await env.settle()
        await self._people[PEOPLE[0]].slash(chain, "endless start")

    async def keep_time(self) -> None:
        await self._clock.run(self._acting)

    def _channels(self) -> dict[str, simcord.ChannelHandle]:
        channels = [c for c in self._guild.channels.values() if not c.is_thread]
        return {str(each.id): each for c in channels for each in (c, *c.threads)}

    def _roles_of(self, person: simcord.MemberActor) -> list[str]:
        held = self._env.backend.get_member(self._guild.id, person.id).role_ids
        return [name for name, role in self._roles.items() if role.id in held]

    def _channel(self, asked: Any) -> simcord.ChannelHandle:
        channels = self._channels()
        return channels.get(asked["channel"]) or next(iter(channels.values()))

    def _messages(self, asked: Any) -> list[discord.Message]:
        return self._channel(asked).history(viewer=self._people[asked["person"]])[-SHOWN:]

    def _names(self, choose: Callable[[Record, list[int]], list[int]], asked: Any) -> list[str]:
        """The people whom a function of `waiting` chooses for the channel's game or chain."""
        names = {person.id: name for name, person in self._people.items()}
        driver = self._tables.get(self._channel(asked).id)
        return [names[user] for user in choose(driver.record, [*names])] if driver else []

    def _message(self, asked: Any) -> discord.Message:
        for message in self._messages(asked):
            if str(message.id) == asked["message"]:
                return message
        raise web.HTTPNotFound

    async def _page(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def _state(self, request: web.Request) -> web.Response:
        channels = [
            {"id": key, "name": channel.name, "isThread": channel.is_thread}
            for key, channel in self._channels().items()
        ]
        zone = self._homes.of(self._guild.id).zone
        offset = f"{self._env.now().astimezone(zone_named(zone)):%z}"
        state = {
            "now": self._clock.now(),
            "zone": {"id": zone, "name": zone_label(zone), "offset": offset},
            "people": {str(person.id): name for name, person in self._people.items()},
            "roles": {str(role.id): name for name, role in self._roles.items()},
            "holders": {name: self._roles_of(person) for name, person in self._people.items()},
            "channels": channels,
            "commands": [usage(command) for command in self._commands],
            "messages": [self._seen(m) for m in self._messages(request.query) if not m.is_system()],
            "asked": self._names(waiting.asked, request.query),
            "mayJoin": self._names(waiting.free_to_join, request.query),
            "isPaused": self._clock.is_paused,
        }
        return web.json_response(state)

    async def _file(self, request: web.Request) -> web.Response:
        for file in self._message(request.query).attachments:
            if str(file.id) == request.query["file"]:
                kind = "image/png" if file.filename.endswith(".png") else "text/csv"
                return web.Response(body=self._env.backend.cdn.get(file.url), content_type=kind)
        raise web.HTTPNotFound

    async def _choices(self, request: web.Request) -> web.Response:
        """What the bot offers for an option that it completes itself."""
        asked = request.query
        person, channel = self._people[asked["person"]], self._channel(asked)
        async with self._acting:
            found = await person.autocomplete(
                channel, asked["command"], asked["option"], asked["text"]
            )
        return web.json_response(found)

    async def _act(self, request: web.Request) -> web.Response:
        asked = await request.json()
        actions = {
            "send": self._send,
            "edit": self._edit,
            "press": self._press,
            "submit": self._submit,
            "join": self._join,
            "pause": self._pause,
            "hour": self._skip_an_hour,
            "morning": self._skip_to_morning,
        }
        try:
            async with self._acting:
                answer = await actions[asked["action"]](self._people[asked["person"]], asked)
        except (ValueError, simcord.SetupError) as error:
            answer = {"problem": str(error)}
        except simcord.BackendError as error:
            answer = {"problem": error.message}
        return web.json_response(answer or {})

    async def _send(self, person: simcord.MemberActor, asked: Any) -> None:
        if not asked["text"].startswith("/"):
            await person.send(self._channel(asked), asked["text"])
            return
        named: dict[str, Any] = {
            n.lower(): each for n, each in (self._people | self._roles).items()
        }
        named |= {f"#{each.name}".lower(): each for each in self._channels().values()}
        if file := asked.get("file"):
            named["attached"] = (file["name"], base64.b64decode(file["data"]))
        command, options = parse(asked["text"], self._commands, named)
        if (command.root_parent or command).default_permissions and person.name != PEOPLE[0]:
            raise ValueError(f"Only {PEOPLE[0]}, the moderator, has /{command.qualified_name}.")
        await person.slash(self._channel(asked), command.qualified_name, **options)

    async def _edit(self, person: simcord.MemberActor, asked: Any) -> None:
        await person.edit(self._message(asked), asked["text"])

    async def _press(self, person: simcord.MemberActor, asked: Any) -> Answer:
        """The page is a moment behind. As in Discord, a control that has just gone does nothing."""
        with suppress(web.HTTPNotFound, simcord.SetupError):
            message, control = self._message(asked), asked["control"]
            if "picked" in asked:
                result = await person.select(message, [asked["picked"]], custom_id=control)
            else:
                result = await person.click(message, custom_id=control)
            if result.modal:
                self._forms[person.id] = result
                return {"form": _for_the_page(result.modal)}
        return {}

    async def _submit(self, person: simcord.MemberActor, asked: Any) -> None:
        if form := self._forms.pop(person.id, None):
            answers, channels = asked["answers"], self._channels()
            try:
                for name, ids in asked.get("channels", {}).items():
                    answers[name] = [channels[each] for each in ids]
                await person.submit_modal(form, answers)
            except (KeyError, simcord.SetupError):
                raise ValueError("That form is out of date, so it was not sent.") from None

    async def _join(self, person: simcord.MemberActor, asked: Any) -> None:
        """Each of some friends presses Join on the lobby's card, for as long as there is room."""
        channel = self._channel(asked)
        for name in asked["friends"]:
            if name in self._names(waiting.free_to_join, asked):
                record = self._tables[channel.id].record
                card = next(each for each in channel.history() if each.id == record.card_id)
                join = Button("", "join", (record.id,))
                await self._people[name].click(card, custom_id=join.custom_id)

    async def _pause(self, person: simcord.MemberActor, asked: Any) -> None:
        self._clock.is_paused = asked["isPaused"]

    async def _skip_an_hour(self, person: simcord.MemberActor, asked: Any) -> None:
        """It stops early for a planned game, whose roll call would be over two minutes later."""
        now = self._clock.now()
        plays = (driver.record.play for driver in self._tables.values())
        starts = [p.starts_at + 1 for p in plays if isinstance(p, GamePlay) and p.starts_at > now]
        await self._clock.skip_to(min([now + HOUR, *starts]))

    async def _skip_to_morning(self, person: simcord.MemberActor, asked: Any) -> Answer:
        home = self._homes.of(self._guild.id)
        await self._clock.skip_to_morning(home)
        return {"channel": str(home.channel_id)} if home.channel_id else {}

    def _seen(self, message: discord.Message) -> dict[str, Any]:
        rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
        pinged = self._env.backend.get_message(message.channel.id, message.id).ping_user_ids
        return {
            "id": str(message.id),
            "author": message.author.name,
            "sentAt": message.created_at.timestamp(),
            "isBot": message.author.bot,
            "isPrivate": message.flags.ephemeral,
            "isSilent": message.flags.suppress_notifications,
            "pinged": [name for name, person in self._people.items() if person.id in pinged],
            "text": message.content,
            "embeds": [embed.to_dict() for embed in message.embeds],
            "rows": [row.to_dict()["components"] for row in rows],
            "files": [[str(f.id), f.filename, f.description] for f in message.attachments],
            "reactions": [str(reaction.emoji) for reaction in message.reactions],
        }


def _for_the_page(form: Answer) -> Answer:
    """JavaScript would round the id of a menu's chosen channel, so that goes as text."""
    form = copy.deepcopy(form)
    for field in form["components"]:
        for chosen in field["component"].get("default_values", ()):
            chosen["id"] = str(chosen["id"])
    return form
