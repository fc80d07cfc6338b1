"""/help, which is the players' guide in brief, and the greeting."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.channel.wording.rules import rules, twists
from bot.channel.wording.turns import USE_PLAY
from bot.features.daily import DAILY_GOAL, play_button
from bot.features.endless import CHAIN_GUIDE, KARMA_EXPLAINED
from bot.features.games import GAME_GUIDE, GAMES
from bot.features.home import set_up_button
from bot.features.privacy import host_links, privacy_summary
from bot.features.standings import Pastime
from bot.platform.buttons import Button, Menu
from bot.platform.command_mentions import with_mentions
from bot.platform.content import BLURPLE, Content
from bot.platform.host import HostInfo
from bot.platform.i18n import N_, _
from referee.daily.puzzle import PUZZLE_LANGUAGES
from referee.options import CHAIN_ONLY, DECLARED, GAME_OPTIONS, PLAYERS_HELP

Command = app_commands.Command[Any, ..., Any] | app_commands.Group
START = "start"


class Topic(NamedTuple):
    """One page. Its text is followed by a line for each of its commands."""

    title: str
    text: Callable[[HostInfo], list[str]]
    commands: str = ""
    about: Pastime | None = None
    is_for_moderators: bool = False


class Reader(NamedTuple):
    """Who is asking for help, and where."""

    language: str
    """The one that is played here."""
    pastimes: list[Pastime]
    """What this server plays, the most played first."""
    is_moderator: bool
    may_set_up: bool


def greeting(hears_words: bool) -> str:
    lines = ["👋 " + _("I referee word chain."), *_first_steps(may_set_up=False)]
    lines.append(_("`/help` has the rest."))
    return "\n".join(lines if hears_words else [*lines, _(USE_PLAY)])


def page(name: str, commands: Iterable[Command], host: HostInfo, reader: Reader) -> Content:
    topics = _topics_for(reader)
    name = name if name in topics else START
    topic, by_name = topics[name], {command.name: command for command in commands}
    lines, buttons = _opening(reader) if name == START else ([], [])
    lines += topic.text(host)
    lines += ["", *(line for each in topic.commands.split() for line in _usage(by_name[each]))]
    embed = discord.Embed(
        title=_(topic.title), description="\n".join(lines).strip(), colour=BLURPLE
    )
    choices = {key: _(each.title) for key, each in topics.items() if key != name}
    # Only the first page has buttons, and the menu stays in one place as the pages turn.
    menu = Menu(_("More help"), "help", choices, is_on_top=True)
    return Content(embed=embed, buttons=buttons, menu=menu)


def _topics_for(reader: Reader) -> dict[str, Topic]:
    """The first page leads, and then come those about what this server plays the most."""
    order = [*reader.pastimes, None]
    names = [START, *sorted(TOPICS, key=lambda name: order.index(TOPICS[name].about))]
    return {n: TOPICS[n] for n in names if reader.is_moderator or not TOPICS[n].is_for_moderators}


def _opening(reader: Reader) -> tuple[list[str], list[Button]]:
    rule = f"{rules(reader.language)} {_('The first to slip is out.')}"
    puzzle = play_button("" if reader.language in PUZZLE_LANGUAGES else "en")
    buttons = [
        Button(_("Play now"), "play-now", style=discord.ButtonStyle.primary),
        puzzle._replace(label=_("Today's puzzle")),
        *([set_up_button()] if reader.may_set_up else []),
    ]
    return [*_first_steps(may_set_up=reader.may_set_up), "", rule, ""], buttons


def _first_steps(*, may_set_up: bool) -> list[str]:
    set_up = _("**Set up**: someone with **Manage Server** can add a morning post.")
    if may_set_up:
        set_up = _("**Set up**: choose a channel for a morning post, and your time zone.")
    return [
        "🎲 " + _("**Play now**: `/startgame` opens a game for friends to join."),
        "🧩 " + _("**Today's puzzle**: `/daily` is one to solve alone."),
        f"🌅 {set_up}",
    ]


def _usage(command: Command) -> list[str]:
    if isinstance(command, app_commands.Group):
        return [line for each in command.commands for line in _usage(each)]
    own = " ".join(option.name for option in command.parameters if option.name not in DECLARED)
    usage = with_mentions(f"`/{command.qualified_name} {own}".strip() + "`")
    return [f"{usage} · {_(command.description)}"]


def _options(names: Iterable[str]) -> list[str]:
    return [f"`{name}` {_(DECLARED[name].help)}" for name in names]


def _game(host: HostInfo) -> list[str]:
    last_word = _(
        "If I took chat for a mistake, another player can press **That was chat** within a minute. "
        "If you are stuck, press **Give up** in `/status`."
    )
    return [
        _(GAME_GUIDE) + " " + _("If I am not sure what you meant, I remind you first."),
        _("If a remark of yours counted, send your word before anyone follows, and it takes over."),
        last_word,
        _("I notify you only if you have been quiet for a while, or are slow to answer."),
    ]


def _games(host: HostInfo) -> list[str]:
    how = _("Pick one from the menu in a lobby, or under the ending of the last game.")
    return [how, "", *(f"**{_(game.name)}** · {_(game.description)}" for game in GAMES.values())]


def _game_options(host: HostInfo) -> list[str]:
    how = _("Give any of these to `/startgame`. **Options** in a lobby has the common ones.")
    return [how, "", f"`players` {_(PLAYERS_HELP)}", *_options(GAME_OPTIONS)]


def _twists(host: HostInfo) -> list[str]:
    return [f"`{name}` {text[0].upper()}{text[1:]}" for name, text in twists().items()]


def _calls(host: HostInfo) -> list[str]:
    plan = _(
        "`/startgame starts_in:120` plans a game for two hours from now, or for up to a day. "
        "When the time comes I call those who joined, and it starts with whoever answers."
    )
    return [_("Friends press **Join** in a lobby, and its host can press **Start now**."), plan]


def _daily(host: HostInfo) -> list[str]:
    par = _(
        "Par is the best score with everyday nouns. **Try again** can better your score, "
        "until **Show par** ends your day. Equal scores rank by fewer tries."
    )
    streak = _(
        "Finish a puzzle each day to build a streak. It survives one missed day, "
        "and a day on which I never ran is not missed."
    )
    return [_(DAILY_GOAL), "", par, "", streak]


def _mornings(host: HostInfo) -> list[str]:
    post = _(
        "Each morning I post yesterday's scores and today's puzzle in the home channel, "
        "and notify nobody. On Mondays I name the week's champions, and on the first the month's. "
        "I go quiet when nobody has played for a week."
    )
    how = _(
        "There is no post until someone with **Manage Server** presses **Set up** in `/help`. "
        "Days, weeks and months go by the time zone that they choose."
    )
    return [post, "", how]


def _standings(host: HostInfo) -> list[str]:
    text = _(
        "`/leaderboard` opens on what this server plays most. "
        "Its menu has the other boards, last week and last month."
    )
    return [text]


def _chains(host: HostInfo) -> list[str]:
    limits = _(
        "A newcomer cannot break a long chain, each person can spend one save a day, "
        "and `/hint` works three times a day."
    )
    return [_(CHAIN_GUIDE), limits, "", _(KARMA_EXPLAINED)]


def _privacy(host: HostInfo) -> list[str]:
    return [*privacy_summary(host), *host_links(host)]


TOPICS = {
    START: Topic(N_("How to play word chain"), host_links),
    "games": Topic(N_("Games"), _games, about="games"),
    "game": Topic(
        N_("During a game"),
        _game,
        "status play hint challenge define joingame leavegame stopgame",
        "games",
    ),
    "calls": Topic(N_("Calling friends"), _calls, "pingme", "games"),
    "options": Topic(N_("Options"), _game_options, about="games"),
    "twists": Topic(N_("Twists"), _twists, about="games"),
    "daily": Topic(N_("Daily puzzle"), _daily, "daily", "puzzle"),
    "chains": Topic(N_("Endless word chain"), _chains, about="endless"),
    "mornings": Topic(N_("Morning post"), _mornings),
    "standings": Topic(N_("Standings"), _standings, "stats leaderboard"),
    "privacy": Topic(N_("Privacy"), _privacy, "forgetme"),
    "endless": Topic(
        N_("Moderators: chains"),
        lambda host: _options(CHAIN_ONLY),
        "endless",
        is_for_moderators=True,
    ),
    "moderate": Topic(
        N_("Moderators: members"), lambda host: [], "moderate", is_for_moderators=True
    ),
    "settings": Topic(
        N_("Moderators: settings"), lambda host: [], "settings words", is_for_moderators=True
    ),
}
