"""With chat:False, every single word from the player on turn is an attempt."""

import random

import pytest

from referee import first_mistake
from tests.bot.channel.engine.test_following_the_channel import is_blamed, say
from tests.bot.club import help_pages, private, text_of

WORDS = ["nice", "eagle", "exactly", "yes", "so", "sorry", "earth", "hmm", "lol", "e", "ezq", "ok"]


@pytest.mark.parametrize("seed", range(12))
async def test_the_result_is_the_librarys(club, seed):
    rng, words = random.Random(seed), ["gate"]
    while not first_mistake(words, 3):
        legal = [word for word in WORDS if not first_mistake([*words, word], 3)]
        words.append(rng.choice(legal if legal and rng.random() < 0.7 else WORDS))
    player, position = first_mistake(words, 3)
    await club.start(3, chat=False)
    await club.play(" ".join(words))
    who = f"**Player {player}** {club.people[player - 1].mention}"
    assert f"{who} is out at **word {position}**" in club.ending.content


@pytest.mark.parametrize("word", ["nice", "hilarious!", "zebra?", "really 😂", "ok..."])
async def test_any_single_word_convicts_and_a_sentence_does_not(club, begin, ann, ben, word):
    await begin(chat=False)
    await club.restart()
    await say(club, (ann, "apple"), (ben, "let me think"), (ben, "good one"))
    assert not is_blamed(club)
    await say(club, (ben, word))
    assert is_blamed(club)


async def test_a_remark_that_counts_stands(club, begin, ann, ben):
    await begin(chat=False)
    await say(club, (ann, "elbow"), (ben, "wait"), (ben, "window"))
    assert club.game.chain.last == "wait"


async def test_an_edit_still_cannot_trick_the_next_player(club, begin, ann, ben):
    await begin(chat=False)
    await ann.edit(await say(club, (ann, "apple")), "apples")
    await say(club, (ben, "sugar"))
    assert not is_blamed(club)


async def test_a_chain_still_forgives_a_race(club, ann, ben, cat):
    await club.slash(club.mod, "endless start", chat=False)
    await say(club, (ann, "apple"), (ben, "earth"))
    await say(club, (cat, "eagle"), pause=1)
    assert not is_blamed(club)


async def test_a_server_can_make_it_the_default_and_lock_it(club, ann):
    assert "No chat" in private(await club.slash(club.mod, "settings", chat=False, locked=True))
    assert "`chat`" in private(await club.slash(ann, "startgame", chat=True))
    assert "`chat`" in private(await club.slash(club.mod, "endless start", chat=True))
    assert "No chat" in text_of((await club.slash(club.mod, "endless start")).response)
    await club.slash(club.mod, "endless stop")
    assert "No chat" in text_of(await club.start())


async def test_a_running_chain_can_change_it_and_help_names_it(club, ann, ben):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (ben, "nice"))
    await club.slash(club.mod, "endless set", chat=False)
    await say(club, (ben, "nice"))
    assert is_blamed(club)
    assert "`chat`" in (await help_pages(club, ann))["Options"]
