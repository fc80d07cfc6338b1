"""However many words have been used, the search for a free one soon ends."""

import pytest

from referee import word_lists
from referee.chain import Chain
from referee.endless import earnings
from referee.game import computer
from referee.game.game import GamePlay
from referee.options import Options
from referee.play import next_demand
from referee.play.demands import demand_for
from referee.play.hints import hint_for
from referee.play.unused_words import _grouped_for_good
from referee.word_lists import WordList, word_list
from referee.words import word_tiers
from referee.words.dictionary import Vocabulary


def after(last, archived=None, allowed=(), **chosen):
    options = Options(2, dictionary=True, **chosen)
    game = GamePlay(options, Vocabulary({*allowed}, language=options.language))
    for event in game.start(2 - options.computers, 1):
        game.apply(event)
    game.chain = Chain(game.language, archived)
    game.chain.last, game.chain.length, game.position, game.on_turn = last, 99, 100, (2,)
    game.demand = demand_for(options, 1, None, game.chain)
    return game


def demand_of(game):
    return next_demand.next_demand(game, None, turn=None)


@pytest.fixture
def walked(monkeypatch):
    """Each word that is read from a list by its start, as if the bot had just been started."""
    words = []

    class Counted:
        def __init__(self, trie):
            self.trie, self.restore_key = trie, trie.restore_key

        def __contains__(self, word):
            return word in self.trie

        def iterkeys(self, start):
            return (word for word, _ in self.iteritems(start))

        def iteritems(self, start):
            for item in self.trie.iteritems(start):
                words.append(item[0])
                yield item

    def counted(name):
        return WordList(Counted(word_list(name).trie))

    monkeypatch.setattr(word_lists, "word_list", counted)
    monkeypatch.setattr("referee.play.unused_words.word_list", counted)
    word_lists.count_starting.cache_clear()
    _grouped_for_good.cache_clear()
    return words


@pytest.mark.parametrize(
    ("last", "options"),
    [
        ("bus", {}),
        ("bus", {"theme": "places"}),
        ("haus", {"language": "de", "twist": "banned"}),
        ("zebra", {"language": "de", "twist": "last-two"}),
        ("casa", {"language": "es", "twist": "longer"}),
        ("统一", {"language": "zh", "twist": "sound"}),
    ],
)
def test_a_chain_that_has_used_every_word_looks_up_few_of_them(last, options):
    asked = []
    own = (f"{last[-1]}{number:03}" for number in range(500))
    game = after(last, lambda word: asked.append(word) or 1, own, **options)
    assert demand_of(game).overlap == 0
    assert 0 < len(asked) <= 1200
    asked.clear()
    assert hint_for(game) is None
    assert 0 < len(asked) <= 600


def test_a_game_that_has_used_up_a_letter_reads_few_of_its_words(walked):
    game = after("casa", language="es")
    game.chain.positions = dict.fromkeys(word_list("es").starting("a"), 1)
    assert demand_of(game).overlap == 0
    assert 0 < len(walked) <= 6000 < len(game.chain.positions) / 10


def test_a_chain_keeps_a_letter_whose_common_words_are_gone():
    common = {*word_lists.words_starting(word_tiers.frequent("en")[:2], "st")}
    assert not demand_of(after("list", common.__contains__, twist="last-two")).relaxed


def test_a_chain_keeps_a_rare_letter_until_its_last_word():
    used = {*word_list().starting("x")}
    assert demand_of(after("box", used.__contains__)).relaxed
    assert not demand_of(after("box", used.__contains__, allowed=["xyzzy"])).relaxed
    used.remove(max(used))
    assert not demand_of(after("box", used.__contains__)).relaxed


@pytest.mark.parametrize("twist", ["none", "last-two"])
@pytest.mark.parametrize("last", ["disco", ""])
def test_a_hard_computer_does_not_count_the_whole_dictionary(walked, last, twist):
    game = after(last, computers=1, difficulty="hard", twist=twist)
    assert computer.move(game)[0].word
    assert 0 < len(walked) <= 30_000


def test_karma_counts_no_more_words_than_it_needs(walked):
    assert earnings.karma_for("поп", "uk", []) == (4, 0, 2, 0)
    assert 0 < len(walked) <= 3000
