"""A computer against a steady opponent, who picks at random from the whole dictionary."""

import random
from functools import cache

from referee import Fault, computer
from referee.dictionary import word_list
from referee.game import Game
from referee.options import Options


@cache
def words_on(link):
    return list(word_list().starting(link))


def steady_move(game, rng):
    word = rng.choice(words_on(game.link))
    if game.check(word):
        legal = [word for word in words_on(game.link) if not game.check(word)]
        if not legal:
            return game.slip(Fault.NO_WORD)
        word = rng.choice(legal)
    return game.say(word)


def duel(difficulty, seed, move=computer.move):
    game, rng = Game(Options(2, computers=1, difficulty=difficulty)), random.Random(seed)
    events = game.start(1, seed)
    while True:
        for event in events:
            game.apply(event)
        if game.ended:
            return game
        events = move(game) if game.seat == 2 else steady_move(game, rng)


def computer_turns(game):
    return sum(move.seat == 2 for move in game.moves)
