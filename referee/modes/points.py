from referee import word_tiers
from referee.dictionary import word_list
from referee.events import Accepted, Ending, Move
from referee.modes.mode import Lives, Mode, Winners
from referee.state import State

LONGEST_SCORED = 15


class Points(Mode):
    """Words score over a number of rounds. A mistake only passes the turn."""

    name = "points"
    own_options = ("rounds",)

    def points_for(self, game: State, word: str, *, by_vote: bool) -> int:
        """A point for each letter, and one for each tier of frequent words that lacks the word."""
        is_vouched_for = by_vote and game.voters() != [game.seat]
        if not (is_vouched_for or game.is_real(word)):
            return 1  # A made-up word must never pay.
        names = word_tiers.frequent(game.options.language)
        rarity = next((n for n, name in enumerate(names) if word in word_list(name)), len(names))
        return min(len(word.replace(" ", "")), LONGEST_SCORED) + rarity

    def penalty(self, game: State, seat: int) -> Lives:
        return {}

    def winners(self, game: State, move: Move, lives: Lives) -> Winners | None:
        last_left = super().winners(game, move, lives)
        is_last_turn = game.round >= game.options.rounds and move.seat == game.seat
        if last_left is not None or not is_last_turn or max(lives) > game.seat:
            return last_left
        scored = move.points if isinstance(move, Accepted) else 0
        totals = {seat: game.points[seat] + scored * (seat == move.seat) for seat in lives}
        return tuple(seat for seat in totals if totals[seat] == max(totals.values()) > 0)

    def winners_without(self, game: State, seat: int) -> Winners:
        totals = {other: game.points[other] for other in super().winners_without(game, seat)}
        return tuple(other for other in totals if totals[other] == max(totals.values()))

    def losers(self, game: State) -> list[int]:
        if game.ended and game.ended.reason is Ending.PLAYED_OUT:
            return [seat for seat in game.seats if seat not in game.ended.winners]
        return game.exits
