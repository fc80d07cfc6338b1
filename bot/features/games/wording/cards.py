"""The lobby card and /status."""

from dataclasses import replace
from functools import partial

import discord

from bot.channel.wording.rules import rules_embed, rules_of, shared_option_lines
from bot.channel.wording.turns import hint_button
from bot.channel.wording.words import in_game_language, recent_words
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import ALONE
from bot.features.games.wording import option_form
from bot.features.games.wording.evening import evening_score
from bot.features.games.wording.modes import wording_for
from bot.features.games.wording.players import computer, who
from bot.features.games.wording.prompts import give_up_button, turn_and_clock
from bot.platform.buttons import Button
from bot.platform.content import Content, Line
from bot.platform.i18n import N_, _, n_
from bot.platform.names import mention, name_of
from referee.options import GAME_OPTIONS, PRESETS, Options
from referee.play.events import Ending

GAME_GUIDE = N_(
    "On your turn, a word on its own can be taken for a move. "
    "Sentences and remarks such as “nice” cost nothing."
)
_GUIDE_WITHOUT_CHAT = N_("On your turn, every single word is a move. Sentences cost nothing.")
PRESET_NAMES = {
    "classic": N_("Classic"),
    "knockout": N_("Knockout"),
    "blitz": N_("Blitz"),
    "party": N_("Party"),
    "teams": N_("Teams"),
    "points": N_("Points"),
    "computer": N_("With a computer"),
}


@in_game_language
def card(record: GameRecord) -> Content:
    game = record.play
    if game.started:
        return _sheet(record, _("started"), [_seated(record, seat) for seat in game.seats])
    if game.ended:
        why = _("nobody came") if game.ended.reason is Ending.IDLE else _("called off")
        return Content(
            _("This word-chain lobby is closed: {why}. `/startgame` opens a new one.", why=why)
        )

    free = game.options.people - len(record.users) if game.options.players else 0
    names = [*(name_of(user, record.names) for user in record.users), *[f"*{_('open')}*"] * free]
    stage = n_("waiting for {n} more player", "waiting for {n} more players", free)
    if game.awaited or not free:
        stage = _("checking that everyone is here") if game.awaited else _("anyone can join")
    message = _sheet(record, stage, names + [computer()] * game.options.computers)
    message.buttons = [
        Button(_("Join"), "join", (record.id,), discord.ButtonStyle.success),
        Button(_("Leave"), "leave", (record.id,)),
        Button(_("Start now"), "start", (record.id,), discord.ButtonStyle.primary),
        *option_form.buttons(record),
    ]
    if not game.options.players:
        message.buttons += [
            Button(_(PRESET_NAMES[name]), "preset", (record.id, name), row=2 + n // 4)
            for n, name in enumerate(PRESETS)
        ]
    return message


@in_game_language
def open_lobby(record: GameRecord, *, is_different: bool = False) -> Content:
    """A copy of the card, for a channel where it has scrolled away."""
    if record.play.awaited:
        return roll_call(record)
    message = card(record)
    heading = (
        _("A lobby is open here, with other options.")
        if is_different
        else _("A lobby is open here.")
    )
    return message.after([Line(heading)]) if message.buttons else message


@in_game_language
def thread_name(record: GameRecord) -> str:
    return _("Word chain")


def alone(game_id: int) -> Content:
    return Content(_(ALONE), buttons=[Button(_("Play alone"), "alone", (game_id,))])


def roll_call(record: GameRecord) -> Content:
    awaited = [record.user_in(seat) for seat in record.play.awaited]
    names = " ".join(map(mention, awaited))
    return Content(
        "⏱️ " + _("This game has a clock, so it starts when everyone is here: {names}", names=names),
        awaited,
        buttons=[
            Button(_("I'm here"), "here", (record.id,), discord.ButtonStyle.success),
            Button(_("Free their seats"), "free", (record.id,)),
        ],
    )


def status(record: GameRecord, time_left: float | None, now: float) -> Content:
    game, names = record.play, []
    for seat in game.seats:
        side, score = game.side_of(seat), _("out")
        if game.may_play(seat):
            score = wording_for(game.options).score(game.lives[side], game.points[side])
        name = " · ".join(filter(None, (_seated(record, seat), score)))
        names.append(f"{name} ◀" if game.is_on_turn(seat) else name)
    heading = _heading(_("word {position}", position=game.position), names)
    text = "\n".join([heading, *recent_words(game), turn_and_clock(record, time_left, now)])
    challenge = Button(_("Challenge"), "challenge", (record.id, game.turn))
    buttons = [
        Button(_("Join"), "enter", (record.id,)),
        hint_button(record),
        *([] if game.options.checks_words else [challenge]),
        give_up_button(record),
        Button(_("Offer to stop"), "agree", (record.id,)),
    ]
    return Content(text, embed=_rules(record), buttons=buttons)


def option_lines(options: Options) -> list[str]:
    """A line for each option that is on, in the order of their declarations."""
    lines = shared_option_lines(options) | {"mode": wording_for(options).option_line(options)}
    if options.timer:
        lines["timer"] = "⏱️ " + _("**{seconds} seconds** a turn", seconds=options.timer)
    if options.strict:
        lines["strict"] = "🚨 " + _("**Strict:** an unknown word is a mistake")
    elif options.dictionary:
        lines["dictionary"] = "📖 " + _("**Dictionary** words only, unless the table allows one")
    if options.computers:
        computers = n_("{n} computer", "{n} computers", options.computers)
        lines["computers"] = f"🤖 **{computers}**, {_(options.difficulty)}"
    if options.thread:
        lines["thread"] = "🧵 " + _("Played in its own **thread**")
    if options.pace == "slow":
        lines["pace"] = "🌙 " + _("**Slow:** a game over days")
    return [lines[name] for name in GAME_OPTIONS if lines.get(name)]


def _heading(stage: str, names: list[str]) -> str:
    seats = [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]
    return "\n".join([f"🔗 **{_('Word chain')}** · {stage}", *seats])


def _seated(record: GameRecord, seat: int) -> str:
    is_computer = record.play.is_computer(seat)
    return who(record, seat) if is_computer else name_of(record.user_in(seat), record.names)


def _sheet(record: GameRecord, stage: str, names: list[str]) -> Content:
    score = evening_score(record, partial(name_of, names=record.names))
    return Content("\n".join([_heading(stage, names), *score]), embed=_rules(record))


def _rules(record: GameRecord) -> discord.Embed:
    options = replace(record.play.options, thread=record.in_own_thread)
    guide = _(GAME_GUIDE if options.chat else _GUIDE_WITHOUT_CHAT)
    embed = rules_embed(f"{rules_of(options)}\n{guide}", option_lines(options))
    if not (record.play.started or options.players):
        embed.set_footer(text=_("Player 1 presses Start now when everyone is in."))
    return embed
