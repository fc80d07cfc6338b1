"""/endless restore: nothing is lost for good."""

import pytest

from tests.bot.club import DAY, labels, private
from tests.bot.features.endless.test_chains import clear_standings
from tests.bot.features.privacy.test_privacy import forget, on_disk


@pytest.fixture
async def club(club):
    await club.slash(club.mod, "endless start")
    return club


async def offered(club, text=""):
    return await club.mod.autocomplete(club.channel, "endless restore", "chain", text)


async def restore(club, **options):
    """If the bot asks whether to drop a longer chain, the moderator agrees."""
    result = await club.slash(club.mod, "endless restore", **options)
    if labels(result.response.message):
        await club.mod.click(result.response, label="Replace it")
    return private(result)


async def status(club):
    return private(await club.slash(club.mod, "status"))


async def test_a_second_break_does_not_lose_the_long_chain(club):
    await club.chain("apple eagle edge east zebra lemon zebra")
    await club.restart()
    names = [choice["name"] for choice in await offered(club)]
    assert names == ["4 words · … east · broken 0 h ago · English", names[1]]
    assert "1 word · … lemon" in names[1]
    await restore(club)
    await club.restart()
    await club.chain("nice table eagle")
    assert "at word 6: “eagle” was already said as word 2" in club.last.content


async def test_any_of_them_can_be_chosen_and_a_dropped_one_comes_back(club):
    await club.chain("apple eagle edge zebra lemon zebra melon nest")
    (choice,) = await offered(club, "lemon")
    await restore(club, chain=choice["value"])
    assert (club.game.chain.length, club.game.chain.last) == (1, "lemon")
    await club.chain("nose zebra melon")
    await restore(club, chain="nest")
    await club.restart()
    positions = [club.game.chain.position_of(word) for word in ("melon", "nest", "nose", "apple")]
    assert positions == [1, 2, 0, 0]
    assert "no broken chain" in await restore(club, chain=choice["value"])


async def test_stopping_is_a_pause(club, ben):
    await club.slash(club.mod, "endless set", theme="animals")
    await club.chain("cat tiger")
    await club.slash(club.mod, "endless stop")
    assert "</endless restore:" in club.last.content
    await club.wait(6 * DAY)
    await club.restart()
    await restore(club)
    assert "restored at 2 words" in club.last.content
    await club.restart()
    await club.wait(6)
    await ben.send(club.channel, "rat")
    assert "someone else has to go next" in club.last.content
    await club.chain("rose rat")
    assert club.counted() == ["cat", "tiger", "rat"]
    assert "3 words · The record is 3" in await status(club)


async def test_a_chain_in_another_language_takes_the_place_of_the_running_one(club):
    await club.chain("apple eagle")
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless start", language="de")
    await club.chain("Haus")
    await restore(club)
    assert (club.game.options.language, club.game.chain.length) == ("en", 2)
    await restore(club)
    assert (club.game.options.language, club.game.chain.last) == ("de", "haus")


async def test_a_game_in_the_channel_is_not_swept_aside(club, ann):
    await club.chain("apple")
    await club.slash(club.mod, "endless stop")
    await club.start()
    assert "already running" in await restore(club)


async def test_after_seven_days_a_chain_and_its_words_go(club):
    await club.chain("apple eagle zebra lemon")
    await club.wait(7 * DAY + 3700)
    assert (await offered(club), "no broken chain" in await restore(club)) == ([], True)
    assert club.store.db.execute("SELECT word FROM links").fetchall() == [("lemon",)]
    assert "The record is 2" in await status(club)


async def test_the_dropped_chains_karma_and_record_go_and_return_with_it(club, ann, ben, cat, dan):
    await club.chain("apple eagle")
    short = [await club.stats(person) for person in club.people]
    await club.chain("zebra lemon nest table earth")
    long = [await club.stats(person) for person in (ann, ben, dan)]
    await restore(club)
    assert [await club.stats(person) for person in club.people] == short
    await club.restart()
    assert "2 words · The record is 2" in await status(club)
    await restore(club)
    assert "4 words · The record is 4" in await status(club)
    assert (await club.stats(dan), (await club.stats(cat))["Accuracy"]) == (long[2], "100%")


async def test_a_restore_brings_back_no_figures_that_were_reset_or_cleared(club, ann, dan):
    await club.chain("apple eagle zebra lemon nest table")
    await restore(club)
    await club.slash(club.mod, "moderate reset", member=dan)
    await forget(club, ann)
    await restore(club)
    assert (await club.stats(dan), on_disk(club.path, ann.id)) == ({}, False)
    await clear_standings(club)
    await restore(club)
    assert [await club.stats(person) for person in club.people] == [{}] * 4


async def test_whoever_spoke_last_still_has_to_wait(club, ben):
    await club.chain("apple eagle zebra")
    await restore(club)
    await club.restart()
    await club.wait(6)
    await ben.send(club.channel, "earth")
    assert club.game.chain.length == 2


@pytest.mark.parametrize("word", ["tiger", "table"])
async def test_a_word_that_was_on_its_way_is_not_blamed(club, ann, word):
    await club.chain("table eagle edge zebra lemon nest")
    await club.wait(20)
    await restore(club)
    await club.wait(3)
    await ann.send(club.channel, word)
    assert (club.last.content[0], club.game.chain.length) == ("💡", 3)


async def test_a_pardoned_break_is_not_offered(club, ann):
    await club.chain("apple eagle zebra")
    await ann.click(club.last, label="That was chat")
    assert await offered(club) == []


async def test_only_moderators_see_the_offers(club, ann):
    await club.chain("apple zebra")
    club.show_to_all("endless")
    assert await ann.autocomplete(club.channel, "endless restore", "chain", "") == []


async def test_nor_is_one_from_whoever_broke_the_chain(club, cat):
    await club.chain("apple eagle zebra")
    await club.wait(70)
    await restore(club)
    await cat.send(club.channel, "lamp")
    assert (club.last.content[0], club.game.chain.length) == ("💡", 2)


async def test_the_record_falls_back_to_a_chain_that_was_not_dropped(club):
    await club.chain("apple eagle edge east ox lemon nest table ox melon ox")
    await restore(club)
    assert "dropped the running chain of 4 words" in await restore(club, chain="melon")
    assert "1 word · The record is 3" in await status(club)


@pytest.mark.parametrize("twist", ["banned", "required"])
@pytest.mark.parametrize("starts_anew", [False, True])
async def test_a_restored_chain_keeps_its_letters(club, twist, starts_anew):
    await club.slash(club.mod, "endless set", twist=twist, dictionary=False)
    await club.chain(f"aia{club.game.demand.required}a")
    demand = club.game.demand
    assert (club.game.chain.length, bool(demand.banned or demand.required)) == (1, True)
    for _ in range(3):
        await club.slash(club.mod, "endless stop")
        if starts_anew:
            await club.slash(club.mod, "endless start", twist=twist, dictionary=False)
        await restore(club)
        await club.restart()
        assert club.game.demand == demand
    await club.chain(f"aei{demand.required}a")
    assert (club.game.chain.length, club.game.demand) == (2, demand)


async def test_a_restore_refunds_no_other_mistake_than_the_one_that_broke_it(club, ann, cat):
    await club.chain("apple eagle zebra")
    await club.slash(club.mod, "moderate reset", member=cat)
    await club.chain("lemon")
    await club.wait(6)
    await cat.send(club.channel, "zebra")
    before = await club.stats(cat)
    await restore(club, chain="eagle")
    assert (await club.stats(cat), before["Karma"]) == (before, "-10")


async def karma_for(club, person, word):
    before = int((await club.stats(person)).get("Karma", 0))
    await club.wait(6)
    await person.send(club.channel, word)
    assert club.game.chain.last == word
    return int((await club.stats(person))["Karma"]) - before


async def test_only_the_words_of_chains_that_stand_halve_karma(club, ann, ben, cat):
    async def say(*pairs):
        return [await karma_for(club, person, word) for person, word in pairs]

    await say((ann, "sky"), (ben, "yak"), (cat, "kiss"), (ben, "sets"))
    await club.wait(6)
    await cat.send(club.channel, "zebra")
    assert await say((ann, "sly"), (ben, "yams"), (ann, "spy")) == [1, 4, 0]
    await restore(club)
    await club.restart()
    assert await say((ann, "shy"), (ben, "yaks")) == [1, 4]
    await restore(club, chain="spy")
    assert await say((ben, "yes"), (ann, "sty")) == [4, 0]


async def test_of_very_many_runs_the_longest_and_the_latest_are_offered(club, monkeypatch):
    monkeypatch.setattr("bot.features.endless.store.runs.LONGEST_OFFERED", 1)
    monkeypatch.setattr("bot.features.endless.store.runs.LATEST_OFFERED", 1)
    for words in ("apple eagle", "gate earth house", "lemon night", "tiger"):
        await club.slash(club.mod, "endless start", dictionary=False)
        await club.chain(words)
        await club.slash(club.mod, "endless stop")
    lasts = [choice["name"].split(" · ")[1] for choice in await offered(club)]
    assert lasts == ["… house", "… tiger"]
