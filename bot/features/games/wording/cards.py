"""The lobby card and /status. Only what the channel sees is put into the game's language."""

from dataclasses import replace
from functools import partial

import discord

from bot.channel.wording.rules import rules_embed, rules_of, shared_option_lines
from bot.channel.wording.turns import hint_button
from bot.channel.wording.words import in_game_language, recent_words
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import ALONE
from bot.features.games.engine.roll_call import call_ends_at, seconds_to_answer
from bot.features.games.wording import roster
from bot.features.games.wording.evening import evening_score
from bot.features.games.wording.game_menu import GAMES, game_menu
from bot.features.games.wording.modes import wording_for
from bot.features.games.wording.prompts import give_up_button, turn_and_clock
from bot.features.games.wording.topics import topic_lines
from bot.platform.buttons import Button
from bot.platform.content import Content, Line
from bot.platform.i18n import _, n_
from bot.platform.names import mention, name_of
from bot.times import countdown, date_and_countdown
from referee.options import GAME_OPTIONS, Options
from referee.play.events import Ending

THREAD_NAME_ROOM = 100


@in_game_language
def card(record: GameRecord) -> Content:
    return _card(record)


def _card(record: GameRecord) -> Content:
    game = record.play
    if game.started:
        return _sheet(record, _("started"), roster.at_start(record))
    if game.ended:
        why = _("nobody came") if game.ended.reason is Ending.IDLE else _("called off")
        return Content(
            _("This word-chain lobby is closed: {why}. `/startgame` opens a new one.", why=why)
        )

    free = game.options.people - len(record.users) if game.options.players else 0
    stage = n_("waiting for {n} more player", "waiting for {n} more players", free)
    if game.awaited or not free:
        stage = _("checking that everyone is here") if game.awaited else _("anyone can join")
    if game.starts_at and not game.awaited:
        stage = _("starts {when}", when=date_and_countdown(game.starts_at))
    message = _sheet(record, stage, roster.in_lobby(record, free))
    message.buttons = [
        Button(_("Join"), "join", (record.id,), discord.ButtonStyle.success),
        Button(_("Leave"), "leave", (record.id,)),
        Button(_("Start now"), "start", (record.id,), discord.ButtonStyle.primary),
        Button(_("Options"), "options", (record.id,)),
    ]
    message.menu = game_menu(_("Choose a game"), "preset", record.id)
    return message


def open_lobby(record: GameRecord, *, is_different: bool = False) -> Content:
    """A copy of the card, for a channel where it has scrolled away."""
    if record.play.awaited:
        return roll_call(record, call_ends_at(record))
    message = _card(record)
    heading = (
        _("A lobby is open here, with other options.")
        if is_different
        else _("A lobby is open here.")
    )
    return message.after([Line(heading)]) if message.buttons else message


def in_the_way(record: GameRecord, *, is_different: bool = False) -> Content:
    """The answer to someone who wants to open a lobby where there is one already."""
    if not record.play.starts_at or record.play.awaited:
        return open_lobby(record, is_different=is_different)
    heading = _(
        "A game is planned here. To play now, use `/startgame` in a thread or another channel. "
        "Player 1 or a moderator can call this one off with `/stopgame`."
    )
    return _card(record).after([Line(heading)])


@in_game_language
def thread_name(record: GameRecord, *, with_host: bool) -> str:
    game = _(GAMES[record.play.options.mode].name)
    # A thread's name is plain text, so nothing in it needs an escape.
    host = "".join(filter(str.isprintable, record.names.get(record.host or 0, ""))).strip()
    if not (host and with_host):
        return f"{_('Word chain')} · {game}"
    return _("{game}, hosted by {host}", game=game, host=host)[:THREAD_NAME_ROOM]


def alone(game_id: int) -> Content:
    return Content(_(ALONE), buttons=[Button(_("Play alone"), "alone", (game_id,))])


def roll_call(record: GameRecord, ends_at: float) -> Content:
    awaited = [record.user_in(seat) for seat in record.play.awaited]
    names = " ".join(map(mention, awaited))
    # The live part can freeze on a phone, so the seconds are printed too.
    wait = {"seconds": seconds_to_answer(record), "when": countdown(ends_at)}
    buttons = [Button(_("I'm here"), "here", (record.id,), discord.ButtonStyle.success)]
    if record.play.starts_at:
        call = _("Time to play! Press **I'm here**: {names}", names=names)
        limit = _(
            "You have {seconds} seconds. The game starts {when} with whoever has answered, "
            "or sooner if everyone has.",
            **wait,
        )
    else:
        call = _("This game has a clock, so it starts when everyone is here: {names}", names=names)
        limit = _("They get {seconds} seconds to answer. Their seats can be freed {when}.", **wait)
        buttons.append(Button(_("Free their seats"), "free", (record.id,)))
    return Content(f"⏱️ {call}\n{limit}", awaited, buttons=buttons)


def called_off(record: GameRecord) -> Content:
    guests, when = record.users[1:], f"<t:{record.play.starts_at}:f>"
    text = _("The game that was planned for {when} has been called off.", when=when)
    return Content(f"{text}\n{' '.join(map(mention, guests))}", guests, silent=True)


def too_few(record: GameRecord) -> Content:
    """What becomes of a planned game whose roll call found too few people."""
    game = record.play
    if game.ended:
        return Content(_("Nobody answered, so this game is off. `/startgame` opens a new lobby."))
    if game.starts_at:
        when = date_and_countdown(game.starts_at)
        return Content(_("Too few answered, so the game stays planned for {when}.", when=when))
    text = _(
        "Too few answered, so the lobby stays open for latecomers. "
        "{name} can start or change the game.",
        name=name_of(record.user_in(1), record.names),
    )
    # With Join first, the history would pass this off as the card.
    join, _leave, start, options = _card(record).buttons
    return Content(text, buttons=[start, options, join])


def status(record: GameRecord, time_left: float | None, now: float) -> Content:
    game = record.play
    heading = _heading(_("word {position}", position=game.position), roster.standing(record))
    text = "\n".join([heading, *recent_words(game), turn_and_clock(record, time_left, now)])
    challenge = Button(_("Challenge"), "challenge", (record.id, game.turn))
    buttons = [
        Button(_("Join"), "enter", (record.id,)),
        *([] if game.options.topic else [hint_button(record)]),
        *([] if game.options.checks_words or game.mode.is_all_at_once else [challenge]),
        give_up_button(record),
        Button(_("Offer to stop"), "agree", (record.id,)),
    ]
    return Content(text, embed=_rules(record), buttons=buttons)


def option_lines(options: Options) -> list[str]:
    """A line for each option that is on, in the order of their declarations."""
    mode = wording_for(options)
    lines = shared_option_lines(options) | {"mode": mode.option_line(options)}
    if options.timer:
        lines["timer"] = f"⏱️ {_(mode.clock, seconds=options.timer)}"
    lines["dictionary"] = mode.dictionary_line(options)
    if options.computers:
        computers = n_("{n} computer", "{n} computers", options.computers)
        lines["computers"] = f"🤖 **{computers}**, {_(options.difficulty)}"
    if options.thread:
        lines["thread"] = "🧵 " + _("Played in its own **thread**")
    if options.pace == "slow":
        lines["pace"] = "🌙 " + _("**Slow:** a game over days")
    return [lines[name] for name in GAME_OPTIONS if lines.get(name)]


def _heading(stage: str, seats: list[str]) -> str:
    return "\n".join([f"🔗 **{_('Word chain')}** · {stage}", *seats])


def _sheet(record: GameRecord, stage: str, seats: list[str]) -> Content:
    score = evening_score(record, partial(name_of, names=record.names))
    return Content("\n".join([_heading(stage, seats), *score]), embed=_rules(record))


def _rules(record: GameRecord) -> discord.Embed:
    options = replace(record.play.options, thread=record.in_own_thread)
    guide = wording_for(options).guide(options)
    text = "\n".join([*topic_lines(record.play), rules_of(options), guide])
    embed = rules_embed(text, option_lines(options))
    if record.play.started:
        return embed
    if record.play.starts_at:
        text = _("Those who join are called when it is time. Player 1 can start it early.")
        return embed.set_footer(text=text)
    if options.players:
        return embed.set_footer(text=_("If fewer come, player 1 presses Start now."))
    return embed.set_footer(text=_("Player 1 presses Start now when everyone is in."))
