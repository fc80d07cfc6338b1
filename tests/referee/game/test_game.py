"""The game core under every mix of options, against a plain model of what must hold."""

import copy
from collections import Counter

import pytest
from hypothesis import assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.db.codec import dump, dump_events, load, load_events
from referee import Fault, first_mistake
from referee.game import computer
from referee.game.events import Joined, Left, Reminded, Withdrawn
from referee.game.game import MAX_UNKNOWN_WORDS, GamePlay
from referee.options import Options
from referee.play.events import Accepted, Ended, Ending, Slipped, TurnOpened
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from referee.words.word_tiers import accepted


@st.composite
def any_options(draw):
    players = draw(st.integers(1, 6))
    mode = draw(st.sampled_from(["classic", "knockout", "points"]))
    twist = draw(st.sampled_from(["none", "longer", "faster", "last-two", "banned", "required"]))
    return Options(
        players,
        mode=mode,
        lives=draw(st.integers(1, 5)) if mode == "knockout" else 1,
        timer=draw(st.sampled_from([10, 300] if twist == "faster" else [0, 10])),
        dictionary=draw(st.booleans()),
        computers=draw(st.integers(0, players - 1)),
        difficulty=draw(st.sampled_from(["easy", "medium", "hard"])),
        twist=twist,
        theme=draw(st.sampled_from(["none", "none", "animals", "places"])),
    )


OF_ONE_TURN = {
    "turn",
    "undo",
    "_before_slip",
    "unknown_words",
    "votes",
    "reminded",
    "unused_words",
    "sets_records",
}


def state(game):
    return vars(game) | {
        "chain": vars(game.chain) | {"language": None},
        "vocabulary": None,
        "language": None,
    }


def live(machine):
    return not machine.game.ended


def persons_turn(machine):
    return live(machine) and not machine.game.computer_on_turn


class Games(RuleBasedStateMachine):
    @initialize(options=any_options(), seed=st.integers(0, 2**32))
    def start(self, options, seed):
        self.game = GamePlay(options, Vocabulary())
        self.stored = []
        self.events = []
        self.act(lambda: self.game.start(options.people, seed))

    def act(self, decide):
        before = copy.deepcopy(state(self.game))
        events = decide()
        assert state(self.game) == before, "deciding changes nothing"
        for event in events:
            if isinstance(event, Accepted):
                self.check_is_legal(event.word)
            self.game.apply(event)
            if isinstance(event, TurnOpened) and before["turn"] and not event.withdrawn:
                circle = [*range(before["on_turn"][0] + 1, 26), *range(1, 26)]
                assert event.sides == (next(seat for seat in circle if seat in self.game.lives),)
        self.events += events
        self.stored.append(dump_events(events))
        return events

    def check_is_legal(self, word):
        demand = self.game.demand
        earlier = []
        for event in self.events:
            if isinstance(event, Accepted | Withdrawn):
                earlier.append(event.word) if isinstance(event, Accepted) else earlier.pop()
        assert len(word) >= demand.min_letters >= 3
        assert word not in earlier
        assert word not in self.game.vocabulary.blocked
        assert not set(word) & set(demand.banned)
        assert demand.required in word
        if earlier and demand.overlap:
            sizes = {demand.overlap, demand.or_overlap} - {0}
            assert any(word[:size] == earlier[-1][-size:] for size in sizes)

    def real_words(self):
        words = word_list(*accepted(self.game.options)).starting(self.game.link or "s")
        return [word for word in words if self.game.is_playable(word)]

    @precondition(live)
    @rule(rng=st.randoms(use_true_random=True), turns=st.integers(1, 4))
    def play_well(self, rng, turns):
        for _ in range(turns):
            if persons_turn(self) and (words := self.real_words()):
                self.act(lambda: self.game.say(self.game.asked[0], rng.choice(words)))
            elif live(self) and not persons_turn(self):
                first, *_ = self.act(lambda: computer.move(self.game))
                assert isinstance(first, Accepted | Withdrawn) or first.fault is Fault.NO_WORD

    @precondition(persons_turn)
    @rule(tail=st.text("aez", min_size=1, max_size=4), linked=st.booleans())
    def say_anything(self, tail, linked):
        self.act(lambda: self.game.say(self.game.asked[0], self.game.link * linked + tail))

    @precondition(lambda self: persons_turn(self) and self.game.chain.last)
    @rule()
    def repeat(self):
        events = self.act(lambda: self.game.say(self.game.asked[0], self.game.chain.last))
        assert not any(isinstance(event, Accepted) for event in events)

    @precondition(persons_turn)
    @rule(by_self=st.booleans())
    def slip_and_be_pardoned(self, by_self):
        game = self.game
        before, events = copy.deepcopy(state(game)), list(self.events)
        self.act(lambda: game.say(game.asked[0], "a"))
        while live(self) and game.computer_on_turn:
            self.act(lambda: computer.move(game))
        self.stored.append(dump_events(pardon := game.pardon(by_self=by_self)))
        for event in pardon:
            game.apply(event)
        self.events = events
        for name in before.keys() - OF_ONE_TURN:
            assert state(game)[name] == before[name], name
        assert game.turn > before["turn"] and not game.pardon()

    @precondition(lambda self: live(self) and self.game.unknown_words)
    @rule(seat=st.integers(1, 6))
    def vote(self, seat):
        self.act(lambda: self.game.vote(seat, next(iter(self.game.unknown_words))))

    @precondition(lambda self: persons_turn(self) and self.game.seconds)
    @rule()
    def run_out(self):
        self.act(lambda: self.game.slip(self.game.asked[0], Fault.OUT_OF_TIME))

    @precondition(lambda self: live(self) and self.game.before)
    @rule()
    def challenge(self):
        if self.game.moves[-1].seat in self.game.lives:
            self.act(self.game.challenge)

    @precondition(lambda self: live(self) and len(self.game.seats) < 8)
    @rule()
    def join(self):
        self.act(self.game.join)

    @precondition(lambda self: live(self) and self.game.turn > 3)
    @rule(seat=st.integers(1, 6))
    def leave(self, seat):
        assume(seat in self.game.lives and not self.game.is_computer(seat))
        self.act(lambda: self.game.leave(seat))

    @precondition(lambda self: live(self) and self.game.turn > 10)
    @rule(event=st.sampled_from([Reminded(), Ended(Ending.STOPPED, stopped_by=1)]))
    def interrupt(self, event):
        self.act(lambda: [event])

    @precondition(lambda self: self.game.ended)
    @rule()
    def rematch(self):
        self.start(self.game.options, self.game.seed + 1)

    @invariant()
    def the_stored_events_rebuild_the_live_state(self):
        rebuilt = GamePlay(load(dump(self.game.options), Options))
        for step in self.stored:
            for event in load_events(step):
                rebuilt.apply(event)
        assert state(rebuilt) == state(self.game)

    @invariant()
    def lives_and_positions_add_up(self):
        game = self.game
        slips = [event for event in self.events if isinstance(event, Slipped)]
        gone = {event.seat for event in self.events if isinstance(event, Left)}
        given = {event.seat: event.lives for event in self.events if isinstance(event, Joined)}
        lost = Counter(slip.seat for slip in slips if game.options.mode != "points")
        lives = {seat: given.get(seat, game.options.lives) - lost[seat] for seat in game.seats}
        assert game.lives == {s: left for s, left in lives.items() if left and s not in gone}
        assert [move.position for move in game.moves if move.word] == list(range(1, game.position))
        assert sorted(game.places()) == list(game.seats)
        assert len(game.unknown_words) <= MAX_UNKNOWN_WORDS

    @invariant()
    def a_live_game_can_go_on(self):
        game = self.game
        if live(self):
            assert game.asked[0] in game.lives
            assert game.people_playing()
            assert len(game.lives) > 1 or game.options.players == 1
            assert game.demand.seconds >= 8 or not game.options.timer
            assert game.round <= game.options.rounds or game.options.mode != "points"
            if game.options.checks_words:
                words = word_list(*accepted(game.options)).starting(game.link)
                assert any(map(game.would_count, words))

    @invariant()
    def the_bare_game_is_the_three_rules(self):
        game, options = self.game, self.game.options
        if (
            options.mode == "classic"
            and options.twist == "none"
            and not any(isinstance(event, Left | Joined) for event in self.events)
        ):
            slip = [move for move in game.moves if isinstance(move, Slipped) and move.word]
            expected = [slip[0].seat, slip[0].position] if slip else []
            words = [move.word for move in game.moves if move.word]
            assert first_mistake(words, options.players) == expected


TestGames = pytest.mark.slow(Games.TestCase)
TestGames.settings = settings(max_examples=50, stateful_step_count=25)
