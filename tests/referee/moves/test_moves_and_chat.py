"""The edges between a move, a mistake, a doubt, a correction and chat."""

import pytest

from referee.chain import Fault
from referee.game.game import GamePlay
from referee.moves.leads import Lead, LeadKind, leads_of, may_follow
from referee.moves.rulings import Outcome, Ruling, classify, read_for
from referee.moves.second_tries import corrected_word
from referee.options import Options


def after(words, players=3, **options):
    game = GamePlay(Options(players, **options))
    for event in game.start(players, 0):
        game.apply(event)
    for word in words.split(","):
        reading = read_for(game, word)
        for event in game.say(game.asked[0], reading.word, reading.typed) if word else ():
            game.apply(event)
    assert not game.ended
    return game


def ruling(game, text, **how):
    return classify(game, read_for(game, text), **how)


@pytest.mark.parametrize(
    ("language", "words", "text", "outcome"),
    [
        ("en", "", "ox", Outcome.MISTAKE),
        ("en", "apple", "zebra?", Outcome.DOUBT),
        ("en", "apple", "quickly?", Outcome.CHAT),
        ("en", "apple", "zebra (the animal)", Outcome.CHAT),
        ("en", "lemon", "nice (really)", Outcome.CHAT),
        ("ja", "ねこ", "コーヒー", Outcome.MOVE),
        ("ja", "ねこ", "こまったなー", Outcome.DOUBT),
        ("ja", "いす", "すごい〜", Outcome.DOUBT),
        ("ja", "いす", "すごい", Outcome.MOVE),
        ("en", "bird", "dw", Outcome.DOUBT),
        ("en", "piano", "ox", Outcome.MISTAKE),
        ("ja", "学校", "うんうん", Outcome.DOUBT),
        ("ja", "りんご", "ごめーん", Outcome.DOUBT),
        ("ja", "すいか", "かばん", Outcome.MISTAKE),
        ("ja", "すいか", "唐揚げ定食", Outcome.DOUBT),
        ("ja", "ねこ", "今日は天気がいいですね", Outcome.CHAT),
    ],
)
def test_what_a_message_is(language, words, text, outcome):
    assert ruling(after(words, language=language), text).outcome is outcome


def test_a_strict_game_takes_a_real_word_and_names_a_wrong_link_first():
    game = after("apple", dictionary=True, strict=True)
    assert ruling(game, "earth") == Ruling(Outcome.MOVE)
    assert ruling(game, "ezzq") == Ruling(Outcome.MISTAKE, Fault.UNKNOWN_WORD)
    assert ruling(game, "qzzx") == Ruling(Outcome.DOUBT, Fault.WRONG_LETTER)


def test_a_reminder_counts_only_against_the_word_that_earned_it():
    game = after("apple")
    assert ruling(game, "lowkey", reminded_of="brutal").outcome is Outcome.DOUBT
    assert ruling(game, "quickly", reminded_of="quickly").outcome is Outcome.MISTAKE


@pytest.mark.parametrize(
    ("words", "seat", "text", "corrected"),
    [
        ("apple,earth", 2, "elbow", "earth"),
        ("apple,earth", 2, "zebra", ""),
        ("apple,earth", 2, "earth", ""),
        ("apple,earth", 2, "*earth", "earth"),
        ("apple,earth", 1, "elbow", ""),
        ("lemon,nest", 2, "nice", ""),
        ("apple", 1, "zebra", ""),
        ("apple,eagle", 2, "eagles", ""),
        ("apple,eagle", 2, "*eagles", "eagle"),
        ("tigr,rabbit,tea", 1, "tiger", "tigr"),
        ("tigr,rabbit,tea", 1, "zebra", ""),
        ("tower,rabbit,tea", 1, "towel", ""),
        ("tower,rabbit,tea", 1, "*towel", "tower"),
    ],
)
def test_which_word_a_message_corrects(words, seat, text, corrected):
    game = after(words)
    assert corrected_word(game, seat, read_for(game, text)) == corrected


@pytest.mark.parametrize(
    ("kind", "word", "is_allowed"),
    [
        (LeadKind.RACE, "elbow", True),
        (LeadKind.RACE, "zebra", False),
        (LeadKind.RACE, "earth", True),
        (LeadKind.RACE, "eagle", False),
        (LeadKind.CHANGED, "earth", False),
    ],
)
def test_a_lead_excuses_a_repeat_only_of_the_word_that_won_the_race(kind, word, is_allowed):
    game = after("eagle,earth")
    assert Lead(kind, "eagle", game.demand, 1).allows(game, word) == is_allowed


@pytest.mark.parametrize(
    ("text", "follower"), [("抹茶アイス", "すいか"), ("学校", "うさぎ"), ("まるい学校", "うさぎ")]
)
def test_a_japanese_message_leads_on_from_its_last_sound(text, follower):
    game = after("くま", language="ja")
    leads = leads_of(game, read_for(game, text), LeadKind.UNCOUNTED)
    assert any(lead.allows(game, follower) for lead in leads)
    assert not any(lead.allows(game, "ねこ") for lead in leads)


def test_a_message_that_starts_with_kana_has_only_that_link():
    game = after("くま", language="ja")
    assert may_follow(game, "まるい学校", ("ま",))
    assert not may_follow(game, "まるい学校", ("ね",))
