"""The wording of Party. What closes each round is in `rounds.py`."""

from collections.abc import Sequence

from bot.channel.wording.words import numbered
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.modes.points import PointsWording
from bot.features.games.wording.players import who
from bot.platform.content import Content
from bot.platform.i18n import N_, _, n_
from referee.options import Options
from referee.play.events import Accepted

_BEST, _OWN = N_("The best word was {word}"), N_("My word is {word}")


class PartyWording(PointsWording):
    """Speaks to the whole channel, and so notifies nobody."""

    clock = N_("**{seconds} seconds** a round")
    any_word = N_("Everyone, start with any word")
    your_letter = N_("Everyone, your letter is {start}")
    your_letters = N_("Everyone, your letters are {start}")

    def option_line(self, options: Options) -> str:
        rounds = n_("{n} round", "{n} rounds", options.rounds)
        return "🎈 " + _("**Party**, {rounds}: everyone answers every round", rounds=rounds)

    def dictionary_line(self, options: Options) -> str:
        return "📖 " + _("**Dictionary** words only") if options.dictionary else ""

    def guide(self, options: Options) -> str:
        return _("Each round goes on from the best word of the one before.")

    def line_up(self, record: GameRecord) -> str:
        rule = _(
            "Send one word each round. Rare, long words score most, and a wrong one costs nothing. "
            "Anyone may join by answering."
        )
        return " ".join(who(record, seat) for seat in record.play.seats) + f"\n{rule}"

    def prompt(self, record: GameRecord, words: Sequence[Accepted], turn: str) -> Content:
        if not words:
            return Content(turn)
        word = numbered(record.play, words[-1:])
        text = _(_BEST if words[-1].seat else _OWN, word=word)
        return Content(f"🔗 {text}\n{turn}")
