"""The results of a round that everyone has answered at once."""

from dataclasses import replace

from bot.channel.wording import signs
from bot.channel.wording.lines import reason
from bot.channel.wording.words import MASK, masking, shown
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import who
from bot.platform.i18n import _
from referee.chain import Fault
from referee.game.game import GamePlay
from referee.game.round import Round
from referee.play.events import Slipped

# This leaves room in the message for the next prompt, and for other news.
ROOM = 1600


def results(record: GameRecord, number: int) -> str:
    """Each word with its points and its player's total, the leader first."""
    game = record.play
    name = _("Round {round} of {rounds}", round=number, rounds=game.options.rounds)
    closed = game.closed_rounds[number - 1]
    table = _table(record, closed, is_brief=False)
    if len(table) > ROOM:
        still_wrong = {s: miss for s, miss in closed.misses.items() if s not in closed.answers}
        table = _table(record, closed._replace(misses=still_wrong), is_brief=False)
        table = table.replace("**", "")
    if len(table) > ROOM:
        table = _table(record, closed, is_brief=True).replace("**", "")
    return f"{signs.ROUND_CLOSED} **{name}** · {_('points → total')}\n{table}"


def _table(record: GameRecord, closed: Round, *, is_brief: bool) -> str:
    """A brief table has one line for all who missed in the same way, without their words."""
    game, totals, lines = record.play, closed.totals, []
    groups: dict[str, list[str]] = {}
    for seat in sorted(totals, key=totals.__getitem__, reverse=True):
        name, answer, miss = who(record, seat), closed.answers.get(seat), closed.misses.get(seat)
        if answer or (miss and not is_brief):
            scored = f"**{shown(game, answer)}** +{answer.points}" if answer else "+0"
            why = f" · {_why(game, miss)}" if miss and not is_brief else ""
            lines.append(f"{name} {scored} → **{totals[seat]}**{why}")
        else:
            why = _why_in_general(game, miss) if miss else _("No word")
            groups.setdefault(why, []).append(f"{name} **{totals[seat]}**")
    return "\n".join([*lines, *(f"{why}: {', '.join(names)}" for why, names in groups.items())])


def _why_in_general(game: GamePlay, miss: Slipped) -> str:
    with masking():
        return _why(game, replace(miss, first_said=miss.position)).replace(MASK, "…")


def _why(game: GamePlay, miss: Slipped) -> str:
    if miss.fault is Fault.UNKNOWN_WORD and not miss.word:
        return _("that word is blocked here")
    if miss.fault is Fault.REPEAT and miss.first_said == miss.position:
        return _("“{word}” was already taken", word=shown(game, miss))
    if miss.fault is Fault.OUT_OF_TIME:
        return _("“{word}” came too late for the round before", word=shown(game, miss))
    return reason(game, miss)
