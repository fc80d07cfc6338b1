from itertools import islice
from typing import ClassVar

from referee.game.events import Move
from referee.game.modes.mode import Mode
from referee.game.modes.points import Points
from referee.game.state import Lives, Sides, State
from referee.play.demands import Demand
from referee.play.events import Accepted
from referee.word_lists import count_starting
from referee.words import word_tiers

LOOKED_AT = 10
PLENTY_OF_REPLIES = 100


class Party(Points):
    """Everyone answers every round. Each word scores, and the best becomes the chain's next."""

    name = "party"
    needs: ClassVar = {"timer": 20, "dictionary": True}
    is_all_at_once = True

    def own_word(self, game: State, demand: Demand) -> Accepted | None:
        """An everyday word that leaves many replies, because the whole table needs one each."""
        if game.options.topic:
            return None
        everyday = word_tiers.sayable(game.options, "easy")[0]

        def replies(word: str) -> int:
            starts = demand.starts(game.chain, after=word)
            found = (count_starting(everyday, start, PLENTY_OF_REPLIES) for start in starts)
            return min(sum(found), PLENTY_OF_REPLIES)

        word = max(islice(game.unused_on(everyday, demand), LOOKED_AT), key=replies, default="")
        typed = word_tiers.spelling(game.options, word)
        return Accepted(0, game.position, word, typed=typed) if word else None

    def first_sides(self, game: State) -> Sides:
        return tuple(game.lives)

    def next_sides(self, game: State, move: Move, lives: Lives) -> Sides:
        return ()

    def winners(self, game: State, move: Move, lives: Lives) -> Sides | None:
        """The only move is to leave. The last round ends the game in `all_at_once.py`."""
        return Mode.winners(self, game, move, lives)

    def may_stop(self, game: State, seat: int, is_moderator: bool) -> bool:
        """One guest does not end the party for a crowd."""
        return seat == 1 or is_moderator

    def latecomers_points(self, game: State) -> int:
        return 0

    def losers(self, game: State) -> list[int]:
        """Someone who only dropped in with a word has lost nothing."""
        return [seat for seat in super().losers(game) if seat not in game.latecomers]
