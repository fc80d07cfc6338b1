"""A simulated server with the real bot in it, and shorthand for playing there."""

import itertools
import sqlite3
import string
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager

import discord
import simcord

from bot.cli.demo import Timers
from bot.client import WordChainBot
from bot.store import open_store
from referee.word_lists import word_list
from referee.words.slurs import is_slur

DAY = 86400


def text_of(message):
    """All that a reader sees in a message."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title or "", embed.description or "", embed.footer.text or ""]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(part for part in parts if part)


def labels(message):
    """The labels of a message's buttons."""
    return [each.label for each in controls(message) if isinstance(each, discord.Button)]


def controls(message):
    return [control for row in message.components for control in row.children]


def menu_of(message):
    """The choices of a message's one menu, by their labels."""
    (menu,) = (each for each in controls(message) if isinstance(each, discord.SelectMenu))
    return {option.label: option for option in menu.options}


async def pick(person, shown, label):
    """Pick from the menu of a message, or of an answer to a command."""
    choices = menu_of(getattr(shown, "message", shown))
    return await person.select(shown, [choices[label].value])


def private(result):
    assert result.response.ephemeral
    return text_of(result.response)


def a_slur(link=""):
    """Found by its fingerprint, so that no test spells one."""
    return next(word for word in word_list().starting(link) if is_slur(word))


def endless_words(length=6):
    """Distinct words that start and end with A, so that any of them can follow any other."""
    for letters in itertools.product(string.ascii_lowercase, repeat=4):
        yield "a" + "".join(letters).ljust(length - 2, "z") + "a"


class Env(simcord.Env):
    """SimCord looks every 50 ms for whether the bot is done, which would be half of a test."""

    async def _settle_internal(self, *, idle=None, **options):
        await super()._settle_internal(idle=0.001, **options)


class Club:
    def __init__(self, path):
        self.path = path
        self.timers = Timers()
        self._open = ExitStack()

    def close_store(self):
        self._open.close()

    def new_bot(self):
        self.close_store()
        self.store = self._open.enter_context(open_store(self.path))
        self.bot = WordChainBot(self.store, sleep=self.timers.sleep, shard_count=1)
        return self.bot

    @asynccontextmanager
    async def running(self):
        with self._open:
            # Not simcord.run: pytest sets a fixture up and tears it down in different contexts.
            env = self.env = self.timers.env = Env(self.new_bot(), settle_timeout=20)
            await env.start()
            try:
                self.guild = env.create_guild()
                await env.settle()  # before it has a channel to be greeted in
                self.channel = self.guild.create_text_channel("games")
                self.people = [self.member(name) for name in ("ann", "ben", "cat", "dan")]
                self.mod = self.member("mod", manage_messages=True, manage_guild=True)
                self._speakers = itertools.cycle(self.people)
                await env.settle()
                yield self
            finally:
                await env.shutdown()

    def member(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        return self.guild.add_member(self.env.create_user(name), roles=[role])

    async def channel_denying(self, **denied):
        overwrites = {self.guild.default_role: discord.PermissionOverwrite(**denied)}
        channel = self.guild.create_text_channel("limited", overwrites=overwrites)
        await self.env.settle()
        return channel

    def deny(self, **denied):
        """Take permissions away from the bot alone, in the main channel."""
        backend = self.env.backend
        bits = discord.Permissions(**denied).value
        overwrite = simcord.backend.models.Overwrite(backend.bot_user.id, 1, 0, bits)
        backend.set_overwrite(self.channel.id, overwrite)

    async def start(self, people=2, channel=None, **options):
        """Open a lobby for the first few people and fill it. Returns its card."""
        channel = channel or self.channel
        players = people + options.get("computers", 0)
        result = await self.people[0].slash(channel, "startgame", players=players, **options)
        assert not result.response.ephemeral, text_of(result.response)
        for person in self.people[1:people]:
            await person.click(result.response, label=labels(result.response.message)[0])
        return result.response

    async def play(self, words, channel=None):
        """Each word is sent by whoever is on turn."""
        channel = channel or self.channel
        for word in words.split():
            message = await self.on_turn(channel).send(channel, word)
        return message

    async def chain(self, words, pause=6):
        """Each word is sent by the next person round, too late to be in a race."""
        for word in words.split():
            await self.wait(pause)
            message = await next(self._speakers).send(self.channel, word)
        return message

    def counted(self):
        return [m.content for m in self.channel.history() if "✅" in map(str, m.reactions)]

    def on_turn(self, channel=None):
        record = self.bot.registry.by_channel[(channel or self.channel).id].record
        return next(p for p in self.people if p.id == record.user_in(record.play.asked[0]))

    @property
    def game(self):
        return self.bot.registry.by_channel[self.channel.id].play

    async def slash(self, person, name, /, **options):
        return await person.slash(self.channel, name, **options)

    async def stats(self, person, channel=None):
        result = await self.mod.slash(channel or self.channel, "stats", member=person)
        return {
            field.name: field.value for embed in result.response.embeds for field in embed.fields
        }

    async def ratings(self, *people):
        return [(await self.stats(person))["Rating"] for person in people]

    def show_to_all(self, name):
        """As an admin can, in the server's Integrations settings."""
        command = self.env.backend.find_command(name, self.guild.id)
        self.guild.set_command_permissions(int(command["id"]), dict.fromkeys(self.people, True))

    async def slow_mode(self, seconds):
        self.env.backend.edit_channel(self.channel.id, {"rate_limit_per_user": seconds})
        await self.env.settle()

    async def wait(self, seconds):
        """SimCord limits each advance in real time, which months of hourly sweeps would pass."""
        days, rest = divmod(seconds, DAY)
        for _ in range(int(days)):
            await self.env.advance_time(DAY)
        await self.env.advance_time(rest)

    def posts(self, channel=None):
        """What the bot has said in public."""
        history = (channel or self.channel).history(viewer=self.guild.owner)
        return [
            message
            for message in history
            if message.author.id == self.bot.user.id and not message.is_system()
        ]

    @property
    def last(self):
        return self.posts()[-1]

    def with_button(self, label, channel=None):
        return [message for message in self.posts(channel) if label in labels(message)][-1]

    @property
    def ending(self):
        return self.with_button("Rematch")

    def pinged(self, message):
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    @contextmanager
    def requests(self):
        """Gives the list of requests that the bot made inside the block."""
        made, before = [], len(self.env.http_requests)
        yield made
        made += self.env.http_requests[before:]

    @contextmanager
    def silence(self):
        with self.requests() as made:
            yield
        assert made == []

    async def burst(self, *said):
        """Messages that all arrive before the bot can answer any."""
        for person, text in said:
            self.env.backend.create_message(self.channel.id, person.id, text)
        await self.env.settle()

    def unheard(self, person, text):
        """A message that is in the channel but that the gateway did not deliver."""
        return self.env.backend.create_message(self.channel.id, person.id, text, broadcast=False)

    async def deliver(self, message):
        self.env.backend.announce_message_create(
            self.env.backend.get_message(self.channel.id, message.id)
        )
        await self.env.settle()

    @asynccontextmanager
    async def downtime(self):
        await self.env.restart_bot(discord.Client(intents=discord.Intents.default()))
        yield
        await self.env.restart_bot(self.new_bot())

    async def restart(self):
        async with self.downtime():
            pass

    @contextmanager
    def database_locked(self):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def disk_full(self):
        self.store.db.execute("PRAGMA query_only = ON")
        yield
        self.store.db.execute("PRAGMA query_only = OFF")


async def help_pages(club, person):
    """The text of each page of /help that this person is offered, by its title."""
    shown = (await club.slash(person, "help")).response
    assert shown.ephemeral
    pages = {shown.embeds[0].title: text_of(shown)}
    for option in shown.components[0]["components"][0]["options"]:
        await person.select(shown, [option["value"]])
        pages[option["label"]] = text_of(shown)
    return pages
