from bot.channel.wording import signs
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import player
from bot.platform.i18n import _, n_
from referee.game.game import Game
from referee.options import Options
from referee.play.events import Slipped


class ModeWording:
    """The sentences that can differ between modes, as a classic game has them."""

    is_ranked = False
    """Whether the ending lists everyone in the order that they finished."""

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

    def final_score(self, game: Game, seat: int) -> str:
        """What that list shows beside a player's name."""
        return ""
