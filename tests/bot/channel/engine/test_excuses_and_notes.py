"""How far following the channel excuses a word, and when a note is owed."""

import pytest

from tests.bot.channel.engine.test_following_the_channel import is_blamed, is_forgiven, say
from tests.bot.channel.test_edits_during_reconnect import dispatch


@pytest.fixture
async def chain(club, ann):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))


def notes(club):
    return sum(post.content.startswith("💡") for post in club.posts())


async def test_a_word_does_not_excuse_itself(club, chain, ben):
    await say(club, (ben, "tent!"), (ben, "tent"))
    assert is_blamed(club)


async def test_an_answer_to_an_uncounted_word_misleads_in_its_turn(club, ann, ben, cat, dan):
    await club.start()
    await say(club, (ann, "lemon"), (cat, "nest"), (dan, "tiger"))
    assert await is_forgiven(club, ben, "rabbit")


async def test_a_word_from_an_earlier_turn_misleads_nobody(club, ann, ben, dan):
    await club.start()
    await say(club, (ann, "apple"), (dan, "earth"), (ben, "eagle"), (ann, "house"))
    assert is_blamed(club)


async def test_an_edit_hides_the_word_before_it(club, ann, ben, cat):
    await club.start(3)
    await ben.edit(await say(club, (ann, "apple"), (ben, "earth")), "east")
    await say(club, (cat, "eagle"))
    assert is_blamed(club)


async def test_an_edit_is_remembered_when_the_word_after_it_is_deleted(club, ann, ben, cat):
    await club.start(3)
    await ann.edit(await say(club, (ann, "apple")), "apples")
    await ben.delete(await say(club, (ben, "earth")))
    assert await is_forgiven(club, cat, "sugar")


async def test_once_all_the_last_words_are_deleted_any_word_is_excused(club, ann, ben):
    await club.start()
    words = ["gate", "earth", "house", "eagle", "elbow", "window"]
    sent = [(person, await say(club, (person, words.pop(0)))) for person in (ann, ben) * 3]
    for person, message in sent[1:]:
        await person.delete(message)
    assert await is_forgiven(club, ann, "elephant")


@pytest.mark.parametrize("text", ["zebra", "exactly", "ezzqh"])
async def test_whoever_just_played_is_answered_only_for_a_word_that_could_count(
    club, chain, ann, text
):
    before = club.last.id
    await say(club, (ann, text))
    assert club.last.id == before


async def test_a_note_that_is_no_reminder_binds_nobody(club, ann, ben):
    await club.slash(club.mod, "words block", word="earth")
    await club.start()
    await say(club, (ann, "apple"), (ben, "earth"))
    assert "blocked" in club.last.content
    await say(club, (ben, "quickly"))
    assert (is_blamed(club), notes(club) > 0) == (False, True)


async def test_a_chain_has_reminders_again_after_a_minute(club, chain):
    crowd = [club.member(f"guest{number}") for number in range(6)]
    await club.wait(6)
    await say(club, *((person, "hilarious") for person in crowd[:5]), pause=1)
    await say(club, (crowd[5], "hilarious"), pause=61)
    assert notes(club) == 6


async def test_a_chain_answers_one_persons_attempts_again_after_a_minute(club, ann, ben):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    before = len(club.posts())
    await say(club, *((ben, f"ezq{letter}") for letter in "abcde"))
    assert len(club.posts()) == before + 4
    await say(club, (ben, "ezqf"), pause=60)
    assert "ezqf" in club.last.content


async def test_a_game_has_reminders_however_fast_it_goes(club):
    await club.start()
    for word in ["gate", "eagle", "edge", "else", "engine", "eye"]:
        await club.play(f"{word} quickly")
    assert (notes(club), is_blamed(club)) == (6, False)


async def test_a_reminder_about_a_race_leaves_other_people_theirs(club, chain, ben, cat, dan):
    await say(club, (ben, "earth"))
    await say(club, (cat, "eagle"), pause=1)
    await say(club, (dan, "quickly"))
    assert club.last.content.startswith("💡") and dan.mention in club.last.content


async def test_a_reminder_does_not_bind_an_earlier_word_that_arrives_late(club, ann, ben):
    await club.start()
    await say(club, (ann, "apple"))
    await club.wait(6)
    for message in [club.unheard(ben, "hilarious"), club.unheard(ben, "quickly")]:
        await club.deliver(message)
    assert (notes(club), is_blamed(club)) == (1, False)


async def test_editing_chat_into_a_word_plays_nothing(club, ann, ben):
    await club.start()
    await ben.edit(await say(club, (ann, "apple"), (ben, "let me think")), "earth")
    assert club.game.chain.last == "apple"


async def test_a_missed_correction_is_not_played_as_a_move(club, ann, ben):
    await club.start()
    await club.play("tigre eat")
    async with club.downtime():
        await say(club, (ann, "*tiger"))
    assert club.game.chain.last == "eat"


async def test_play_is_a_move_even_if_it_looks_like_a_correction(club, ann):
    await club.start()
    await say(club, (ann, "tigr"), (club.people[1], "radio"))
    await club.wait(6)
    await club.slash(ann, "play", word="tiger")
    assert is_blamed(club)


async def test_a_wrong_word_during_a_reconnect_costs_nothing_and_is_answered(club, ann, ben):
    await club.start()
    await say(club, (ann, "apple"))
    await dispatch(club, "shard_disconnect", 0)
    await say(club, (ben, "zebra"))
    assert ("zebra" in club.last.content, is_blamed(club)) == (True, False)
