"""/endless import as a job: it reads the file, stores the words, and puts them in place."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.channel.registry import Registry
from bot.db.computing import compute
from bot.db.database import is_locked
from bot.db.jobs import Job
from bot.errors import Refusal
from bot.features.endless.cogs.arrivals import IMPORT, Place, bring, import_options
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.imports import IMPORT_WORDS, Import
from bot.features.endless.wording import answers
from bot.platform.command_options import typed
from bot.platform.content import Content
from bot.platform.i18n import _, current_locale, use_locale
from bot.retrying import keep_trying
from referee.clashes import OptionError
from referee.endless.runs import SavedRun
from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.reading import MOST_BYTES, read_file

log = logging.getLogger(__name__)

# Only this many files are in memory at once.
MOST_FILES = 2


class _Command(NamedTuple):
    """A command that is waiting for its job."""

    place: Place
    file: discord.Attachment
    answer: asyncio.Future[Content]


class Importer:
    """Runs each server's imports. After a restart, it fetches the file again."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._store = registry, registry.store
        self._commands: dict[int, _Command] = {}
        self._room = asyncio.Semaphore(MOST_FILES)

    async def begin(
        self, place: Place, file: discord.Attachment, chosen: dict[str, Any]
    ) -> Content:
        """Give the answer to the command, once the words are in place or a question is due."""
        if file.size > MOST_BYTES:
            raise Refusal(answers.FLAWS[Flaw.TOO_LARGE])
        await self._registry.current(self._registry.by_channel.get(place.channel_id))
        language = import_options(self._registry, place, chosen).language
        details = {
            "channel_id": place.channel_id,
            "command_id": place.command_id,
            "url": file.url,
            "typed": typed(chosen) | {"language": language},
            "locale": current_locale.get(),
        }
        answer: asyncio.Future[Content] = asyncio.get_running_loop().create_future()

        def add() -> None:
            self._store.jobs.add(IMPORT_WORDS, place.guild_id, **details)
            self._commands[place.command_id] = _Command(place, file, answer)

        await self._registry.disk.patiently(add)
        return await answer

    async def run(self, job: Job) -> None:
        place = Place(job.guild_id, job.details["channel_id"], job.details["command_id"])
        with use_locale(job.details["locale"]):
            if not (command := self._commands.get(place.command_id)):
                await self._resume(job, place)
                return
            if not command.answer.done():  # Otherwise only the job's removal has failed.
                try:
                    answer = await self._import(job, command.place, command.file.read)
                    command.answer.set_result(answer)
                except Exception as error:
                    command.answer.set_exception(error)
        self._store.jobs.remove(job)
        del self._commands[place.command_id]

    async def _resume(self, job: Job, place: Place) -> None:
        """The command can no longer be answered, so its channel is told."""
        client = self._registry.services.client

        async def download() -> bytes:
            async with (
                aiohttp.ClientSession(trust_env=True, raise_for_status=True) as session,
                session.get(job.details["url"]) as response,
            ):
                return await response.read()

        try:
            content = await self._import(job, place, download)
        except (Refusal, OptionError, aiohttp.ClientError, TimeoutError) as error:
            log.info("An import in channel %d could not go on: %r", place.channel_id, type(error))
            content = Content(_(answers.IMPORT_FAILED))
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            channel = client.get_partial_messageable(place.channel_id)
            await channel.send(**content.for_send(), nonce=f"in{place.command_id}", silent=True)

    async def _import(
        self, job: Job, place: Place, read: Callable[[], Awaitable[bytes]]
    ) -> Content:
        registry, chosen = self._registry, job.details["typed"]
        options = import_options(registry, place, chosen)
        own = self._store.house_rules.vocabulary(place.guild_id, options.language)
        async with self._room:
            theme = (place.guild_id, options.language, options.theme)
            lists = ({*own.allowed}, {*own.blocked}, self._store.house_rules.themes.entries(theme))
            try:
                file = await compute(read_file, await read(), options, *lists, raises=FileError)
            except FileError as error:
                raise Refusal(answers.FLAWS[error.args[0]]) from None
            # Runs are numbered upwards as the chain goes on meanwhile, so this is not among them.
            run = SavedRun(-place.command_id, length=len(file.words), last=file.words[-1])
            it = Import(run, chosen, answers.imported(file))
            imports, now = ChainStore(self._store).imports, registry.clock.now()

            async def store() -> None:
                words = imports.store(place[:2], options, file.words, it, now)
                await registry.jobs.write(words, job)

            await keep_trying(store, "Could not store an import", is_locked, asyncio.sleep, [0.5])
        answer = await bring(registry, place, IMPORT, place.command_id, job=job)
        if answer.buttons:  # What was left out may be why the list is the shorter one.
            answer.text = "\n".join([answer.text, *answers.left_out(file)])
        return answer
