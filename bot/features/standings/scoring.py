"""What a finished game adds to each player's figures."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from referee.game.game import GamePlay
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
    best_rating: int | None = None
    streak: int = 0
    """Their wins since their last loss."""


def real_words(game: GamePlay) -> list[Accepted]:
    """The players' dictionary words. Only they count for records, so keyboard mash sets none."""
    said = game.words_said
    known = game.vocabulary.known_among({move.word for move in said}, accepted(game.options))
    return [move for move in said if move.word in known]


def losers_of(game: GamePlay) -> set[int]:
    """The seats that are given a loss. Where nobody has won, nobody was outscored."""
    assert game.ended
    losers = game.losers() if game.ended.winners else [*game.seats_of(*game.exits), *game.leavers]
    conceding = game.seats_of(game.side_of(game.ended.stopped_by))
    return {*losers, *conceding} - {removal.seat for removal in game.removals}


def score(game: GamePlay, words: list[Accepted], standings: dict[int, Standing]) -> int:
    """Add a game and its people's `real_words` to their standings, by seat. Give its length."""
    assert game.ended
    losers, length = losers_of(game), _length(game, words)
    slips = [move for move in game.moves if type(move) is Slipped and not game.blames_team(move)]
    said = defaultdict(list)
    for move in words:
        said[move.seat].append(move.typed or move.word)
    for seat, standing in standings.items():
        own = said[seat]
        standing.games += 1
        if seat in game.ended.winners:
            standing.wins += 1
            standing.streak += 1
        elif seat in losers:
            standing.losses += 1
            standing.streak = 0
        standing.words += len(own)
        if game.sets_records:
            standing.longest_word = max([standing.longest_word, *own], key=len)
            standing.best_chain = max(standing.best_chain, length)
        standing.mistakes.update(slip.fault.value for slip in slips if slip.seat == seat)
    return length if game.sets_records else 0


def _length(game: GamePlay, words: list[Accepted]) -> int:
    """Where everyone answers at once, only each round's best word is a link of the chain."""
    return len({move.word for move in words} & {move.word for move in game.moves})
