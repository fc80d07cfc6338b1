"""What a finished game adds to each player's figures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.game.game import Game
from referee.play.events import Accepted, Slipped


@dataclass(slots=True)
class Standing:
    """One person's figures in the games of one server."""

    games: int = 0
    wins: int = 0
    losses: int = 0
    words: int = 0
    longest_word: str = ""
    best_chain: int = 0
    """This and the longest word are kept for each language."""
    mistakes: Counter[str] = field(default_factory=Counter)
    rating: int | None = None
    sigma: float | None = None
    """How unsure the model is of the rating. The higher this is, the further a game moves it."""
    rated: int = 0
    """How many games the rating rests on."""


def record_words(game: Game) -> Iterator[Accepted]:
    """People's dictionary words. Only they count for records, so keyboard mash sets none."""
    words = (move for move in game.moves if isinstance(move, Accepted))
    return (m for m in words if not game.is_computer(m.seat) and _is_known(game, m.word))


def _is_known(game: Game, word: str) -> bool:
    return game.vocabulary.knows(word) or (game.options.theme != "none" and game.is_real(word))


def score(game: Game, standings: dict[int, Standing]) -> int:
    """Add the game to the standings of its people, by seat. Gives its length as a record."""
    ended, words = game.ended, list(record_words(game))
    assert ended
    losers = {*game.losers(), ended.stopped_by}
    losers -= {removal.seat for removal in game.removals}
    slips = [move for move in game.moves if isinstance(move, Slipped)]
    for seat, standing in standings.items():
        own = [move.typed or move.word for move in words if move.seat == seat]
        standing.games += 1
        if seat in ended.winners:
            standing.wins += 1
        elif seat in losers:
            standing.losses += 1
        standing.words += len(own)
        if game.sets_records:
            standing.longest_word = max([standing.longest_word, *own], key=len)
            standing.best_chain = max(standing.best_chain, len(words))
        standing.mistakes.update(slip.fault.value for slip in slips if slip.seat == seat)
    return len(words) if game.sets_records else 0
