"""The sentences in which modes can differ."""

from collections.abc import Sequence

from bot.channel.wording import signs, turns
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import player, who
from bot.platform.content import Content
from bot.platform.i18n import N_, _, n_
from bot.platform.names import listing
from referee.game.events import Joined
from referee.game.game import GamePlay
from referee.options import Options
from referee.play.events import Accepted, Slipped

GAME_GUIDE = N_(
    "On your turn, a word on its own can be taken for a move. "
    "Sentences and remarks such as “nice” cost nothing."
)
_GUIDE_WITHOUT_CHAT = N_("On your turn, every single word is a move. Sentences cost nothing.")


class ModeWording:
    """The sentences that can differ between modes, as a classic game has them."""

    is_ranked = False
    """Whether the ending lists everyone in the order that they finished."""
    clock = N_("**{seconds} seconds** a turn")
    any_word = N_("{name}, start with any word")
    your_letter = N_("{name}, your letter is {start}")
    your_letters = N_("{name}, your letters are {start}")

    def option_line(self, options: Options) -> str:
        """The mode, as a line among a card's options."""
        return ""

    def dictionary_line(self, options: Options) -> str:
        if options.strict:
            return "🚨 " + _("**Strict:** an unknown word is a mistake")
        if options.dictionary:
            return "📖 " + _("**Dictionary** words only, unless the table allows one")
        return ""

    def guide(self, options: Options) -> str:
        """How to play, as the card tells it after the rules."""
        return _(GAME_GUIDE if options.chat else _GUIDE_WITHOUT_CHAT)

    def line_up(self, record: GameRecord) -> str:
        """Who plays, as the start of the game announces it."""
        return " → ".join(who(record, seat) for seat in record.play.seats)

    def asked(self, record: GameRecord) -> str:
        """Whom a prompt speaks to."""
        return listing(who(record, seat) for seat in record.play.asked)

    def prompt(self, record: GameRecord, words: Sequence[Accepted], turn: str) -> Content:
        """The words that have just counted, and then the turn."""
        return turns.prompt(record, words, turn)

    def score(self, lives: int, points: int) -> str:
        """How one side stands."""
        return ""

    def round(self, game: GamePlay) -> str:
        return ""

    def joined(self, record: GameRecord, event: Joined) -> str:
        name = player(record, event.seat)
        if stake := self.score(event.lives, event.points):
            return _("{player} joins the game, with {stake}.", player=name, stake=stake)
        return _("{player} joins the game.", player=name)

    def verdict(self, record: GameRecord, slip: Slipped, lives: int, why: str) -> str:
        facts = {"player": self._blamed(record, slip), "position": slip.position, "why": why}
        if not lives:
            return f"{signs.OUT} " + _("{player} is out at **word {position}**: {why}.", **facts)
        text = _("{player} loses a life at **word {position}**: {why}.", **facts)
        return f"{signs.LIFE_LOST} {text} {self._lives_left(record, slip, lives)}"

    def final_score(self, game: GamePlay, seat: int) -> str:
        """What the ending's ranking shows beside a player's name."""
        return ""

    def _blamed(self, record: GameRecord, slip: Slipped) -> str:
        return player(record, slip.seat)

    def _lives_left(self, record: GameRecord, slip: Slipped, lives: int) -> str:
        return n_("{n} life left.", "{n} lives left.", lives)
