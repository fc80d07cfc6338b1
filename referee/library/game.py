"""A game for any program to play. It only passes moves to `GamePlay`, which has the rules."""

import random
import reprlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from referee.chain import Fault, Verdict
from referee.game import computer
from referee.game.game import GamePlay
from referee.library.arguments import options_from
from referee.options import Difficulty, Theme, Twist
from referee.play.events import Accepted, Event, Slipped


class _WithoutLists(GamePlay):
    """With no dictionary, theme or computer, no list of words has a say, as in `first_mistake`."""

    def say(self, seat: int, word: str, typed: str = "", now: float = 0) -> list[Event]:
        fault = self.check(word)
        return self.slip(seat, fault, word, typed) if fault else self._accept(seat, word, typed)


class Game:
    """One game of word chain, by the rules that the Discord bot plays.

    Players are numbered from 1, and the last `computers` of them are computers. The options are
    those of /startgame. A game with the same `seed` and the same words goes the same way again.

        >>> game = Game(2, lives=2, dictionary=True)
        >>> game.say("apple").fault is None, game.player, game.starts
        (True, 2, ('e',))

    A wrong argument raises `ValueError` or `TypeError`, and changes nothing.
    """

    def __init__(
        self,
        players: int,
        language: str = "en",
        *,
        mode: Literal["classic", "knockout", "blitz", "points", "teams"] | None = None,
        lives: int | None = None,
        rounds: int | None = None,
        timer: int = 0,
        dictionary: bool = False,
        theme: Theme | None = None,
        twist: Twist | None = None,
        computers: int = 0,
        difficulty: Difficulty = "medium",
        seed: int | None = None,
    ) -> None:
        if not isinstance(seed, int | None):
            raise TypeError(f"seed must be a whole number or None, not {reprlib.repr(seed)}")
        options = options_from(
            players,
            language,
            mode=mode,
            lives=lives,
            rounds=rounds,
            timer=None if timer == 0 else timer,
            dictionary=dictionary,
            theme=theme,
            twist=twist,
            computers=computers,
            difficulty=difficulty,
        )
        has_lists = options.checks_words or options.computers
        self._play = GamePlay(options) if has_lists else _WithoutLists(options)
        seed = random.getrandbits(32) if seed is None else seed
        self._apply(self._play.start(options.people, seed))

    @property
    def player(self) -> int | None:
        """Whose turn it is, or None once the game is over. Teammates take their turns in order."""
        play = self._play
        return None if self.is_over else play.seat_for(play.on_turn, play.round)

    @property
    def starts(self) -> tuple[str, ...]:
        """How the next word may start, as the bot would tell it. `("",)` means with anything."""
        return () if self.is_over else tuple(start.strip() for start in self._play.shown_starts)

    @property
    def min_letters(self) -> int:
        """How long the next word has to be."""
        return self._play.demand.min_letters

    @property
    def banned(self) -> str:
        """The letters that the next word may not have, under the twist `banned`."""
        return self._play.demand.banned

    @property
    def required(self) -> str:
        """The letter that the next word has to have, under the twist `required`."""
        return self._play.demand.required

    @property
    def seconds(self) -> int:
        """The time allowed for this turn, or 0 with no timer. Your program keeps the clock."""
        return self._play.seconds

    @property
    def lives(self) -> dict[int, int]:
        """The lives of each player, which are 0 once they are out. Teammates share theirs."""
        play = self._play
        return {seat: play.lives.get(play.side_of(seat), 0) for seat in play.seats}

    @property
    def points(self) -> dict[int, int]:
        """The points of each player, in the mode `points`."""
        play = self._play
        return {seat: play.points[play.side_of(seat)] for seat in play.seats}

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._play.ended is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who have won. There are none until the game is over."""
        return self._play.ended.winners if self._play.ended else ()

    def say(self, word: str) -> Verdict:
        """Judge a word of the person on turn.

        With the faults `UNKNOWN_WORD` and `DEAD_END` it costs nothing, and they try again.
        """
        play, player = self._play, self._person_on_turn()
        key = play.chain.read(word, play.position, play.starts, as_played=True)
        spelling = word.strip()
        events = play.say(player, key, spelling)
        if events and isinstance(events[0], Accepted | Slipped):
            return self._move(events)
        # The bot would let the table vote on an unknown word, but here nobody can be asked.
        is_dead_end = play.is_dead_opening(key) and not play.is_unknown(key)
        fault = Fault.DEAD_END if is_dead_end else Fault.UNKNOWN_WORD
        return Verdict(player, play.position, key, fault, spelling=spelling)

    def computer_move(self) -> Verdict:
        """Have the computer on turn play. If it has no word, that is a mistake: `NO_WORD`."""
        player = self._on_turn()
        if not self._play.is_computer(player):
            raise ValueError(f"player {player} is on turn, and is no computer: call say()")
        return self._move(computer.answer(self._play))

    def give_up(self) -> Verdict:
        """The person on turn has no word, or their time is up. That is a mistake: `GAVE_UP`."""
        return self._move(self._play.slip(self._person_on_turn(), Fault.GAVE_UP))

    def _on_turn(self) -> int:
        if (player := self.player) is None:
            raise ValueError("the game is over")
        return player

    def _person_on_turn(self) -> int:
        player = self._on_turn()
        if self._play.is_computer(player):
            raise ValueError(f"player {player} is on turn, and is a computer: call computer_move()")
        return player

    def _move(self, events: Sequence[Event]) -> Verdict:
        move = events[0]
        assert isinstance(move, Accepted | Slipped)
        self._apply(events)
        verdict = Verdict(move.seat, move.position, move.word, spelling=move.typed or move.word)
        if isinstance(move, Slipped):
            return replace(verdict, fault=move.fault, first_said=move.first_said or None)
        return verdict

    def _apply(self, events: Sequence[Event]) -> None:
        for event in events:
            self._play.apply(event)
