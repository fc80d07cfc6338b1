"""Looks back over a finished game, at the everyday words that could have been played."""

import math
import random
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from referee.chain import Chain
from referee.game.game import GamePlay
from referee.languages import ENGLISH
from referee.languages.language import Starts
from referee.play.demands import Demand
from referee.play.events import Accepted, Slipped
from referee.play.next_demand import is_dead_end
from referee.word_lists import word_list, words_starting
from referee.words import word_tiers
from referee.words.definitions import define
from referee.words.own_themes import own_theme

MOST_SUGGESTIONS = 3
LOOKED_AT = 12
LONGEST_MEANING = 70


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A word that someone who was stuck could have said. It is stored."""

    seat: int
    is_for_team: bool
    word: str
    meaning: str
    """It is in English, and empty if none is known."""


class Trap(NamedTuple):
    """A word, and how many everyday replies it left."""

    word: Accepted
    replies: int
    was_sprung: bool
    """Whether the next move was a mistake."""


class _Stuck(NamedTuple):
    """A turn in which a seat found no word. The words before `position` had been used."""

    seat: int
    is_for_team: bool
    last: str
    demand: Demand
    position: int


def suggestions(game: GamePlay) -> list[Suggestion]:
    """A word for each of the last few who were stuck, the latest first."""
    found: list[Suggestion] = []
    turns = _without_an_answer(game) if game.mode.is_all_at_once else _last_mistakes(game)
    for stuck in turns:
        if word := _could_have_said(game, stuck, {each.word for each in found}):
            found.append(Suggestion(stuck.seat, stuck.is_for_team, word, _meaning(game, word)))
        if len(found) == MOST_SUGGESTIONS:
            break
    return found


def traps(game: GamePlay, demands: Mapping[int, Demand]) -> Iterator[Trap]:
    """Each player's word that a turn followed. `demands` has those turns, by the moves before."""
    uses: dict[tuple[object, ...], list[float]] = {}
    for number, move, demand in _followed(game, demands):
        # A dead end is no weaker a trap for having been relaxed.
        linked = replace(demand, overlap=1) if is_dead_end(game, move, demand) else demand
        starts = _starts(game, move.word, linked)
        if (asked := (starts, demand.on_letters)) not in uses:
            replies = (word for word in _linked(game, starts) if _fits(game, word, demand))
            uses[asked] = sorted(_first_use(game, word) for word in replies)
        left = len(uses[asked]) - bisect_right(uses[asked], move.position)
        yield Trap(move, left, number < len(game.moves) and type(game.moves[number]) is Slipped)


def dead_ends(game: GamePlay, demands: Mapping[int, Demand]) -> list[Accepted]:
    """The words that are still in the chain, and after which a turn was relaxed to any letter."""
    return [move for _, move, asked in _followed(game, demands) if is_dead_end(game, move, asked)]


def _followed(
    game: GamePlay, demands: Mapping[int, Demand]
) -> Iterator[tuple[int, Accepted, Demand]]:
    for number, move in enumerate(game.moves, 1):
        if isinstance(move, Accepted) and move.seat and (demand := demands.get(number)):
            yield number, move, demand


def _last_mistakes(game: GamePlay) -> Iterator[_Stuck]:
    """Each side's last one. A winner's is passed over, unless the game ended with it."""
    assert game.ended
    moves, seen = game.moves, set()
    for index in reversed([n for n, move in enumerate(moves) if type(move) is Slipped]):
        slip = moves[index]
        assert isinstance(slip, Slipped)
        if (side := game.side_of(slip.seat)) in seen:
            continue
        seen.add(side)
        has_won = slip.seat in game.ended.winners and slip is not moves[-1]
        if not (has_won or game.is_computer(slip.seat) or slip.seat in game.leavers):
            last = _word_before(game, index)
            yield _Stuck(slip.seat, game.blames_team(slip), last, slip.demand, slip.position)


def _without_an_answer(game: GamePlay) -> Iterator[_Stuck]:
    """Those who had no word in the last round. Whoever tried comes first."""
    if game.on_turn or not game.closed_rounds:  # The last round was cut short.
        return
    final = game.closed_rounds[-1]
    last = _word_before(game, len(game.moves) - bool(final.best))
    for seat in sorted(game.people_playing(), key=lambda seat: seat not in final.heard):
        if seat not in final.answers:
            yield _Stuck(seat, False, last, game.demand, game.position)


def _word_before(game: GamePlay, index: int) -> str:
    earlier = (game.moves[n] for n in reversed(range(index)))
    return next((move.word for move in earlier if isinstance(move, Accepted)), "")


def _could_have_said(game: GamePlay, stuck: _Stuck, taken: Collection[str]) -> str:
    """Of a few legal words, the best is a new and common one whose meaning is known."""
    words = _linked(game, _starts(game, stuck.last, stuck.demand))
    random.Random(f"{game.seed}:{stuck.position}").shuffle(words)
    unplayed = GamePlay(game.options, game.vocabulary)
    legal = (
        word
        for word in words
        if _first_use(game, word) >= stuck.position
        and _fits(game, word, stuck.demand)
        and (stuck.last or not unplayed.is_dead_opening(word))
    )
    commonest = word_list(word_tiers.frequent(game.options.language)[0])

    def flaws(word: str) -> tuple[bool, ...]:
        meaning = _meaning(game, word)
        return word in taken, not meaning, meaning.endswith("…"), word not in commonest

    return min(islice(legal, LOOKED_AT), key=flaws, default="")


def _starts(game: GamePlay, last: str, demand: Demand) -> Starts:
    return demand.allowed_starts(Chain(game.language, last=last))


def _linked(game: GamePlay, starts: Starts) -> list[str]:
    """The everyday words with these starts. One start can include another."""
    everyday = word_tiers.sayable(game.options, "easy")[0]
    return [*dict.fromkeys(word for start in starts for word in words_starting(everyday, start))]


def _fits(game: GamePlay, word: str, demand: Demand) -> bool:
    """Whether an unused word with the right start would have counted."""
    if not demand.fits(word) or game.language.loses(word):
        return False
    return not (game.vocabulary.refuses(word) or game.is_unknown(word))


def _first_use(game: GamePlay, word: str) -> float:
    return min(game.chain.positions.get(key, math.inf) for key in game.chain.keys_of(word))


def _meaning(game: GamePlay, word: str) -> str:
    """The everyday words are nouns, so that sense comes first."""
    if own_theme(game.options.theme):  # The dictionary's `ditto` is not this theme's Ditto.
        return ""
    meanings = define(word, game.options.language, game.options.theme)
    for base, _, gloss in sorted(meanings, key=lambda each: each.part not in ("noun", ""))[:1]:
        text = gloss.partition(";")[0] if game.language is ENGLISH else base
        return shorten(text, LONGEST_MEANING, placeholder="…")
    return ""
