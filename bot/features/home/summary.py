"""What /settings says of a server's home."""

from datetime import datetime

import discord

from bot.db.days import zone_named
from bot.features.home.home import Home
from bot.features.home.zones import Place, zone_label
from bot.platform.buttons import Button
from bot.platform.i18n import _
from referee.daily.puzzle import PUZZLE_LANGUAGES


def set_up_button() -> Button:
    return Button(_("Set up"), "set-up", style=discord.ButtonStyle.primary)


def home_lines(home: Home, language: str, now: float, place: Place | None = None) -> list[str]:
    """A place that has just been chosen is named in full, with its country."""
    zone = _("The day goes by **{zone}**.", zone=place.label if place else zone_label(home.zone))
    time = f"{datetime.fromtimestamp(now, zone_named(home.zone)):%H:%M}"
    return [*_post(home, language), f"🌍 {zone} {_('It is **{time}** there now.', time=time)}"]


def _post(home: Home, language: str) -> list[str]:
    channel = f"<#{home.channel_id}>"
    if home.is_lost:
        text = _(
            "The morning post is off, because I lost its channel, {channel}. "
            "Choose a home channel again with **Set up**.",
            channel=channel,
        )
        return [f"⚠️ {text}"]
    if not home.due_at:
        return [
            "🌅 " + _("There is no morning post until you choose a home channel in **Set up**.")
        ]
    facts = {"channel": channel, "hour": f"{home.hour:02}:00"}
    lines = ["🌅 " + _("The morning post comes in {channel} at **{hour}**.", **facts)]
    if not home.mornings_left:
        text = _("It went quiet after a week with no play. It comes back after anyone plays.")
        lines.append(f"💤 {text}")
    elif language in PUZZLE_LANGUAGES:
        lines[0] += " " + _("The next is on {time}.", time=f"<t:{home.due_at:.0f}:f>")
    else:
        lines[0] += " " + _("This language has no daily puzzle, so it comes only with other news.")
    return lines
