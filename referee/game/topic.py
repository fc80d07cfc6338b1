"""A game on any subject. Every name is taken on trust, until the table turns it down."""

from dataclasses import dataclass, replace

from referee.game.events import Voted, Withdrawn
from referee.game.game import GamePlay
from referee.game.state import Sides
from referee.languages import LANGUAGES
from referee.options import Options
from referee.play.events import Accepted, Event, TurnOpened
from referee.words.dictionary import Vocabulary
from referee.words.phrases import refused_in

# Where two play, the challenger is the whole table, and could otherwise turn down every name.
CHALLENGES_EACH = 3


@dataclass(frozen=True, slots=True)
class Challenged(Event):
    """A player asked the table whether the name at this position is on the topic."""

    tag, is_announced = "challenged", False
    seat: int
    position: int


class TopicGame(GamePlay):
    """A challenged name stands, and play goes on, unless most of its voters turn it down."""

    def __init__(self, options: Options, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(options, vocabulary)
        self.challenges: tuple[Challenged, ...] = ()
        self.is_challenged = False
        """Whether the table has been asked about the last name in this turn."""

    @property
    def seconds(self) -> int:
        seconds = self.demand.seconds
        return seconds + self.mode.time_to_vote(seconds) * bool(seconds and self.is_challenged)

    @property
    def is_allowed(self) -> bool:
        """Whether so many are for the last name that the rest cannot turn it down."""
        return 2 * len(self._voted(allows=True)) >= len(self._deciders)

    def noes_missing(self, also: int = 0) -> int:
        noes = {*self._voted(allows=False), also}.intersection(self._deciders)
        return len(self._deciders) // 2 + 1 - len(noes)

    def is_real(self, word: str) -> bool:
        return word not in self.withdrawn

    def may_challenge(self, seat: int) -> bool:
        """A side has one challenge for each position, and a few for the whole game."""
        side = self.side_of(seat)
        used = [each.position for each in self.challenges if self.side_of(each.seat) == side]
        return len(used) < CHALLENGES_EACH and self.moves[-1].position not in used

    def ask_the_table(self, seat: int) -> list[Event]:
        return [Challenged(seat, self.moves[-1].position)]

    def vote(self, seat: int, word: str, *, allows: bool = True) -> list[Event]:
        if not allows and self.noes_missing(also=seat) <= 0:
            return self.challenge()
        vote = Voted(seat, word, allows)
        return [] if vote in self.votes else [vote]

    def challenge(self) -> list[Event]:
        """Withdraw the last name, which the table has turned down."""
        assert self.before
        move, (_, demand, sides) = self.moves[-1], self.before
        return [Withdrawn(move.seat, move.word), TurnOpened(sides, demand, move.word)]

    def next_turn(self, sides: Sides, word: Accepted | None) -> TurnOpened:
        """Any name will do after one that no word can follow, or after a round with no answer."""
        turn = super().next_turn(sides, word)
        if word and self.has_no_reply(word.word):
            *_, any_name = turn.demand.relaxations(self.language, to_any_letter=True)
            return replace(turn, demand=any_name)
        if not self.mode.is_all_at_once or turn.demand.relaxed:
            return turn
        overlap = self.options.overlap if word else 0
        return replace(turn, demand=replace(turn.demand, overlap=overlap))

    @property
    def _deciders(self) -> list[int]:
        return self.voters(self.moves[-1].seat)

    def _voted(self, *, allows: bool) -> list[int]:
        return [s for s in self._deciders if Voted(s, self.chain.last, allows) in self.votes]

    def _say_unknown(self, seat: int, word: str, typed: str) -> list[Event]:
        return []  # The table has had its vote on this name.

    def _open_turn(self, event: TurnOpened) -> None:
        super()._open_turn(event)
        self.unknown_words, self.is_challenged = {}, False

    def _apply_own(self, event: Event) -> None:
        if isinstance(event, Challenged):
            self.challenges, self.is_challenged = (*self.challenges, event), True
        else:
            super()._apply_own(event)


def new_game(options: Options, vocabulary: Vocabulary) -> GamePlay:
    """A lobby cannot gain or lose a topic, so a game keeps its type."""
    return (TopicGame if options.topic else GamePlay)(options, vocabulary)


def is_refused(topic: str, vocabulary: Vocabulary) -> bool:
    """Whether a topic holds a slur or a blocked word. Some languages write no spaces around one."""
    language = LANGUAGES[vocabulary.language]
    unspaced = language.key(topic) if language.sentence_from else ""
    is_inside = unspaced and any(word in unspaced for word in vocabulary.blocked)
    return bool(is_inside or refused_in(topic, vocabulary))
