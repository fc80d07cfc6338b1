"""/words theme and its buttons, and the names that the option `theme` takes."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

from bot.channel.cog import Presses, managed_guild
from bot.channel.registry import Registry
from bot.channel.store.themes import Key, without_theme
from bot.channel.wording.themes import theme_label
from bot.db.computing import compute
from bot.db.database import transaction
from bot.errors import Refusal
from bot.features.endless import FLAWS, write_csv
from bot.features.settings import theme_wording as wording
from bot.features.settings.theme_survey import Survey, survey
from bot.features.settings.wording import removed
from bot.platform.answers import acknowledge, replace, reply_privately
from bot.platform.buttons import MOST_CHOICES
from bot.platform.command_options import Code
from bot.platform.content import Content
from bot.platform.i18n import _, code_of, use_locale
from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.reading import MOST_BYTES
from referee.endless.word_files.theme_lists import ThemeList, pasted, read_list
from referee.languages.english import fold
from referee.languages.language import tidy
from referee.options import BUILT_IN_THEMES
from referee.words.dictionary import Vocabulary
from referee.words.entries import may_be_repeated, read_entry
from referee.words.own_themes import MAX_ENTRIES, MAX_THEMES, ThemeId, name_of_theme, own_theme
from referee.words.word_tiers import has_theme

MOST_FILES = 2
# Such a name is plain text wherever it is put: in a message, in code type, or in a custom id.
_NAME = re.compile(r"[^\W_](?:[^\W_]|[-'’&.!?+・ ]|(?<=[^\W_])_(?=[^\W_]))*")


class Themes:
    """Makes, shows, exports and deletes a server's themes. A built-in one can only be added to."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._rules = registry, registry.store.house_rules
        self._store = self._rules.themes
        self._room = asyncio.Semaphore(MOST_FILES)

    def presses(self) -> Presses:
        return {
            "theme": self.turn_page,
            "export-theme": self.export,
            "ask-delete-theme": self.ask_delete,
            "delete-theme": self.delete,
        }

    def named(self, interaction: discord.Interaction, text: str) -> str:
        """The value of the option `theme` that a typed name stands for."""
        guild_id = interaction.guild_id or 0
        if theme := self._find(guild_id, _tidied(text)):
            return theme
        raise Refusal(wording.unknown(map(name_of_theme, self._choices(interaction))))

    def matching(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[Any]]:
        wanted = fold(_tidied(text))
        with use_locale(code_of(interaction.locale)):
            labels = {name_of_theme(t): theme_label(t) for t in self._choices(interaction)}
        return [
            app_commands.Choice(name=label, value=name)
            for name, label in labels.items()
            if wanted in fold(name) or wanted in fold(label)
        ][:MOST_CHOICES]

    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        words: str,
        file: discord.Attachment | None,
        language: str | None,
    ) -> None:
        name = _tidied(name)
        key = self._key_to_add_to(interaction, name, language)
        if file and file.size > MOST_BYTES:
            raise Refusal(wording.too_many_entries())
        await acknowledge(interaction)
        found = await self._read(key, words, file)
        if not found.entries:
            raise Refusal("\n".join([_(wording.NO_ENTRIES), *wording.left_out(found, key[1])]))

        # Another moderator may have made, filled or deleted a theme while the list was read.
        def save() -> tuple[Key, int]:
            now = self._key_to_add_to(interaction, name, key[1])
            old = self._store.entries(now)
            if len(entries := found.entries | old) > MAX_ENTRIES:
                raise Refusal(wording.too_many_entries())
            if len(entries) > len(old):
                self._store.save(now, entries)
            return now, len(entries) - len(old)

        key, added = await self._registry.disk.write(save)
        page = wording.page(await self._survey(key), 1)
        page.text = wording.added(key, added, found)
        await reply_privately(interaction, page)

    async def show(self, interaction: discord.Interaction, name: str, language: str | None) -> None:
        guild_id = managed_guild(interaction)
        if (theme := self._find(guild_id, _tidied(name))) in ("", "none"):
            raise Refusal(wording.no_such_theme(each.name for each in self._store.own(guild_id)))
        key = self._key(interaction, theme, language)
        await reply_privately(interaction, wording.page(await self._survey(key), 1))

    async def remove_entries(
        self, interaction: discord.Interaction, theme: str, words: str, language: str | None
    ) -> None:
        key = self._key(interaction, theme, language)

        def save() -> set[str]:
            self._check_exists(key)
            listed = self._store.open(*key)
            whole = read_entry(words, listed, as_word=True)  # A name may have a comma in it.
            texts = [words] if whole else pasted(words)
            found = (read_entry(text, listed, as_word=True) for text in texts)
            if not (gone := {reading.word for reading in found if reading}):
                raise Refusal(wording.NOT_ON_THEME)
            self._shorten(key, {k: v for k, v in listed.entries.items() if k not in gone})
            return gone

        await reply_privately(interaction, removed(await self._registry.disk.write(save)))

    async def turn_page(
        self, interaction: discord.Interaction, language: Code, theme: str, number: int
    ) -> None:
        key = self._pressed(interaction, language, theme)
        await replace(interaction, wording.page(await self._survey(key), number))

    async def export(self, interaction: discord.Interaction, language: Code, theme: str) -> None:
        key = self._pressed(interaction, language, theme)
        rows = [("entry",), *((text,) for text in (await self._survey(key)).listed)]
        data = await self._registry.jobs.read(write_csv(iter(rows)))
        name = "-".join(re.findall(r"\w+", name_of_theme(theme)))
        await reply_privately(interaction, Content(), [discord.File(data, f"{name}.csv")])

    async def ask_delete(
        self, interaction: discord.Interaction, language: Code, theme: str
    ) -> None:
        await replace(interaction, wording.ask_delete(self._pressed(interaction, language, theme)))

    async def delete(self, interaction: discord.Interaction, language: Code, theme: str) -> None:
        guild_id, rules = managed_guild(interaction), self._rules
        key = (guild_id, language, theme)

        def delete_own() -> bool:
            defaults = rules.defaults(guild_id)
            with transaction(self._registry.store.db):
                self._store.delete(key, self._registry.clock.now())
                if defaults.theme == theme:
                    rules.set_defaults(guild_id, without_theme(defaults), rules.is_locked(guild_id))
            return defaults.theme == theme

        if own_theme(theme):
            was_default = await self._registry.disk.write(delete_own)
            await replace(interaction, wording.deleted(theme, was_default=was_default))
        else:
            await self._registry.disk.write(lambda: self._shorten(key, {}))
            await replace(interaction, wording.page(await self._survey(key), 1))

    def _shorten(self, key: Key, entries: dict[str, str]) -> None:
        """An open turn may depend on any entry, so none is taken from under it."""
        if self._store.is_played(key):
            raise Refusal(wording.IN_USE)
        self._store.save(key, entries)

    def _choices(self, interaction: discord.Interaction) -> Iterable[str]:
        return [*map(str, self._store.own(interaction.guild_id or 0)), *BUILT_IN_THEMES]

    def _find(self, guild_id: int, name: str) -> str:
        """A built-in theme is also known by the name that its reader is shown."""
        if own := self._store.named(guild_id, name):
            return str(own)
        names = {text.casefold(): theme for theme in BUILT_IN_THEMES for text in (_(theme), theme)}
        return names.get(name.casefold(), "")

    def _key(self, interaction: discord.Interaction, theme: str, language: str | None) -> Key:
        """A server's own theme has one language, and a built-in one has a list in each."""
        guild_id, own = managed_guild(interaction), own_theme(theme)
        language = language or (own.language if own else self._registry.language_in(interaction))
        if not has_theme(language, theme):
            raise Refusal(wording.other_language(theme, language))
        return guild_id, language, theme

    def _key_to_add_to(
        self, interaction: discord.Interaction, name: str, language: str | None
    ) -> Key:
        guild_id = managed_guild(interaction)
        if (theme := self._find(guild_id, name)) not in ("", "none"):
            return self._key(interaction, theme, language)
        language = language or self._registry.language_in(interaction)
        if theme or len(name) > wording.NAME_ROOM or not _NAME.fullmatch(name):
            raise Refusal(wording.bad_name())
        if not may_be_repeated(name, self._rules.vocabulary(guild_id, language)):
            raise Refusal(wording.BLOCKED_NAME)
        if len(self._store.own(guild_id)) >= MAX_THEMES:
            raise Refusal(wording.too_many_themes())
        return guild_id, language, str(ThemeId(language, interaction.id, name))

    def _pressed(self, interaction: discord.Interaction, language: str, theme: str) -> Key:
        self._check_exists(key := (managed_guild(interaction), language, theme))
        return key

    def _check_exists(self, key: Key) -> None:
        if key[2] not in (*BUILT_IN_THEMES, *self._store.offered(*key[:2])):
            raise Refusal(wording.GONE)

    async def _read(self, key: Key, words: str, file: discord.Attachment | None) -> ThemeList:
        own = self._rules.vocabulary(*key[:2])
        vocabulary = Vocabulary({*own.allowed}, {*own.blocked}, own.language)
        async with self._room:
            listed = (words, await file.read() if file else None, name_of_theme(key[2]))
            try:
                return await compute(read_list, *listed, vocabulary, raises=FileError)
            except FileError as error:
                is_too_large = error.args[0] is Flaw.TOO_LARGE
                why = wording.too_many_entries() if is_too_large else FLAWS[error.args[0]]
                raise Refusal(why) from None

    async def _survey(self, key: Key) -> Survey:
        return await self._registry.jobs.read(survey(key, self._rules.vocabulary(*key[:2])))


def _tidied(name: str) -> str:
    return " ".join(tidy(name[: 4 * wording.NAME_ROOM]).split())
