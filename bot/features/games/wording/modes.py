"""How each mode is put into words. This is the one place that picks a wording."""

from bot.channel.wording import signs
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import player, who
from bot.platform import counts
from bot.platform.i18n import _, n_
from referee.game.game import Game
from referee.options import Options
from referee.play.events import Slipped

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class ModeWording:
    """The sentences that can differ between modes, as a classic game has them."""

    def option_line(self, options: Options) -> str:
        """The mode, as a line among a card's options."""
        return ""

    def score(self, lives: int, points: int) -> str:
        """How one player stands."""
        return ""

    def round(self, game: Game) -> str:
        return ""

    def verdict(self, record: GameRecord, slip: Slipped, lives: int, why: str) -> str:
        facts = {"player": player(record, slip.seat), "position": slip.position, "why": why}
        if not lives:
            return f"{signs.OUT} " + _("{player} is out at **word {position}**: {why}.", **facts)
        text = _("{player} loses a life at **word {position}**: {why}.", **facts)
        return f"{signs.LIFE_LOST} {text} {n_('{n} life left.', '{n} lives left.', lives)}"

    def ranking(self, record: GameRecord) -> list[str]:
        """The lines under the name of the winner."""
        return []


class KnockoutWording(ModeWording):
    """Shows lives, and the order in which players finished."""

    def option_line(self, options: Options) -> str:
        return "🥊 " + _("**Knockout**, {lives} each", lives=counts.lives(options.lives))

    def score(self, lives: int, points: int) -> str:
        return counts.lives(lives)

    def ranking(self, record: GameRecord) -> list[str]:
        return list(_places(record).values())


class PointsWording(ModeWording):
    """Shows points and rounds."""

    def option_line(self, options: Options) -> str:
        rounds = n_("{n} round", "{n} rounds", options.rounds)
        return "🏅 " + _("**Points**, {rounds}: rare, long words win", rounds=rounds)

    def score(self, lives: int, points: int) -> str:
        return counts.points(points)

    def round(self, game: Game) -> str:
        return _("round {round} of {rounds}", round=game.round, rounds=game.options.rounds)

    def verdict(self, record: GameRecord, slip: Slipped, lives: int, why: str) -> str:
        facts = {"player": player(record, slip.seat), "position": slip.position, "why": why}
        return f"{signs.TURN_MISSED} " + _(
            "{player} misses the turn at **word {position}**: {why}.", **facts
        )

    def ranking(self, record: GameRecord) -> list[str]:
        game = record.play
        points = {seat: counts.points(game.points[game.side_of(seat)]) for seat in game.seats}
        return [f"{line} · {points[seat]}" for seat, line in _places(record).items()]


WORDINGS = {
    "classic": ModeWording(),
    "knockout": KnockoutWording(),
    "points": PointsWording(),
}


def wording_for(options: Options) -> ModeWording:
    return WORDINGS[options.mode]


def _places(record: GameRecord) -> dict[int, str]:
    return {
        seat: f"{MEDALS.get(place, f'**{place}.**')} {who(record, seat)}"
        for seat, place in record.play.places().items()
    }
