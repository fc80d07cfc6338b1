"""The ways from one game to the next."""

from dataclasses import replace

import discord

from bot.features.games.engine.record import GameRecord
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import _


def with_next_game(record: GameRecord, ending: Content) -> Content:
    rematch = Button(_("Rematch"), "rematch", (record.id,), discord.ButtonStyle.primary)
    return replace(ending, buttons=[rematch])
