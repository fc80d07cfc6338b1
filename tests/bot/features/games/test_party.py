"""Everyone answers every round."""

import itertools
import re

import pytest

from referee.languages import LANGUAGES
from referee.options import Options
from referee.word_lists import word_list
from referee.words import word_tiers
from tests.bot.club import a_slur, private


def fitting(club, count=1, key=len):
    """Real words that would count now, the shortest of a few first."""
    game = club.game
    words = game.unused_on(word_tiers.all_sayable(game.options), game.demand)
    return sorted(set(itertools.islice(words, 60 * count)), key=lambda w: (key(w), w))[:count]


def line_of(person, message):
    return next(line for line in message.content.split("\n") if person.mention in line)


def rounds(club):
    return [message for message in club.posts() if "🔔" in message.content]


async def all_answer(club, *people):
    for person, word in zip(people, fitting(club, len(people)), strict=True):
        await person.send(club.channel, word)


@pytest.fixture
async def crowd(club):
    club.people += [club.member(f"guest{number}") for number in range(21)]
    return club.people


async def test_the_bot_opens_with_an_everyday_word_and_asks_everyone(club):
    await club.start(3, mode="party")
    word = club.game.chain.last
    assert f"My word is **{word}** (1)" in club.last.content
    assert f"Everyone, your letter is **{word[-1].upper()}** · round 1 of 5" in club.last.content
    assert "20 s" in club.last.content
    everyday = word_tiers.sayable(club.game.options, "easy")[0]
    assert any(word in word_list(name) for name in everyday)


async def test_a_round_closes_when_all_have_answered_and_goes_on_from_the_best(club, ann, ben):
    await club.start(mode="party")
    (short,), (long,) = fitting(club), fitting(club, key=lambda word: -len(word))
    with club.silence():
        await ann.send(club.channel, short)
    with club.requests() as made:
        await ben.send(club.channel, long)
    assert len(made) == 1
    low, high = club.game.points[1], club.game.points[2]
    assert len(short) <= low < high
    assert line_of(ann, club.last) == f"{ann.mention} **{short}** +{low} → **{low}**"
    assert f"The best word was **{long}** (2)" in club.last.content
    assert f"your letter is **{long[-1].upper()}** · round 2" in club.last.content
    assert not club.pinged(club.last)
    await all_answer(club, ann, ben)
    assert line_of(ann, club.last).endswith(f"→ **{club.game.points[1]}**")
    assert club.game.points[1] > low


async def test_a_wrong_word_costs_nothing_and_the_round_says_why(club, ann, ben, cat, dan):
    await club.start(4, mode="party")
    (word, other), link = fitting(club, 2), club.game.link
    wrong = "sideways" if link == "b" else "borrowed"
    with club.silence():
        await club.burst((ann, word), (ben, word), (cat, f"{link}qzxv"), (dan, wrong), (dan, other))
    await club.wait(21)
    assert f"+0 → **0** · “{word}” was already taken" in line_of(ben, club.last)
    assert "is not in my dictionary" in line_of(cat, club.last)
    assert f"**{other}** +" in line_of(dan, club.last)
    assert f"“{wrong}” does not start with" in line_of(dan, club.last)
    assert len(club.game.lives) == 4
    assert not any("❌" in message.content for message in club.posts())


async def test_a_second_word_and_chat_change_nothing(club, ann, ben):
    await club.start(mode="party")
    first, second = fitting(club, 2)
    with club.silence():
        await club.burst((ann, first), (ann, second), (ben, "what a round this is"), (ben, "lol"))
    assert "next one is coming" in private(await club.slash(ann, "play", word=second))
    await club.slash(ben, "play", word=second)
    assert f"**{first}** +" in line_of(ann, club.last)
    assert f"**{second}** +" in line_of(ben, club.last)


async def test_every_word_that_scored_is_used_up(club, ann, ben):
    await club.start(mode="party")
    words = fitting(club, 2)
    await club.burst(*zip((ann, ben), words, strict=True))
    assert [club.game.chain.position_of(word) for word in words] == [2, 2]


async def test_a_slur_is_not_repeated(club, ann):
    await club.start(mode="party")
    await ann.send(club.channel, slur := a_slur())
    await club.wait(21)
    assert "blocked" in line_of(ann, club.last)
    assert slur not in club.last.content


async def test_anyone_joins_by_answering_but_not_by_talking(club, ann, ben, cat, dan):
    await club.start(mode="party")
    await club.burst((dan, "lol"), (dan, "this looks fun"))
    await all_answer(club, cat, ann, ben)
    assert "+" in line_of(cat, club.last)
    assert dan.mention not in club.last.content
    await club.restart()
    await all_answer(club, ann, ben)
    assert len(rounds(club)) == 1
    await all_answer(club, cat)
    assert len(rounds(club)) == 2


async def test_someone_who_has_gone_quiet_is_not_waited_for_and_may_come_back(club, ann, ben, cat):
    await club.start(3, mode="party")
    await all_answer(club, ann, ben)
    await club.wait(21)
    assert f"No word: {cat.mention} **0**" in club.last.content
    await all_answer(club, ann, ben)
    assert len(rounds(club)) == 2
    await all_answer(club, cat, ann, ben)
    assert "+" in line_of(cat, rounds(club)[2])


async def test_the_most_points_win_after_the_last_round(club, ann, ben):
    await club.start(mode="party", rounds=3)
    for _ in range(3):
        (short,), (long,) = fitting(club), fitting(club, key=lambda word: -len(word))
        await club.burst((ann, short), (ben, long))
    assert len(rounds(club)) == 3
    assert re.search(f"🏆.*{ben.mention}", club.ending.content)
    anns, bens = map(int, await club.ratings(ann, ben))
    assert anns < 1000 < bens


async def test_a_party_that_nobody_comes_to_ends(club):
    await club.start(mode="party", rounds=30)
    await club.wait(300)
    assert len(rounds(club)) == 3
    assert "🏆" not in club.ending.content


async def test_answers_survive_a_restart_and_count_during_one(club, ann, ben, cat):
    await club.start(3, mode="party")
    words = fitting(club, 3)
    await ann.send(club.channel, words[0])
    async with club.downtime():
        await ben.send(club.channel, words[1])
        await club.wait(60)
    assert not rounds(club)
    await cat.send(club.channel, words[2])
    (closed,) = rounds(club)
    assert all(f"**{word}** +" in closed.content for word in words)


@pytest.mark.parametrize("kind", ["long words", "wrong words", "both"])
async def test_a_round_of_25_is_one_message(club, crowd, kind):
    await club.start(25, mode="party")
    words = fitting(club, 25, key=lambda word: -len(word))
    wrong = [club.game.link + "qz" * 30 + letter for letter in "abcdefghijklmnopqrstuvwxy"]
    said = {"long words": words, "wrong words": wrong, "both": wrong + words}[kind]
    with club.requests() as made:
        await club.burst(*zip(itertools.cycle(crowd), said))
        await club.wait(21 if kind == "wrong words" else 0)
    assert [request.method for request in made].count("POST") == 1
    assert len(made) <= 2
    assert all(person.mention in club.last.content for person in crowd)
    assert "round 2 of 5" in club.last.content
    if kind == "wrong words":
        assert "is not in my dictionary" in club.last.content
    else:
        assert all(word in club.last.content for word in words)


@pytest.mark.parametrize(
    "options",
    [
        *({"language": code} for code in LANGUAGES),
        *({"twist": twist} for twist in ("longer", "faster", "last-two", "banned", "required")),
        {"theme": "animals"},
    ],
    ids=str,
)
async def test_a_person_and_a_computer_play_it_through(club, ann, options):
    await club.start(1, computers=1, mode="party", rounds=3, **options)
    game = club.game
    for _ in range(3):
        word = next(game.unused_on(word_tiers.all_sayable(game.options), game.demand))
        await club.slash(ann, "play", word=word_tiers.spelling(game.options, word) or word)
    assert game.ended.winners
    assert len(rounds(club)) == 3
    assert [word.seat for word in game.words_said].count(1) == 3
    assert game.points[2]


async def test_talk_does_not_keep_a_round_open(club, ann):
    await club.start(mode="party")
    await club.wait(15)
    await ann.send(club.channel, "lol")
    await club.wait(6)
    assert len(rounds(club)) == 1


async def test_slow_mode_makes_up_only_for_a_players_wrong_word(club, ann, ben, cat, dan):
    await club.slow_mode(10)
    await club.start(3, mode="party")
    await all_answer(club, ann)
    await club.burst((dan, "what a game this is"), (ben, "qzxv"), (cat, "qzxv"))
    await club.wait(39)
    assert not rounds(club)
    await club.wait(2)
    assert len(rounds(club)) == 1


async def test_an_answer_that_discord_never_delivered_is_found(club, ann, ben, cat):
    await club.start(3, mode="party")
    words = fitting(club, 2)
    await club.wait(1)
    club.unheard(ben, words[0])
    await club.burst((ann, words[1]), (cat, club.game.link + "qzxv"))
    await club.wait(21)
    assert f"**{words[0]}** +" in line_of(ben, club.last)
    assert "taken" not in club.last.content


async def test_a_word_after_the_bell_is_said_to_be_late(club, ann, ben, cat):
    await club.start(3, mode="party")
    link = club.game.link
    first, late = fitting(club, 2, key=lambda word: word.endswith(link))
    await ann.send(club.channel, first)
    await club.wait(21)
    await ben.send(club.channel, late)
    await club.wait(21)
    assert f"“{late}” came too late" in line_of(ben, club.last)


async def test_the_bot_leaves_a_letter_that_it_has_no_word_for_either(club, ann):
    await club.start(mode="party")
    game = club.game
    words = word_tiers.all_sayable(game.options)
    game.vocabulary.blocked.update(game.unused_on(words, game.demand))
    link = game.link
    await club.wait(21)
    assert "My word is" in club.last.content
    assert not game.chain.last.startswith(link)


async def test_a_guest_who_stops_only_leaves(club, ann, ben):
    await club.start(3, mode="party")
    assert "left" in private(await club.slash(ben, "stopgame"))
    assert club.game.people_playing() == [1, 3]
    await club.slash(ann, "stopgame")
    assert "stopped by" in club.ending.content


async def test_watching_or_dropping_in_costs_no_loss(club, ann, ben, cat, dan):
    await club.start(mode="party", rounds=1)
    assert "not playing" in private(await club.slash(dan, "hint"))
    (long,) = fitting(club, key=lambda word: -len(word))
    await ann.send(club.channel, long)
    await all_answer(club, cat, ben)
    assert [(await club.stats(each))["Losses"] for each in (ben, cat)] == ["1", "0"]
    assert dan.mention not in club.ending.content


@pytest.mark.parametrize("typed", [{"timer": 0}, {"dictionary": False}, {"pace": "slow"}])
async def test_a_servers_default_party_gives_way_to_what_is_typed(club, typed):
    await club.slash(club.mod, "settings", mode="party")
    await club.start(**typed)
    assert club.game.options == Options(2, **typed)
