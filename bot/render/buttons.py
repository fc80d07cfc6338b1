"""Buttons that outlive a restart: all that a press needs is in its custom id."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

import discord

if TYPE_CHECKING:
    from bot.client import WordChainBot


class Button(NamedTuple):
    label: str
    action: str
    """A key of `WordChainBot.presses`. Old messages carry it, so it never changes."""
    numbers: tuple[int, ...] = ()
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False

    @property
    def custom_id(self) -> str:
        return ":".join(["wc", self.action, *map(str, self.numbers)])

    def is_on(self, message: discord.Message) -> bool:
        rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
        return any(item.custom_id == self.custom_id for row in rows for item in row.children)


class Press(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=r"wc:[a-z-]+(:\d+)*"
):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        bot = cast("WordChainBot", interaction.client)
        _, action, *numbers = self.custom_id.split(":")
        try:
            await bot.presses[action](interaction, *map(int, numbers))
        except Exception as error:  # discord.py would only log it
            await bot.answer_error(interaction, error)


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        item: discord.ui.Button[discord.ui.View] = discord.ui.Button(
            label=button.label,
            custom_id=button.custom_id,
            style=button.style,
            disabled=button.disabled,
        )
        view.add_item(Press(item))
    return view
