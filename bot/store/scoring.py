"""What a finished game adds to each player's figures."""

from collections import Counter
from dataclasses import dataclass, field

from referee.events import Accepted, Ending, Slipped
from referee.game import Game

# A newcomer's cautious estimate is 0; this shows it as 1000, in points that are worth counting.
BASE_RATING = 1000
POINTS_PER_SKILL = 40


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
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None


def record_words(game: Game) -> list[Accepted]:
    """People's dictionary words. Only they count for records, so keyboard mash sets none."""
    return [
        move
        for move in game.moves
        if isinstance(move, Accepted)
        and not game.is_computer(move.seat)
        and (game.vocabulary.knows(move.word) or game.is_real(move.word))
    ]


def score(game: Game, standings: dict[int, Standing]) -> int:
    """Add the game to the standings of its people, by seat. Gives its length as a record."""
    ended, words = game.ended, record_words(game)
    assert ended
    played = {move.seat for move in game.moves if move.word}
    for seat, standing in standings.items():
        own = [move.typed or move.word for move in words if move.seat == seat]
        standing.games += 1
        if seat in ended.winners:
            standing.wins += seat in played or seat not in game.latecomers
        else:
            standing.losses += seat in game.mode.losers(game) or seat == ended.stopped_by
        standing.words += len(own)
        if game.sets_records:
            standing.longest_word = max([standing.longest_word, *own], key=len)
            standing.best_chain = max(standing.best_chain, len(words))
        standing.mistakes.update(
            move.fault.value
            for move in game.moves
            if isinstance(move, Slipped) and move.seat == seat
        )
    if _is_at_stake(game, played) and (ended.reason is Ending.PLAYED_OUT or ended.stopped_by):
        # A latecomer did not face the same game, and is left out.
        _rate(game, {seat: standings[seat] for seat in range(1, game.people + 1)})
    return len(words) if game.sets_records else 0


def _is_at_stake(game: Game, played: set[int]) -> bool:
    """Whether the game would be rated: only once each seat has played a word."""
    have_all_played = played.issuperset(range(1, game.people + 1))
    return have_all_played and game.people > 1 and not game.options.computers


def _rate(game: Game, standings: dict[int, Standing]) -> None:
    from openskill.models import PlackettLuce  # 2 MB, which a bot with no rated game is spared

    model, places = PlackettLuce(), dict[int, float](game.places())
    if game.ended and game.ended.stopped_by in game.lives:
        places[game.ended.stopped_by] = len(game.lives) + 0.5
    before = [[model.rating(standing.mu, standing.sigma)] for standing in standings.values()]
    after = model.rate(before, ranks=[places[seat] for seat in standings])
    for standing, (skill,) in zip(standings.values(), after, strict=True):
        standing.mu, standing.sigma = skill.mu, skill.sigma
        standing.rating = round(BASE_RATING + POINTS_PER_SKILL * skill.ordinal())
