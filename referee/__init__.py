"""The word-chain game, with no Discord, clock, database or network in it."""

from referee.chain import Fault, Referee, Verdict, first_mistake

__all__ = ["Fault", "Referee", "Verdict", "first_mistake"]
