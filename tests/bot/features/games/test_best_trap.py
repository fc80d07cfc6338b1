"""The recap credits the word that left the fewest everyday replies, and states what is exact."""

import math

import pytest

from bot.channel.wording.words import MASK
from tests.bot.features.games.endings import answer_round, block, everyday, line_with


def trap(club):
    return line_with(club.last, "🪤")


@pytest.mark.parametrize(
    ("words", "word", "left"),
    [
        ("gate earth hoax xenon nut ox", "hoax", "3 everyday nouns to reply with"),
        ("xylem map pox xenon nix xylophone ox", "nix", "1 everyday noun to reply with"),
        (
            "xylem mix xenon nix xylophone exam map pox zebra",
            "pox",
            "0 everyday nouns to reply with",
        ),
    ],
)
async def test_it_counts_the_words_that_were_unused_then(club, words, word, left):
    await club.start()
    await club.play(words)
    author = club.people[words.split().index(word) % 2]
    assert trap(club) == f"🪤 Best trap: **{word}**, by {author.mention}, left {left}"


async def test_a_large_count_is_not_capped_and_outlives_a_restart(club):
    await club.start()
    await club.play("bus sees sacs")
    await club.restart()
    await club.play("stars ox")
    assert (
        f"left {len(everyday('s'))} everyday nouns to reply with (tied with 3 other words)"
        in trap(club)
    )
    assert "**stars**" in trap(club)  # It was the one that caught someone out.


async def test_a_word_that_no_turn_followed_is_no_trap(club):
    await club.start(mode="points", rounds=2)
    await club.play("gate earth hat tax")
    assert "**gate**" in trap(club)


async def test_it_goes_by_what_the_next_turn_asked(club):
    await club.start(twist="longer")
    await club.play("gate earth hat tree east tiger rabbit tomato orange eagle easel larynx ox")
    assert "**larynx**" in trap(club) and "left 1 everyday noun to reply with" in trap(club)


async def test_a_dead_end_that_was_relaxed_left_the_replies_of_the_easier_turn(club):
    await club.start(twist="last-two", dictionary=True)
    await club.play("rock kiss sass stuck ox")
    assert f"left {len({*everyday('k')} - {'kiss'})} everyday" in trap(club)


async def test_a_pardoned_turn_leaves_no_trace(club, ann):
    await club.start()
    await club.play("gate earth hoax zebra")
    await ann.click(club.ending, label="That was chat")
    await club.play("xenon ox")
    assert trap(club).endswith("left 3 everyday nouns to reply with")


async def test_a_word_that_is_blocked_later_is_masked_and_changes_no_count(club):
    await block(club, "xylem")
    await club.start()
    await club.play("gate earth hoax xenon ox")
    before = trap(club)
    assert "left 2 everyday nouns to reply with" in before
    await block(club, "xenon, hoax")
    assert trap(club) == before.replace("hoax", MASK)


async def test_a_party_counts_everyones_words_and_none_of_the_bots(club, ann, ben):
    await club.start(mode="party", rounds=3)
    game, said, left = club.game, [], {}
    for _ in range(3):
        best, other = await answer_round(club, [ann, ben])
        said += [best, other]
        replies = {*everyday(best[-1])} - {*said, game.moves[0].word}
        left[best] = len(replies) if not game.ended else math.inf
    await club.wait(5)
    assert f"P1 {ann.mention} **3** · P2 {ben.mention} **3**" in club.last.content
    assert f"by {ann.mention}, left {min(left.values())} everyday" in trap(club)
    assert f"({max(map(len, said))} letters)" in line_with(club.last, "📏")


@pytest.mark.parametrize(
    ("language", "words", "longest"),
    [("de", "Straße Ende Esel Lampe Ende", "**Straße** (6 "), ("en", "bus sun nap pig ox", "(3 ")],
)
async def test_the_longest_word_has_as_many_letters_as_it_shows(club, language, words, longest):
    await club.start(language=language)
    await club.play(words)
    assert longest in line_with(club.last, "📏")


async def test_a_computers_word_can_be_the_longest(club, ann):
    await block(club, "xenon, xylem")
    await club.start(1, computers=1)
    for word in ("box", "elk", "ox"):
        await ann.send(club.channel, word)
        await club.wait(6)
    game = [post for post in club.posts() if "📏" in post.content][-1]
    assert "Computer" in line_with(game, "📏")


async def test_a_last_word_does_not_take_over_the_turn_after_a_withdrawn_one(club, cat):
    await club.start(3, mode="points", rounds=2)
    await club.play("gate earth hat top pqzzt")
    await club.slash(cat, "challenge")
    await club.slash(cat, "leavegame")
    await club.play("pox")
    assert "**gate**" in trap(club)
