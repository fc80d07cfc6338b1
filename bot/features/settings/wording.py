"""/settings and /words."""

import math

import discord

from bot.channel.store.house_rules import MAX_WORDS
from bot.features.games import option_lines
from bot.features.home import Home, Place, home_lines, set_up_button
from bot.platform import counts
from bot.platform.buttons import Button
from bot.platform.content import BLURPLE, Content
from bot.platform.i18n import N_, _
from bot.platform.pages import page_buttons, page_of
from referee.clashes import unavailable
from referee.game.option_rules import choose
from referee.languages import LANGUAGES
from referee.options import MAX_SEATS, NO_DEFAULTS, Options
from referee.words.dictionary import Vocabulary
from referee.words.own_themes import name_of_theme

WORDS_PER_PAGE = 50
CLEARED = N_("This server's standings are cleared.")
UNKNOWN_ZONE = N_(
    "Nothing was changed, as I do not know that time zone. "
    "Give a large city near you, such as `Berlin` or `Los Angeles`, or an offset such as `UTC+2`."
)
NAMESAKES = N_("Nothing was changed, as several places have that name. Type one of these:")
NOT_A_WORD = N_(
    "Give single words of the chosen `language`, with commas between them. "
    "Join the parts of a name with hyphens."
)
TOO_SHORT = N_("A word under {number} letters is illegal whatever the dictionary says.")
FULL = N_("A server can have {number} words of its own. Make room with `/words remove`.")
NOT_LISTED = N_("That is not on this server's list. `/words list` shows what is.")


def with_places(advice: str, places: list[Place]) -> str:
    """Each place is written so that it can be typed, and then means no other."""
    addresses = [place.address for place in places]
    names = (
        p.address if p.address and addresses.count(p.address) == 1 else p.label for p in places
    )
    return "\n".join([_(advice), *(f"- `{name}`" for name in names)])


def settings(
    home: Home, defaults: Options, is_locked: bool, now: float, place: Place | None
) -> Content:
    lines = option_lines(choose(MAX_SEATS, {}, defaults))
    for name in unavailable(defaults):
        option = f"`{name}:{name_of_theme(getattr(defaults, name))}`"
        lines.append("💤 " + _("{option} applies only in languages that have it", option=option))
    if not defaults.computers and defaults.difficulty != NO_DEFAULTS.difficulty:
        lines.append("🤖 " + _("Any computers play **{level}**", level=_(defaults.difficulty)))
    text = "\n".join(lines) or _("None: `/startgame` plays just the three rules.")
    how = (
        _("They are locked.")
        if is_locked
        else _("An option typed in `/startgame` wins over a default.")
    )
    text += f"\n\n{_('Change them with options, as in `/settings timer:30`.')} {how}"
    embed = discord.Embed(title=_("This server's defaults"), description=text, colour=BLURPLE)
    buttons = [
        set_up_button(),
        Button(_("Game defaults"), "defaults"),
        Button(_("Reset defaults"), "reset"),
        Button(_("Clear standings"), "ask-clear"),
    ]
    return Content(
        "\n".join(home_lines(home, defaults.language, now, place)), embed=embed, buttons=buttons
    )


def unusable_home(channel_id: int, missing: list[str]) -> str:
    return _(
        "Nothing was changed. To post in {channel}, I need these permissions there: {names}.",
        channel=f"<#{channel_id}>",
        names=", ".join(f"**{_(name)}**" for name in missing),
    )


def confirm_clearing() -> Content:
    return Content(
        _("This erases everyone's stats, ratings and records in this server. It cannot be undone."),
        buttons=[
            Button(_("Clear all standings"), "clear", style=discord.ButtonStyle.danger),
            Button(_("Cancel"), "cancel"),
        ],
    )


def allowed(words: set[str]) -> str:
    return _("Added {words} to this server's dictionary.", words=counts.words(len(words)))


def blocked(words: set[str]) -> str:
    return _(
        "Blocked {words}. Old endings and recaps are being masked too.",
        words=counts.words(len(words)),
    )


def removed(words: set[str]) -> str:
    return _("Removed {words} from this server's list.", words=counts.words(len(words)))


def word_list(vocabulary: Vocabulary, number: int) -> Content:
    words = [*sorted(vocabulary.allowed), *sorted(vocabulary.blocked)]
    pages = max(math.ceil(len(words) / WORDS_PER_PAGE), 1)
    number = min(max(number, 1), pages)
    on_page = words[(number - 1) * WORDS_PER_PAGE :][:WORDS_PER_PAGE]
    sections = [
        f"**{name}**\n{', '.join(listed)}"
        for name, group in ((_("Allowed"), vocabulary.allowed), (_("Blocked"), vocabulary.blocked))
        if (listed := [word for word in on_page if word in group])
    ]
    text = "\n\n".join(sections) or _("None yet. Add some with `/words allow` or `/words block`.")
    embed = discord.Embed(title=_("This server's own words"), description=text, colour=BLURPLE)
    name = LANGUAGES[vocabulary.language].name
    embed.set_footer(text=f"{name} · {len(words)}/{MAX_WORDS} · {page_of(number, pages)}")
    turner = Button("", "words", (vocabulary.language,))
    return Content(embed=embed, buttons=page_buttons(turner, number, pages))
