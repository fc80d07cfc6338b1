"""The Set up form, which asks for all that a new server has to choose."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import discord

from bot.errors import Refusal
from bot.features.games import GAMES
from bot.features.home import set_up_button
from bot.platform import forms
from bot.platform.buttons import DESCRIPTION_ROOM, EXPIRED, Button
from bot.platform.content import Content
from bot.platform.i18n import _
from referee.languages import LANGUAGES
from referee.options import DECLARED, PRESETS

HOURS = range(24)
ZONE_ROOM = 100


class Picks(NamedTuple):
    """What the form's four menus show. A button can carry these, but not the typed time zone."""

    channel_id: int
    hour: int
    language: str
    game: str


def form(picks: Picks, zone: str) -> discord.ui.Modal:
    channel: discord.ui.ChannelSelect[Any] = discord.ui.ChannelSelect(
        custom_id="home",
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        default_values=[discord.Object(picks.channel_id)] if picks.channel_id else [],
        min_values=0,
        required=False,
    )
    city: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="timezone", default=zone or None, max_length=ZONE_ROOM, required=False
    )
    hours = [discord.SelectOption(label=f"{hour:02}:00", value=str(hour)) for hour in HOURS]
    languages = [discord.SelectOption(label=each.name, value=c) for c, each in LANGUAGES.items()]
    games = [
        discord.SelectOption(
            label=_(game.name), value=preset, description=_(game.description)[:DESCRIPTION_ROOM]
        )
        for preset, game in GAMES.items()
    ]
    about_home = _("I post the puzzle and yesterday's scores here. Leave it empty for no posts.")
    fields = [
        forms.field(_("Home channel"), channel, about_home),
        forms.field(_("Time zone"), city, _("Type a city, such as Berlin or Los Angeles.")),
        forms.field(_("Hour of the morning post"), _menu("hour", hours, str(picks.hour))),
        forms.field(_(DECLARED["language"].label), _menu("language", languages, picks.language)),
        forms.field(_("Usual game"), _menu("game", games, picks.game)),
    ]
    return forms.form(Button(_("Set up"), "save-set-up"), fields)


def picks_in(answers: Mapping[str, Sequence[str]], shown: Picks) -> Picks:
    """A menu that was left empty changes nothing, except that no channel means no posts."""
    picked = {name: values[0] for name, values in answers.items() if values}
    picks = Picks(
        int(picked.get("home", 0)),
        int(picked.get("hour", shown.hour)),
        picked.get("language", shown.language),
        picked.get("game", shown.game),
    )
    if picks.hour not in HOURS or picks.language not in LANGUAGES or picks.game not in PRESETS:
        raise Refusal(EXPIRED)
    return picks


def try_again(why: str, picks: Picks) -> Content:
    """Its button opens the form as it was sent."""
    return Content(why, buttons=[set_up_button()._replace(action="set-up-again", values=picks)])


def _menu(name: str, choices: list[discord.SelectOption], shown: str) -> discord.ui.Item[Any]:
    for choice in choices:
        choice.default = choice.value == shown
    return discord.ui.Select(custom_id=name, options=choices, required=False)
