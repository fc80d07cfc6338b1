"""Forms that outlive a restart. Like a button, a form has all that it needs in its custom id."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.platform.buttons import Button

# Discord's limit for a form's title, and for the label of a field.
LABEL_ROOM = 45


def field(label: str, control: discord.ui.Item[Any], help: str = "") -> discord.ui.Item[Any]:
    return discord.ui.Label(text=label[:LABEL_ROOM], component=control, description=help or None)


def form(submit: Button, fields: Iterable[discord.ui.Item[Any]]) -> discord.ui.Modal:
    """`submit` gives the form's title, and sending the form counts as a press of that button."""
    modal = discord.ui.Modal(title=submit.label[:LABEL_ROOM], custom_id=submit.custom_id)
    for each in fields:
        modal.add_item(each)
    modal.stop()  # Otherwise discord.py would keep it in memory, to wait for the answer itself.
    return modal


def answers(interaction: discord.Interaction) -> dict[str, list[str]]:
    """What was typed or picked in each field of a form, by the field's custom id."""
    data: Any = interaction.data
    controls = (each["component"] for each in data["components"])
    return {c["custom_id"]: c["values"] if "values" in c else [c["value"] or ""] for c in controls}
