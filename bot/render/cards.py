"""The lobby card and /status."""

from dataclasses import replace

import discord

from bot.render import counts, endless
from bot.render.buttons import Button
from bot.render.i18n import N_, _, in_game_language, n_
from bot.render.messages import Content, Line
from bot.render.options import option_lines, rules
from bot.render.phrases import BLURPLE, computer, mention, recent_words, who
from bot.render.turns import turn_and_clock
from bot.table.record import Record
from referee.events import Ending
from referee.options import PRESETS

CHAT = N_(
    "On your turn, one word is a move. Remarks such as “nice” count only if they fit; "
    "sentences and (brackets) are just chat."
)
PRESET_NAMES = {
    "classic": N_("Classic"),
    "knockout": N_("Knockout"),
    "points": N_("Points"),
    "computer": N_("With a computer"),
}


@in_game_language
def card(record: Record) -> Content:
    game = record.game
    if game.options.endless:
        return endless.card(record)
    if game.started:
        return _sheet(record, _("started"), [who(record, seat) for seat in game.seats])
    if game.ended:
        why = _("nobody came") if game.ended.reason is Ending.IDLE else _("called off")
        return Content(
            _("This word-chain lobby is closed: {why}. `/startgame` opens a new one.", why=why)
        )

    free = game.options.people - len(record.users) if game.options.players else 0
    names = [*map(mention, record.users), *[f"*{_('open')}*"] * free]
    stage = n_("waiting for {n} more player", "waiting for {n} more players", free)
    if game.awaited or not free:
        stage = _("checking that everyone is here") if game.awaited else _("anyone can join")
    message = _sheet(record, stage, names + [computer()] * game.options.computers)
    message.buttons = [
        Button(_("Join"), "join", (record.id,), discord.ButtonStyle.success),
        Button(_("Leave"), "leave", (record.id,)),
        Button(_("Start now"), "start", (record.id,), discord.ButtonStyle.primary),
    ]
    if not game.options.players:
        message.buttons += [
            Button(_(PRESET_NAMES[name]), "preset", (record.id, number), row=1)
            for number, name in enumerate(PRESETS)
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
        name = who(record, seat)
        if seat not in game.lives:
            name += f" · {_('out')}"
        elif game.options.mode == "knockout":
            name += f" · {counts.lives(game.lives[seat])}"
        elif game.options.mode == "points":
            name += f" · {counts.points(game.points[seat])}"
        names.append(name + (" ◀" if seat == game.seat else ""))
    message = _sheet(record, _("word {position}", position=game.position), names)
    message.text = "\n".join(
        [message.text, *recent_words(game), turn_and_clock(record, time_left, now)]
    )
    message.buttons = [
        Button(_("Join"), "enter", (record.id,)),
        Button(_("Hint"), "hint", (record.id,)),
    ]
    if not game.options.checks_words:
        message.buttons.append(Button(_("Challenge"), "challenge", (record.id, game.turn)))
    message.buttons.append(Button(_("Offer to stop"), "agree", (record.id,)))
    return message


def _sheet(record: Record, stage: str, names: list[str]) -> Content:
    options = record.game.options
    seats = [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]
    embed = discord.Embed(description=f"{rules(options.language)}\n{_(CHAT)}", colour=BLURPLE)
    if lines := option_lines(replace(options, thread=record.in_own_thread)):
        embed.add_field(name=_("Options"), value="\n".join(lines))
    if not record.game.started and options.players:
        embed.set_footer(text=_("Starts when full, or when player 1 presses Start now."))
    elif not record.game.started:
        embed.set_footer(text=_("Player 1 picks a way to play, and presses Start now."))
    return Content("\n".join([f"🔗 **{_('Word chain')}** · {stage}", *seats]), embed=embed)
