"""The lobby card and /status."""

from dataclasses import replace
from functools import partial

import discord

from bot.render import option_form
from bot.render.buttons import Button
from bot.render.i18n import N_, _, in_game_language, n_
from bot.render.messages import Content, Line
from bot.render.modes import wording_for
from bot.render.names import name_of
from bot.render.options import option_lines, rules_of
from bot.render.phrases import BLURPLE, computer, evening_score, mention, recent_words, who
from bot.render.turns import give_up_button, turn_and_clock
from bot.table.record import Record
from referee.events import Ending
from referee.modes.mode import Action
from referee.options import PRESETS

PRESET_NAMES = {
    "classic": N_("Classic"),
    "knockout": N_("Knockout"),
    "points": N_("Points"),
    "computer": N_("With a computer"),
}


@in_game_language
def card(record: Record) -> Content:
    game = record.game
    if game.started or not game.mode.has_lobby:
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
            Button(_(PRESET_NAMES[name]), "preset", (record.id, name), row=2) for name in PRESETS
        ]
    return message


@in_game_language
def open_lobby(record: Record, *, is_different: bool = False) -> Content:
    """A copy of the card, for a channel where it has scrolled away."""
    if record.game.awaited:
        return roll_call(record)
    message = card(record)
    heading = (
        _("A lobby is open here, with other options.")
        if is_different
        else _("A lobby is open here.")
    )
    return message.after([Line(heading)]) if message.buttons else message


def alone(game_id: int) -> Content:
    text = _("Nobody else has joined yet. Wait for a friend, or play alone.")
    return Content(text, buttons=[Button(_("Play alone"), "alone", (game_id,))])


def roll_call(record: Record) -> Content:
    awaited = [record.user_in(seat) for seat in record.game.awaited]
    names = " ".join(map(mention, awaited))
    return Content(
        "⏱️ " + _("This game has a clock, so it starts when everyone is here: {names}", names=names),
        awaited,
        buttons=[
            Button(_("I'm here"), "here", (record.id,), discord.ButtonStyle.success),
            Button(_("Free their seats"), "free", (record.id,)),
        ],
    )


def status(record: Record, time_left: float | None, now: float) -> Content:
    game, names = record.game, []
    for seat in game.seats:
        score = _("out")
        if seat in game.lives:
            score = wording_for(game.options).score(game.lives[seat], game.points[seat])
        mark = " ◀" if seat == game.seat else ""
        name = _seated(record, seat)
        names.append(f"{name} · {score}{mark}" if score else name + mark)
    heading = wording_for(game.options).status(record, names)
    text = "\n".join([heading, *recent_words(game), turn_and_clock(record, time_left, now)])
    buttons = {
        Action.JOIN: Button(_("Join"), "enter", (record.id,)),
        Action.HINT: Button(_("Hint"), "hint", (record.id,)),
        Action.CHALLENGE: Button(_("Challenge"), "challenge", (record.id, game.turn)),
        Action.GIVE_UP: give_up_button(record),
        Action.STOP: Button(_("Offer to stop"), "agree", (record.id,)),
    }
    if game.options.checks_words:
        del buttons[Action.CHALLENGE]
    offered = [button for action, button in buttons.items() if action in game.mode.actions]
    return Content(text, embed=_rules(record), buttons=offered)


def _seated(record: Record, seat: int) -> str:
    is_computer = record.game.is_computer(seat)
    return who(record, seat) if is_computer else name_of(record.user_in(seat), record.names)


def _sheet(record: Record, stage: str, names: list[str]) -> Content:
    heading = wording_for(record.game.options).heading(record, stage, names)
    score = evening_score(record, partial(name_of, names=record.names))
    return Content("\n".join([heading, *score]), embed=_rules(record))


def _rules(record: Record) -> discord.Embed:
    options, wording = record.game.options, wording_for(record.game.options)
    description = f"{rules_of(options)}\n{wording.guide_for(options)}"
    embed = discord.Embed(description=description, colour=BLURPLE)
    if lines := option_lines(replace(options, thread=record.in_own_thread)):
        embed.add_field(name=_("Options"), value="\n".join(lines))
    if record.game.mode.has_lobby and not (record.game.started or options.players):
        embed.set_footer(text=_("Player 1 presses Start now when everyone is in."))
    return embed
