"""Buttons that outlive a restart: all that a press needs is in its custom id."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self, get_args, get_origin

import discord

from bot.platform.i18n import N_

EXPIRED = N_("That button or form has expired. Use the command again to get a new one.")
# Discord's limit for the line under a choice of a menu.
DESCRIPTION_ROOM = 100
# Discord's limit for the choices of a menu, and for a command's completions.
MOST_CHOICES = 25


class Button(NamedTuple):
    """A button as plain data. Its action and its values make up its custom id."""

    label: str
    action: str
    """A key of a cog's `presses`. If its values get another meaning, it needs another name."""
    values: tuple[int | str, ...] = ()
    """A choice is given by its name, and never by its place in a list."""
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False
    lasts: int = 0
    """If set, it is taken off its message after this many seconds."""

    @property
    def custom_id(self) -> str:
        return _custom_id(self.action, self.values)


class Menu(NamedTuple):
    """A menu as plain data. Picking from it counts as a press."""

    placeholder: str
    action: str
    choices: dict[str, str]
    """The label of each value."""
    values: tuple[int | str, ...] = ()
    """As for a button. What was picked is not among them, and comes from `picked`."""
    descriptions: Mapping[str, str] = {}
    """The line under a value's label."""
    is_on_top: bool = False
    """Whether it comes above the message's buttons."""

    @property
    def custom_id(self) -> str:
        return _custom_id(self.action, self.values)


def _custom_id(action: str, values: Sequence[int | str]) -> str:
    return ":".join(["wc", action, *map(str, values)])


def picked(interaction: discord.Interaction) -> str:
    """The value that was picked from a menu, or nothing if a button was pressed."""
    data: Any = interaction.data
    return str(next(iter(data.get("values", ())), ""))


class Press(discord.ui.DynamicItem[discord.ui.Item[discord.ui.View]], template="wc:.*"):
    """Catches a press of any of our buttons and menus, and dispatches it as the event `press`."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        dispatch_press(interaction, self.custom_id)


def dispatch_press(interaction: discord.Interaction, custom_id: str) -> None:
    _, action, *texts = custom_id.split(":")
    interaction.client.dispatch("press", interaction, action, texts)


def arguments_for(handler: Callable[..., Any], texts: Sequence[str]) -> list[int | str] | None:
    """Read a button's values as its handler declares them. This gives None if they do not fit.

    After the interaction, a handler takes `int`, `str`, a `Literal`, or `Annotated[str, names]`.
    """
    signature = inspect.signature(handler)
    try:
        _, *bound = signature.bind(None, *texts).arguments.items()
        return [
            _read(text, signature.parameters[name].annotation)
            for name, given in bound
            for text in (given if isinstance(given, tuple) else [given])
        ]
    except (TypeError, ValueError):
        return None


def _read(text: str, kind: Any) -> int | str:
    if kind is int:
        return int(text)
    names = get_args(kind)[1] if get_origin(kind) is Annotated else get_args(kind)
    if names and text not in names:
        raise ValueError(text)
    return text


def view_of(buttons: Sequence[Button], menu: Menu | None = None) -> discord.ui.View:
    items: list[discord.ui.Item[discord.ui.View]] = [
        discord.ui.Button(
            label=button.label,
            custom_id=button.custom_id,
            style=button.style,
            disabled=button.disabled,
        )
        for button in buttons
    ]
    if menu:
        items.insert(0 if menu.is_on_top else len(items), _select(menu))
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(Press(item))
    return view


def view_without(message: discord.Message, buttons: Sequence[Button]) -> discord.ui.View | None:
    """The controls that a message is left with once these buttons are gone."""
    gone = {button.custom_id for button in buttons}
    view = discord.ui.View(timeout=None)
    for item in discord.ui.View.from_message(message).children:
        if getattr(item, "custom_id", None) not in gone:
            view.add_item(Press(item))
    return view if view.children else None


def _select(menu: Menu) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=label,
            value=value,
            description=menu.descriptions.get(value, "")[:DESCRIPTION_ROOM] or None,
        )
        for value, label in menu.choices.items()
    ]
    return discord.ui.Select(
        custom_id=menu.custom_id, placeholder=menu.placeholder, options=options
    )
