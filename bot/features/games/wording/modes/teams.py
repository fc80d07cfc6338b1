"""The wording of Teams."""

from itertools import filterfalse

from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.modes.knockout import KnockoutWording
from bot.features.games.wording.players import player, team, who
from bot.platform import counts
from bot.platform.i18n import _
from bot.platform.names import listing
from referee.game.events import Joined
from referee.options import Options
from referee.play.events import Slipped


class TeamsWording(KnockoutWording):
    """Speaks to a whole side, and counts its lives."""

    def option_line(self, options: Options) -> str:
        lives = counts.lives(options.lives)
        return "🤝 " + _("**Teams**, {lives} for each side", lives=lives)

    def line_up(self, record: GameRecord) -> str:
        game = record.play
        sides = (_members(record, side, game.seats_of(side)) for side in sorted({*game.sides}))
        return "\n".join([_("Anyone on a side may answer for it."), *sides])

    def asked(self, record: GameRecord) -> str:
        game = record.play
        people = [*filterfalse(game.is_computer, game.asked)]
        return _members(record, game.on_turn[0], people)

    def joined(self, record: GameRecord, event: Joined) -> str:
        side = team(record.play.side_of(event.seat))
        return _("{player} joins {team}.", player=player(record, event.seat), team=side)

    def _blamed(self, record: GameRecord, slip: Slipped) -> str:
        game, side = record.play, record.play.side_of(slip.seat)
        if not game.blames_team(slip):
            return super()._blamed(record, slip)
        people = sorted({slip.seat, *filterfalse(game.is_computer, game.seats_of(side))})
        return f"{team(side)} ({listing(player(record, seat) for seat in people)})"

    def _lives_left(self, record: GameRecord, slip: Slipped, lives: int) -> str:
        side = team(record.play.side_of(slip.seat))
        left = super()._lives_left(record, slip, lives)
        return left if record.play.blames_team(slip) else f"{side}: {left}"


def _members(record: GameRecord, side: int, seats: list[int]) -> str:
    return " ".join([team(side), *(who(record, seat) for seat in seats)])
