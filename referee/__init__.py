"""The word-chain game, with no Discord, clock, database or network in it. See docs/library.md."""

from referee.chain import Fault, Referee, Verdict, first_mistake
from referee.library.game import Game
from referee.library.words import is_word

__all__ = ["Fault", "Game", "Referee", "Verdict", "first_mistake", "is_word"]
