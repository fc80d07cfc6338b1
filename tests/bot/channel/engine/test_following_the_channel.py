"""Nobody is blamed for following what the channel shows."""

from contextlib import asynccontextmanager, nullcontext
from itertools import islice

import pytest

from tests.bot.club import endless_words, text_of


async def say(club, *said, pause=6):
    for person, text in said:
        await club.wait(pause)
        message = await person.send(club.channel, text)
    return message


def is_blamed(club):
    return any("❌" in text_of(post) for post in club.posts())


async def is_forgiven(club, person, word, pause=6):
    """It earns a reminder, and costs nothing even if it is sent again."""
    await say(club, (person, word), pause=pause)
    is_reminded = club.last.content.startswith("💡")
    await say(club, (person, word), pause=1)
    return is_reminded and not is_blamed(club)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "follower"),
    [("nose", "nest", "tiger"), ("nitre", "niter", "rabbit"), ("nitre", "*niter", "rabbit")],
)
async def test_a_second_try_at_the_last_word(
    club, begin, ann, ben, cat, first, second, follower, restarts
):
    await begin()
    await say(club, (ann, "lemon"), (ben, first), (ben, second))
    assert f"the word played was **{first}**" in club.last.content
    if restarts:
        await club.restart()
    assert await is_forgiven(club, cat, follower)


@pytest.mark.parametrize(("pause", "is_race"), [(4.9, True), (5.1, False)])
async def test_a_race_is_forgiven_for_five_seconds(club, begin, ann, ben, cat, pause, is_race):
    await begin()
    await say(club, (ann, "apple"), (ben, "earth"))
    await say(club, (cat, "eagle"), pause=pause)
    assert is_blamed(club) != is_race


async def test_a_race_of_any_number(club, ann, ben, cat, dan):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    await club.wait(6)
    await club.burst((ben, "eagle"), (cat, "earth"), (dan, "elbow"), (club.mod, "egg"))
    assert (is_blamed(club), club.counted()) == (False, ["apple", "eagle", "earth"])
    await say(club, (ann, "window"), pause=1)
    assert not is_blamed(club)


async def test_a_race_is_no_excuse_for_someone_who_has_played_since(club, ann, ben, cat):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    await say(club, (ben, "earth"), (cat, "hat"), (ben, "eagle"), pause=1)
    assert is_blamed(club)


async def test_several_people_may_start_a_chain_at_once(club, ann, ben, cat):
    await club.slash(club.mod, "endless start")
    await club.burst((ann, "apple"), (ben, "zebra"), (cat, "tower"))
    assert not is_blamed(club)


async def test_a_computers_word_can_be_crossed_too(club, ann, ben):
    await club.start(1, computers=1)
    await club.slash(ben, "joingame")
    await ann.send(club.channel, "quiz")
    await club.wait(1.6)
    await say(club, (ben, "zebra"), pause=4.5)
    assert "crossed with the last word" in club.last.content


NEAR_MISSES = [
    ("en", "apple", "earth (the planet)", "house"),
    ("en", "lemon", "New York", "kite"),
    ("en", "apple", "earth?", "house"),
    ("ko", "사과", "과자 (먹는 것)", "자동차"),
    ("ru", "зебра", "Абакан (Хакасия)", "нос"),
    ("ru", "слон", "Нижний Новгород", "дом"),
    ("ja", "くま", "抹茶アイス", "すいか"),
    ("ja", "はと", "東京タワー", "わに"),
    ("zh", "统一", "一言既出，驷马难追", "追求"),
]


@pytest.mark.parametrize(("language", "word", "near_miss", "follower"), NEAR_MISSES)
async def test_a_near_miss_is_answered_and_its_follower_is_not_blamed(
    club, ann, ben, cat, language, word, near_miss, follower
):
    await club.slash(club.mod, "endless start", language=language)
    await say(club, (ann, word), (ben, near_miss))
    assert club.last.content.startswith(f"💡 {ben.mention}") or near_miss in club.counted()
    await club.wait(2)
    await club.slash(cat, "play", word=follower)
    assert not is_blamed(club)


@pytest.mark.parametrize("follower", [1, 2])
@pytest.mark.parametrize(
    ("who", "word"),
    [
        (0, "earth"),
        (0, "moth"),
        (1, "ezzqh"),
        (1, "earth (the planet)"),
        (1, "moth!"),
        (1, "tough"),
    ],
)
async def test_a_word_that_did_not_count_misleads_whatever_was_said_of_it(
    club, ann, who, word, follower
):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (club.people[who], word))
    assert await is_forgiven(club, club.people[follower], "house", pause=60)
    await say(club, (club.people[3], "zebra"))
    assert is_blamed(club)


async def test_a_word_that_cost_a_life_misleads_too(club, cat):
    await club.start(3, lives=2)
    await club.play("apple zebra")
    await say(club, (cat, "anchor"))
    assert "follows a word that did not count" in club.last.content
    assert club.game.lives == {1: 2, 2: 1, 3: 2}


async def test_each_slip_of_a_newcomer_is_answered_and_misleads(club, ann):
    await club.slash(club.mod, "endless start", dictionary=False)
    await club.chain(" ".join(islice(endless_words(), 26)))
    newcomer = club.member("eve")
    for word in ("tower", "zinc"):
        await say(club, (newcomer, word))
        assert f"“{word}” does not start" in club.last.content
    assert await is_forgiven(club, ann, "carrot")
    assert (club.game.chain.length, club.game.run.saves_spent) == (26, 0)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("whose", ["banned", "webhook", "onlooker"])
async def test_a_word_that_gets_no_answer_misleads_for_good(club, ann, ben, dan, whose, restarts):
    if whose == "onlooker":
        await club.start()
    else:
        await club.slash(club.mod, "endless start")
        await club.slash(club.mod, "moderate ban", member=dan)
    await say(club, (ann, "cat"))
    if whose == "webhook":
        await club.guild.create_webhook(club.channel).send("river")
    else:
        await say(club, (dan, "river"))
    if restarts:
        await club.restart()
    assert await is_forgiven(club, ben, "rabbit", pause=60)


async def test_a_word_that_is_deleted_at_once_may_have_been_read(club, ann, ben, dan):
    await club.start()
    await dan.delete(await say(club, (ann, "cat"), (dan, "tiger")))
    assert await is_forgiven(club, ben, "rabbit")


@pytest.mark.parametrize("chat", ["go for it, winner", "nice answer"])
async def test_a_sentence_misleads_nobody(club, ann, ben, dan, chat):
    await club.start()
    await say(club, (ann, "cat"), (dan, chat), (ben, "rabbit"))
    assert is_blamed(club)


@pytest.mark.parametrize("kind", ["unknown", "edited", "twice"])
async def test_a_missed_word_that_does_not_count_is_named(club, ann, ben, cat, kind):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    word = "ezzqh" if kind == "unknown" else "earth"
    async with club.downtime():
        message = await say(
            club, (ann if kind == "twice" else ben, "e" if kind == "edited" else word)
        )
        if kind == "edited":
            await ben.edit(message, word)
    assert f"Did not count: “{word}”" in club.last.content
    assert await is_forgiven(club, cat, "house", pause=2)


def away(club, how):
    return {"live": nullcontext, "down": club.downtime, "paused": lambda: paused(club)}[how]()


@asynccontextmanager
async def paused(club):
    with club.database_locked():
        await club.people[2].send(club.channel, "hat")
        yield
    await club.wait(5)


@pytest.mark.parametrize("how", ["live", "down", "paused"])
@pytest.mark.parametrize(
    ("change", "follower"), [("edit", "tiger"), ("delete", "egg"), ("delete two", "nest")]
)
async def test_an_edit_or_a_deletion(club, begin, ann, ben, cat, dan, how, change, follower):
    await begin()
    await say(club, (ann, "lemon"))
    earlier, last = await say(club, (ben, "nose")), await say(club, (cat, "earth"))
    await club.wait(2)
    async with away(club, how):
        await (cat.edit(last, "east") if change == "edit" else cat.delete(last))
        if change == "delete two":
            await ben.delete(earlier)
    assert await is_forgiven(club, dan, follower)


@pytest.mark.parametrize("change", ["none", "edit", "delete"])
async def test_a_change_excuses_only_what_follows_it(club, begin, ann, ben, cat, change):
    await begin()
    await say(club, (ann, "apple"))
    last = await say(club, (ben, "earth"))
    async with club.downtime():
        if change != "none":
            await (ben.edit(last, "east") if change == "edit" else ben.delete(last))
    await say(club, (cat, "egg" if change == "none" else "zebra"))
    assert is_blamed(club)


@pytest.mark.parametrize("first_text", ["elefant", "lephant", "eagle (bird)"])
async def test_a_word_that_was_mended_by_an_edit(club, ann, ben, cat, first_text):
    await club.slash(club.mod, "endless start")
    message = await say(club, (ann, "apple"), (ben, first_text))
    await club.wait(8)
    await ben.edit(message, "elephant")
    assert await is_forgiven(club, cat, "tiger", pause=2)


async def test_an_edit_into_a_legal_word_is_answered_once(club, begin, ann, ben, dan):
    await begin()
    message = await say(club, (ann, "apple"), (ben, "lephant"))
    with club.silence():
        await ben.edit(message, "lephan")
    await ben.edit(message, "elephant")
    assert "An edit does not count" in club.last.content
    with club.silence():
        await ben.edit(message, "eagle")
    await say(club, (ben, "elephant"))
    assert club.game.chain.last == "elephant"
