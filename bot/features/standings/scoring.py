"""What a finished game adds to each player's figures."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from referee.game.game import Game
from referee.play.events import Accepted, Slipped
from referee.words.word_tiers import accepted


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


def record_words(game: Game) -> list[Accepted]:
    """People's dictionary words. Only they count for records, so keyboard mash sets none."""
    people = {seat for seat in game.seats if not game.is_computer(seat)}
    said = [move for move in game.moves if type(move) is Accepted and move.seat in people]
    known = game.vocabulary.known_among({move.word for move in said}, accepted(game.options))
    return [move for move in said if move.word in known]


def score(game: Game, words: list[Accepted], standings: dict[int, Standing]) -> int:
    """Add a game and its `record_words` to its people's standings, by seat. Give its length."""
    ended = game.ended
    assert ended
    losers = {*game.losers(), ended.stopped_by}
    losers -= {removal.seat for removal in game.removals}
    slips = [move for move in game.moves if type(move) is Slipped]
    said = defaultdict(list)
    for move in words:
        said[move.seat].append(move.typed or move.word)
    for seat, standing in standings.items():
        own = said[seat]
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
