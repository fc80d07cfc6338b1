"""Computer players. A choice depends only on the game and its seed, so a restart changes none."""

import math
import random
from collections.abc import Iterator
from functools import partial
from itertools import islice

from referee.chain import Fault
from referee.game.game import GamePlay
from referee.languages import ENGLISH
from referee.play import sayable
from referee.play.events import Event
from referee.play.next_demand import follows_unknown_word
from referee.play.unused_words import WordGroup
from referee.word_lists import count_starting, word_list
from referee.words import word_tiers

TURNS_UNTIL_A_BLANK = {"easy": (13, 24), "medium": (25, 50)}
# No clock runs on a computer's turn. Where a mode tightens the clock, a person could then only
# lose, so there a computer is stuck if it needs more seconds than a person would get.
SECONDS_NEEDED = {"easy": (8, 17), "medium": (5, 12), "hard": (3, 6)}
# On one turn in this many, medium leaves a letter that is awkward but not hopeless.
MEDIUM_STEERS = 7
FEWEST_FAIR_REPLIES = 25
# Hard does so on every turn, and keeps the hopeless letters for after this word.
WARM_UP = 16
LOOKED_AT = 10
# The replies to one letter, or to two, are counted only so far. Such an ending is no trap.
PLENTY_OF_REPLIES = {1: 1000, 2: 100}


def move(game: GamePlay) -> list[Event]:
    """What the computer on turn does: it challenges the last word, plays one, or concedes."""
    may_challenge = game.before and game.may_play(game.moves[-1].seat)
    if may_challenge and not game.options.checks_words and (challenge := game.challenge()):
        return challenge
    return answer(game)


def answer(game: GamePlay) -> list[Event]:
    """The computer on turn lets the last word stand, and plays its own or concedes."""
    seat = game.computer_on_turn
    assert seat
    if _is_short_of_time(game):
        return game.slip(seat, Fault.NO_WORD)
    words: Iterator[str] = (
        word for group in _groups(game, seat) for word in game.unused(group, game.demand)
    )
    if game.options.difficulty != "hard" and game.options.theme != "none":
        # A theme's list is not cleared of dead ends, as the everyday one is.
        words = iter(sorted(islice(words, LOOKED_AT), key=partial(_is_dead_end, game)))
    if word := next(words, None):
        return game.say(seat, word, word_tiers.spelling(game.options, word))
    return game.slip(seat, Fault.NO_WORD)


def _is_short_of_time(game: GamePlay) -> bool:
    """Only a clock that the mode has tightened can catch a computer."""
    options = game.options
    if game.mode.clock(options, game.turn) == options.timer:
        return False
    this_turn = random.Random(f"{game.seed}:seconds:{game.turn}")
    return game.demand.seconds < this_turn.randint(*SECONDS_NEEDED[options.difficulty])


def _is_dead_end(game: GamePlay, word: str) -> bool:
    (everyday,) = map(word_list, word_tiers.familiar(game.options))
    starts = game.chain.starts(game.options.overlap, word, game.demand.link)
    return not any(any(everyday.starting(start)) for start in starts)


def _groups(game: GamePlay, seat: int) -> Iterator[WordGroup]:
    """The words to choose from, the best first. There are none if the computer draws a blank."""
    level = game.options.difficulty
    tiers = word_tiers.sayable(game.options, level)
    fair = word_tiers.sayable(game.options, "easy")[0], FEWEST_FAIR_REPLIES
    if level == "hard" and game.position <= WARM_UP:
        yield from _traps(game, tiers[0], *fair)
    elif level == "hard":
        # With the dictionary on, a dead end is relaxed, which makes it the easiest turn of all.
        # Other languages' lists are too large to count in the middle of a game.
        replies = word_tiers.accepted(game.options) if game.language is ENGLISH else tiers[0]
        yield from _traps(game, tiers[0], replies, 1 if game.options.checks_words else -math.inf)
    else:
        this_life = random.Random(f"{game.seed}:blank:{seat}:{game.lives[game.side_of(seat)]}")
        streak = game.streaks[seat] + 1
        is_blank = streak >= this_life.randint(*TURNS_UNTIL_A_BLANK[level])
        if is_blank and not follows_unknown_word(game):
            return
        if level == "medium" and not streak % MEDIUM_STEERS:
            yield from _traps(game, tiers[0], *fair)
    yield from sayable.groups(game.options, level, game.starts)


def _traps(
    game: GamePlay, own: word_tiers.ListNames, replies: word_tiers.ListNames, least: float
) -> list[WordGroup]:
    """First the endings that leave the next player the fewest replies, down to `least`.

    The others follow, the fairest first.
    """
    overlap = game.options.overlap
    most = PLENTY_OF_REPLIES[overlap]
    if not game.link:  # With any letter to choose from, the longer lists take too long to sort.
        own = word_tiers.sayable(game.options, "easy")[0]

    def replies_left(ending: str) -> tuple[bool, int]:
        starts = game.chain.starts(overlap, after=ending)
        left = sum(count_starting(replies, start, most) - game.openings[start] for start in starts)
        return (False, left) if left >= least else (True, -left)

    groups = [
        WordGroup(own, start, ending)
        for start in game.starts
        for ending in game.unused_words.endings(WordGroup(own, start), overlap, game.demand)
    ]
    return sorted(groups, key=lambda group: replies_left(group.ending))
