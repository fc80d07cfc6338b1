"""The ways from one game to the next."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.game_menu import game_menu
from bot.platform.buttons import Button
from bot.platform.content import Content, Line
from bot.platform.i18n import _, use_locale
from bot.platform.names import mention


def with_next_game(record: GameRecord, ending: Content) -> Content:
    """Rematch has to come first, because an ending is recognised by its first button."""
    rematch = Button(_("Rematch"), "rematch", (record.id,), discord.ButtonStyle.primary)
    menu = game_menu(_("Play another game"), "next-game", record.id)
    return replace(ending, buttons=[rematch], menu=menu)


def invitation(language: str, users: Sequence[int]) -> list[Line]:
    """The line above a new lobby's card that calls the last game's players to it."""
    with use_locale(language):
        text = _("Another game? Press **Join**: {names}", names=" ".join(map(mention, users)))
    return [Line(f"📣 {text}", users)] if users else []


def theme_is_gone(language: str) -> Line:
    with use_locale(language):
        return Line(_("The last game's theme has been deleted, so this one has none."))
