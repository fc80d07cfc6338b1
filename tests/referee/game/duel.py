"""A computer against a simulated opponent."""

import random
import zlib
from functools import cache

from referee import Fault
from referee.game import computer
from referee.game.game import GamePlay
from referee.options import Options
from referee.word_lists import word_list


@cache
def words_on(link):
    return list(word_list().starting(link))


def steady_move(game, rng):
    """Knows the whole dictionary, and never slips."""
    word = rng.choice(words_on(game.link))
    if game.check(word):
        legal = [word for word in words_on(game.link) if not game.check(word)]
        if not legal:
            return game.slip(game.asked[0], Fault.NO_WORD)
        word = rng.choice(legal)
    return game.say(game.asked[0], word)


def casual_move(game, rng):
    """Knows a fifth of the commonest words, about 1,300, and slips on 1.5% of turns."""
    known = [word for word in known_words(game.seed % 20, game.link) if not game.check(word)]
    if not known or rng.random() < 0.015:
        return game.slip(game.asked[0], Fault.NO_WORD)
    return game.say(game.asked[0], rng.choice(known))


@cache
def known_words(person, link):
    words = word_list("en-frequent-0").starting(link)
    return [word for word in words if zlib.crc32(f"{person}{word}".encode()) % 5 == 0]


def duel(difficulty, seed, move=computer.move, opponent=steady_move):
    game, rng = GamePlay(Options(2, computers=1, difficulty=difficulty)), random.Random(seed)
    events = game.start(1, seed)
    while True:
        for event in events:
            game.apply(event)
        if game.ended:
            return game
        events = move(game) if game.asked[0] == 2 else opponent(game, rng)


def computer_turns(game):
    return sum(move.seat == 2 for move in game.moves)
