from referee.game.events import Move
from referee.game.modes.mode import Mode
from referee.game.state import Lives, Sides, State, leaders
from referee.play.events import Accepted
from referee.word_lists import word_list
from referee.words import word_tiers

LONGEST_SCORED = 15


class Points(Mode):
    """Words score over a number of rounds. A mistake only passes the turn."""

    name = "points"
    own_options = ("rounds",)
    penalty = 0

    def points_for(self, game: State, word: str, *, is_vouched_for: bool) -> int:
        """A point for each letter, and one for each tier of frequent words that lacks the word."""
        if not (is_vouched_for or game.is_real(word)):
            return 1  # A made-up word must never pay.
        names = word_tiers.frequent(game.options.language)
        rarity = next((n for n, name in enumerate(names) if word in word_list(name)), len(names))
        return min(len(word.replace(" ", "")), LONGEST_SCORED) + rarity

    def winners(self, game: State, move: Move, lives: Lives) -> Sides | None:
        last_left, side = super().winners(game, move, lives), game.side_of(move.seat)
        is_last_turn = game.round >= game.options.rounds and side in game.on_turn
        if last_left is not None or not is_last_turn or max(lives) > side:
            return last_left
        scored = move.points if isinstance(move, Accepted) else 0
        return leaders({each: game.points[each] + scored * (each == side) for each in lives})

    def winners_without(self, game: State, side: int) -> Sides:
        totals = {other: game.points[other] for other in super().winners_without(game, side)}
        return tuple(other for other in totals if totals[other] == max(totals.values()))

    def losers(self, game: State) -> list[int]:
        if game.ended and game.ended.is_decided:
            return [game.side_of(seat) for seat in game.seats if seat not in game.ended.winners]
        return game.exits
