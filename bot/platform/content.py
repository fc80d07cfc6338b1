"""What the bot says, as plain data."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord

from bot.platform.buttons import Button, Menu, view_of

MAX_CONTENT = 2000
BLURPLE = discord.Colour.blurple()


class Line(NamedTuple):
    """One line of a message, and the users whom it notifies."""

    text: str
    pings: Sequence[int | None] = ()


class Picture(NamedTuple):
    """An attached image, with a description for screen readers."""

    png: bytes
    alt_text: str


@dataclass(slots=True)
class Content:
    """Everything in one message, which can be sent, or put in place of another."""

    text: str = ""
    pings: Sequence[int | None] = ()
    embed: discord.Embed | None = None
    buttons: list[Button] = field(default_factory=list)
    picture: Picture | None = None
    menu: Menu | None = None
    silent: bool = False
    """Whether those whom it pings see the mention, but get no alert."""

    @property
    def pinged(self) -> list[int]:
        return [user for user in dict.fromkeys(self.pings) if user]

    def after(self, lines: Sequence[Line]) -> "Content":
        content = "\n".join([*(line.text for line in lines), self.text]).strip()
        pings = [*(user for line in lines for user in line.pings), *self.pings]
        return replace(self, text=content, pings=pings)

    def for_send(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in self.pinged]
        mentions = discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        )
        arguments: dict[str, Any] = {"content": self.text or None, "allowed_mentions": mentions}
        if self.embed:
            arguments["embed"] = self.embed
        if self.buttons or self.menu:
            arguments["view"] = view_of(self.buttons, self.menu)
        if self.picture:
            arguments["files"] = self._files()
        return arguments

    def for_edit(self) -> dict[str, Any]:
        return {
            "content": self.text or None,
            "embed": self.embed,
            "view": view_of(self.buttons, self.menu) if self.buttons or self.menu else None,
            "attachments": self._files(),
        }

    def _files(self) -> list[discord.File]:
        if not self.picture:
            return []
        png, alt_text = self.picture
        return [discord.File(io.BytesIO(png), "chain.png", description=alt_text)]
