"""Who sits where, and how they stand, for the card and /status."""

from collections.abc import Callable, Sequence

from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.modes import wording_for
from bot.features.games.wording.players import computer, team, who
from bot.platform.i18n import _
from bot.platform.names import name_of
from referee.game.modes.teams import TEAMS


def in_lobby(record: GameRecord, free_seats: int) -> list[str]:
    """Teams are shown as they would play if the game started now."""
    game, free = record.play, f"*{_('open')}*"
    people = [name_of(user, record.names) for user in record.users]
    computers = [computer()] * game.options.computers
    if sides := game.sides_at_start(len(people)):
        lines = _by_team(_numbered(people + computers), sides, team)
        return [*lines, _("To switch sides, press **Join** again.")]
    return _numbered([*people, *[free] * free_seats, *computers])


def at_start(record: GameRecord) -> list[str]:
    game = record.play
    lines = _numbered([_name(record, seat) for seat in game.seats])
    if not game.sides:
        return lines
    lives = wording_for(game.options).score(game.options.lives, 0)
    return _by_team(lines, game.sides, lambda side: f"{team(side)} · {lives}")


def standing(record: GameRecord) -> list[str]:
    """Each side's score, with a mark on those who are asked for a word."""
    game = record.play

    def with_score(name: str, side: int, is_asked: bool) -> str:
        score = wording_for(game.options).score(game.lives[side], game.points[side])
        return " · ".join(filter(None, (name, score))) + (" ◀" if is_asked else "")

    def seat_line(seat: int) -> str:
        name = _name(record, seat)
        if not game.may_play(seat):
            return f"{name} · {_('out')}"
        return name if game.sides else with_score(name, seat, game.is_on_turn(seat))

    lines = _numbered([*map(seat_line, game.seats)])
    if not game.sides:
        return lines
    return _by_team(
        lines, game.sides, lambda side: with_score(team(side), side, side in game.on_turn)
    )


def _by_team(seats: list[str], sides: Sequence[int], heading: Callable[[int], str]) -> list[str]:
    lines = []
    for side in TEAMS:
        members = [seat for seat, own in zip(seats, sides, strict=True) if own == side]
        lines += [heading(side), *(members or [f"*{_('open')}*"])]
    return lines


def _numbered(names: list[str]) -> list[str]:
    return [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]


def _name(record: GameRecord, seat: int) -> str:
    is_computer = record.play.is_computer(seat)
    return who(record, seat) if is_computer else name_of(record.user_in(seat), record.names)
