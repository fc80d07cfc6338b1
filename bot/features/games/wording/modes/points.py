"""The wording of Points."""

from collections.abc import Sequence

from bot.channel.wording import signs
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.modes.base import ModeWording
from bot.features.games.wording.players import player, who
from bot.platform import counts
from bot.platform.content import Content
from bot.platform.i18n import _, n_
from referee.game.game import GamePlay
from referee.options import Options
from referee.play.events import Accepted, Slipped


class PointsWording(ModeWording):
    """Shows points and rounds."""

    is_ranked = True

    def option_line(self, options: Options) -> str:
        rounds = n_("{n} round", "{n} rounds", options.rounds)
        return "🏅 " + _("**Points**, {rounds}: rare, long words win", rounds=rounds)

    def prompt(self, record: GameRecord, words: Sequence[Accepted], turn: str) -> Content:
        """A round's first prompt comes with the totals."""
        game, prompt = record.play, super().prompt(record, words, turn)
        if game.round > 1 and min(game.lives) in game.on_turn:
            seats = sorted(game.lives, key=game.points.__getitem__, reverse=True)
            totals = ", ".join(f"{who(record, seat)} **{game.points[seat]}**" for seat in seats)
            prompt.text += "\n🏅 " + _("Totals: {totals}", totals=totals)
        return prompt

    def score(self, lives: int, points: int) -> str:
        return counts.points(points)

    def round(self, game: GamePlay) -> str:
        return _("round {round} of {rounds}", round=game.round, rounds=game.options.rounds)

    def verdict(self, record: GameRecord, slip: Slipped, lives: int, why: str) -> str:
        facts = {"player": player(record, slip.seat), "position": slip.position, "why": why}
        return f"{signs.TURN_MISSED} " + _(
            "{player} misses the turn at **word {position}**: {why}.", **facts
        )

    def final_score(self, game: GamePlay, seat: int) -> str:
        return counts.points(game.points[game.side_of(seat)])
