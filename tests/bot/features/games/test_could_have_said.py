"""Whoever was stuck is told a word that would have counted."""

from itertools import islice

import pytest

from bot.channel.wording.words import MASK
from referee.languages import LANGUAGES
from referee.word_lists import count_starting
from referee.words import word_tiers
from tests.bot.features.games.endings import (
    answer_round,
    block,
    crowd,
    everyday,
    line_with,
    say,
    suggested,
)


@pytest.mark.parametrize("how", ["time", "giving up", "a wrong word"])
async def test_it_is_unused_and_not_blocked_and_comes_with_its_meaning(club, ben, how):
    await block(club, "xylophone")
    await club.start(timer=30)
    await club.play("box xylem mix")
    if how == "time":
        await club.wait(40)
    elif how == "giving up":
        await ben.click((await club.slash(ben, "status")).response, label="Give up")
    else:
        await club.play("zebra")
    assert f"📖 {ben.mention} could have said **xenon**: a colorless" in club.ending.content


async def test_nothing_is_said_if_there_was_no_such_word(club):
    await block(club, "xylophone, xenon")
    await club.start()
    await club.play("box xylem mix zebra")
    assert "could have" not in club.ending.content


async def test_it_is_a_word_of_that_moment_even_if_someone_said_it_later(club, ben, cat):
    await block(club, "xylophone, xylem")
    await club.start(3, mode="knockout")
    await club.play("box zebra xenon net top ox")
    assert suggested(club)[0] in everyday("p")
    assert f"{ben.mention} could have said **xenon**" in club.ending.content


async def test_a_winner_who_lost_a_life_and_a_computer_are_told_nothing(club, ben):
    await club.start(lives=2)
    await club.play("ox ox gate ox")
    assert (len(suggested(club)), ben.mention in line_with(club.ending, "📖")) == (1, True)
    await block(club, "xylophone, xylem, xenon")
    await club.start(1, computers=1, mode="points", rounds=1)
    await club.play("box")
    await club.wait(5)
    assert "📖" not in club.ending.content


async def test_only_the_last_three_are_told_and_each_a_word_of_their_own(club):
    await crowd(club, 6)
    await club.start(6, mode="knockout")
    await club.play("box ox ox ox ox ox")
    assert sorted(suggested(club)) == ["xenon", "xylem", "xylophone"]
    told = [line.split()[1] for line in line_with(club.ending, "📖").splitlines()]
    assert told == [person.mention for person in club.people[:2:-1]]


@pytest.mark.parametrize(
    "options",
    [
        *({"twist": twist} for twist in ("longer", "last-two", "banned", "required")),
        {"theme": "animals"},
        *({"language": code} for code in LANGUAGES),
    ],
    ids=str,
)
async def test_after_a_pardon_the_very_word_counts(club, ann, ben, options):
    await club.start(dictionary=True, **options)
    game = club.game
    lists = word_tiers.sayable(game.options, "easy")[0]

    def replies(word):
        starts = game.demand.starts(game.chain, after=word)
        return sum(count_starting(lists, start, 20) for start in starts)

    for _ in range(5):
        word = max(islice(game.unused_on(lists, game.demand), 30), key=replies)
        await club.slash(club.on_turn(), "play", word=word)
    await club.slash(club.on_turn(), "play", word=game.chain.last)
    ending = next(post for post in club.posts() if "📖" in post.content)
    word = line_with(ending, "📖").split("**")[1].partition("（")[0]
    length, stuck = game.chain.length, club.people[game.moves[-1].seat - 1]
    label = ending.components[0].children[-1].label
    await (ann if stuck is ben else ben).click(ending, label=label)
    await club.slash(stuck, "play", word=word)
    assert club.game.chain.length == length + 1


async def test_it_is_in_the_languages_own_spelling_with_its_english(club, ann):
    await club.start(language="de")
    for word in ("Haus", "ox"):
        await club.slash(club.on_turn(), "play", word=word)
    line = line_with(club.posts()[-1], "📖")
    assert (line.split("**")[1][0], "Englisch" in line) == ("S", True)


async def test_a_team_that_ran_out_of_time_is_told_as_a_team(club, ann):
    await club.start(4, mode="teams", lives=1, timer=30)
    await say(club, (ann, "box"))
    await club.wait(40)
    assert "🔵 **Team B** could have said **x" in club.ending.content


async def test_in_a_party_it_goes_to_whoever_had_no_word_in_the_last_round(club, ann, ben):
    await club.start(mode="party", rounds=1)
    link = club.game.link
    (said,) = await answer_round(club, [ann])
    assert line_with(club.ending, "📖").startswith(f"📖 {ben.mention} could")
    assert {*suggested(club)} < {*everyday(link)} - {said}


@pytest.mark.parametrize(
    ("word", "left"), [("xenon", f"**{MASK}**"), ("colorless", f"**xenon**: a {MASK} odorless")]
)
async def test_it_is_masked_once_it_is_blocked_and_so_is_its_meaning(club, word, left):
    await block(club, "xylophone, xylem")
    await club.start()
    await club.play("box zebra")
    await club.restart()
    await block(club, word)
    assert left in club.ending.content
    assert word not in club.ending.content and "colorless" not in club.ending.content
