"""/help, which is the players' guide in brief, and the greeting."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.channel.wording.rules import rules, twists
from bot.channel.wording.turns import USE_PLAY
from bot.features.daily import DAILY_GOAL
from bot.features.endless import CHAIN_GUIDE, KARMA_EXPLAINED
from bot.features.games import GAME_GUIDE, GAMES
from bot.features.privacy import host_links, privacy_summary
from bot.platform.buttons import Menu
from bot.platform.command_mentions import with_mentions
from bot.platform.content import BLURPLE, Content
from bot.platform.host import HostInfo
from bot.platform.i18n import N_, _
from referee.options import CHAIN_ONLY, DECLARED, GAME_OPTIONS, PLAYERS_HELP

Command = app_commands.Command[Any, ..., Any] | app_commands.Group
START = "start"


class Topic(NamedTuple):
    """One page. Its text is followed by a line for each of its commands."""

    title: str
    text: Callable[[HostInfo], list[str]]
    commands: str = ""
    is_for_moderators: bool = False


def greeting(hears_words: bool) -> str:
    text = _(
        "I referee word chain. `/startgame` opens a game, `/daily` shows today's puzzle, "
        "and `/help` has the rest."
    )
    return f"👋 {text}" if hears_words else f"👋 {text}\n{_(USE_PLAY)}"


def page(
    name: str, commands: Iterable[Command], language: str, host: HostInfo, *, is_moderator: bool
) -> Content:
    """`language` is the one that is played here."""
    topics = {key: t for key, t in TOPICS.items() if is_moderator or not t.is_for_moderators}
    name = name if name in topics else START
    topic, by_name = topics[name], {command.name: command for command in commands}
    lines = [rules(language)] if name == START else []
    lines += topic.text(host)
    lines += ["", *(line for each in topic.commands.split() for line in _usage(by_name[each]))]
    embed = discord.Embed(
        title=_(topic.title), description="\n".join(lines).strip(), colour=BLURPLE
    )
    choices = {key: _(each.title) for key, each in topics.items() if key != name}
    return Content(embed=embed, menu=Menu(_("More help"), "help", choices))


def _usage(command: Command) -> list[str]:
    if isinstance(command, app_commands.Group):
        return [line for each in command.commands for line in _usage(each)]
    own = " ".join(option.name for option in command.parameters if option.name not in DECLARED)
    usage = with_mentions(f"`/{command.qualified_name} {own}".strip() + "`")
    return [f"{usage} · {_(command.description)}"]


def _options(names: Iterable[str]) -> list[str]:
    return [f"`{name}` {_(DECLARED[name].help)}" for name in names]


def _start(host: HostInfo) -> list[str]:
    return [
        _("The first to slip is out.") + " " + _(GAME_GUIDE),
        "",
        _("To begin, use `/startgame`. Friends press **Join**, and you press **Start now**."),
        _("Alone? Try today's puzzle: `/daily`"),
        "",
        *host_links(host),
    ]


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


def _daily(host: HostInfo) -> list[str]:
    more = _(
        "Par is the best score with everyday nouns. Finish a puzzle each day to keep your streak. "
        "`/leaderboard by:daily` ranks this server."
    )
    return [_(DAILY_GOAL), more]


def _chains(host: HostInfo) -> list[str]:
    limits = _(
        "A newcomer cannot break a long chain, each person can spend one save a day, "
        "and `/hint` works three times a day."
    )
    return [_(CHAIN_GUIDE), limits, "", _(KARMA_EXPLAINED)]


def _privacy(host: HostInfo) -> list[str]:
    return [*privacy_summary(host), *host_links(host)]


TOPICS = {
    START: Topic(N_("How to play word chain"), _start),
    "games": Topic(N_("Games"), _games),
    "game": Topic(
        N_("During a game"), _game, "status play hint challenge define joingame leavegame stopgame"
    ),
    "options": Topic(N_("Options"), _game_options),
    "twists": Topic(N_("Twists"), _twists),
    "daily": Topic(N_("Daily puzzle"), _daily, "daily"),
    "chains": Topic(N_("Endless word chain"), _chains),
    "standings": Topic(N_("Standings"), lambda host: [], "stats leaderboard"),
    "privacy": Topic(N_("Privacy"), _privacy, "forgetme"),
    "endless": Topic(N_("Moderators: chains"), lambda host: _options(CHAIN_ONLY), "endless", True),
    "moderate": Topic(N_("Moderators: members"), lambda host: [], "moderate", True),
    "settings": Topic(N_("Moderators: settings"), lambda host: [], "settings words", True),
}
