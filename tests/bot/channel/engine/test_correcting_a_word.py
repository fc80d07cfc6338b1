"""A remark that happened to count gives way to its author's word."""

from contextlib import nullcontext
from itertools import islice

import pytest

from tests.bot.channel.engine.test_following_the_channel import is_blamed, say
from tests.bot.club import endless_words, private, text_of


def words(club):
    return list(club.game.chain.positions)


@pytest.mark.parametrize("how", ["live", "restart", "down"])
@pytest.mark.parametrize("remark", ["wait", "wow", "wildly"])
async def test_the_word_takes_its_place(club, begin, ann, ben, cat, dan, remark, how):
    await begin()
    await say(club, (ann, "elbow"), (ben, remark))
    if how == "restart":
        await club.restart()
    async with club.downtime() if how == "down" else nullcontext():
        await say(club, (ben, "window"))
    assert f"“{remark}” was only chat" in club.last.content
    assert "**W**" in club.last.content
    await club.restart()
    await say(club, (cat, remark), (dan, "zebra!"))
    assert words(club) == ["elbow", "window", remark]
    assert (club.game.position, is_blamed(club)) == (4, False)


@pytest.mark.parametrize(
    ("language", "first", "remark", "word"),
    [
        ("ja", "くま", "まって", "枕"),
        ("ko", "낮잠", "잠깐", "잠자리"),
        ("ru", "слон", "норм", "нос"),
    ],
)
async def test_in_other_languages(club, ann, ben, language, first, remark, word):
    await club.start(language=language)
    await say(club, (ann, first), (ben, remark))
    assert club.game.chain.length == 2
    await say(club, (ben, word))
    last = club.game.moves[-1]
    assert (last.typed or last.word, last.position, club.game.asked[0]) == (word, 2, 1)


@pytest.mark.parametrize(
    ("first", "second"),
    [("wolf", "window"), ("wait", "well"), ("wait", "zebra"), ("wait", "wzzq"), ("wait", "wait")],
)
async def test_otherwise_the_first_word_stands(club, ann, ben, first, second):
    await club.start(dictionary=True)
    await say(club, (ann, "elbow"), (ben, first), (ben, second))
    assert (words(club), is_blamed(club)) == (["elbow", first], False)


@pytest.mark.parametrize("answer", ["tiger", "tzzq"])
async def test_it_stands_once_someone_has_followed(club, ann, ben, cat, answer):
    await club.start(3, dictionary=True)
    await say(club, (ann, "elbow"), (ben, "wait"), (cat, answer), (ben, "window"))
    assert words(club)[1] == "wait"


@pytest.mark.parametrize(
    ("own", "pause", "is_out"), [("wait", 1, False), ("wait", 6, True), ("wallet", 1, True)]
)
async def test_a_word_that_crossed_with_the_answer_to_its_remark_costs_nothing(
    club, ann, ben, own, pause, is_out
):
    await club.start()
    await say(club, (ann, "elbow"), (ben, own), (ann, "table"))
    await say(club, (ben, "window"), pause=pause)
    assert is_blamed(club) == is_out


async def test_nor_does_it_break_a_chain(club, ann, ben, cat):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "elbow"), (ben, "wait"), (cat, "table"))
    await say(club, (ben, "window"), pause=1)
    assert "crossed with the last word" in club.last.content
    assert words(club) == ["elbow", "wait", "table"]


async def test_a_remark_that_is_replaced_loses_its_tick(club, ann, ben):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "elbow"), (ben, "wait"))
    assert club.counted() == ["elbow", "wait"]
    await club.restart()
    await say(club, (ben, "window"))
    assert club.counted() == ["elbow", "window"]


async def test_a_word_by_command_was_no_remark(club, ann, ben):
    await club.start()
    await say(club, (ann, "elbow"))
    await club.slash(ben, "play", word="wait")
    await say(club, (ben, "window"))
    assert words(club) == ["elbow", "wait"]


async def test_whoever_was_answering_the_remark_is_not_blamed(club, ann, ben, cat):
    await club.start(3)
    await say(club, (ann, "elbow"), (ben, "wait"), (ben, "window"))
    await say(club, (cat, "tiger"), pause=2)
    assert "crossed with the last word" in club.last.content


@pytest.mark.parametrize("restarts", [False, True])
async def test_nor_is_someone_who_follows_the_remark_much_later(
    club, begin, ann, ben, cat, restarts
):
    await begin()
    await say(club, (ann, "elbow"), (ben, "wait"), (ben, "window"))
    if restarts:
        await club.restart()
    await say(club, (cat, "tiger"), pause=60)
    assert "follows a word that did not count" in club.last.content


async def test_a_word_that_scored_cannot_be_swapped_for_a_better_one(club, ann, ben):
    await club.start(mode="points")
    await say(club, (ann, "cow"), (ben, "wander"), (ben, "wheelbarrow"))
    assert words(club) == ["cow", "wander"]


async def test_points_and_the_round_count_it_once(club, ann, ben):
    shown = []
    for said in (["window"], ["wait", "window"]):
        await club.start(rounds=3)
        await say(club, (ann, "elbow"), *((ben, word) for word in said))
        await club.restart()
        shown.append(private(await club.slash(ann, "status")))
        await club.slash(club.mod, "stopgame")
    assert shown[0] == shown[1]
    assert "round 2 of 3" in shown[0]


async def test_karma_is_what_the_word_alone_earns(club, ann, ben, cat):
    other = club.guild.create_text_channel("other")
    # Each leaves T five times, and so has a run of endings that halve the remark's karma.
    firsts = ["tent", "toast", "trout", "twist", "ticket", "towel"]
    for person, channel, last in ((ben, club.channel, ["lit", "lamp"]), (cat, other, ["lamp"])):
        await club.mod.slash(channel, "endless start", dictionary=False)
        for number, word in enumerate(firsts[:5]):
            await person.send(channel, word)
            await ann.send(channel, firsts[5] if number == 4 else f"tzq{'abcd'[number]}t")
        for word in last:
            await person.send(channel, word)
    assert club.game.chain.last == "lamp"
    assert await club.stats(ben) == await club.stats(cat)


async def test_a_milestone_and_a_checkpoint_come_once(club, ann):
    await club.slash(club.mod, "endless start", dictionary=False)
    await club.chain(" ".join(islice(endless_words(), 99)), pause=0)
    for remark, word in (("absolutely", "area"), ("alright", "apple")):
        author = club.member(word)
        await say(club, (author, remark), (author, word))
        await club.restart()
    assert (club.game.chain.length, club.game.chain.last, club.game.run.saves) == (101, "apple", 2)
    assert sum("reached 100" in text_of(post) for post in club.posts()) == 1
    position_of = club.game.chain.position_of
    assert [position_of(word) for word in ("absolutely", "area", "alright", "apple")] == [
        0,
        100,
        0,
        101,
    ]
