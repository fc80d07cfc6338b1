"""A long chain is hard to kill: saves, newcomers, ignored mistakes, repeats and hints."""

import itertools

import pytest

from tests.bot.club import DAY, endless_words, labels, private, text_of
from tests.bot.features.privacy.test_privacy import forget, on_disk


@pytest.fixture
def words():
    return endless_words()


async def start(club, **options):
    result = await club.slash(club.mod, "endless start", **{"dictionary": False} | options)
    assert not result.response.ephemeral, text_of(result.response)


async def grow(club, words, count):
    """The four people add words in turn, and then it is the moderator's first chance to speak."""
    people = itertools.cycle(club.people)
    if (
        club.game.run.seat
        and club.bot.registry.by_channel[club.channel.id].record.user_in(club.game.run.seat)
        == club.people[0].id
    ):
        next(people)
    await club.wait(6)
    await club.burst(*zip(people, itertools.islice(words, count), strict=False))


async def errs(club, person, word="zebra"):
    await club.wait(6)
    await person.send(club.channel, word)
    return club.last.content


async def test_a_chain_earns_a_save_at_word_25_and_at_each_100_up_to_its_limit(club, ann, words):
    await start(club)
    held = []
    for count in (24, 1, 74, 1, 100, 100):
        await grow(club, words, count)
        await club.restart()
        held.append(club.game.run.saves)
    assert held == [0, 1, 1, 2, 3, 3]
    assert "🛟 3 saves" in private(await club.slash(ann, "status"))


async def test_a_mistake_spends_a_save_and_the_last_one_breaks_the_chain(
    club, ann, ben, cat, words
):
    await start(club)
    await grow(club, words, 160)
    said = await errs(club, ann)
    assert all(part in said for part in ("spent a save at word 161", "1 save left", "**A**"))
    await club.restart()
    assert "0 saves left" in await errs(club, ben, "ox")
    assert (club.game.chain.length, (await club.stats(ben))["Accuracy"]) == (160, "97.6%")
    assert "broke the chain at word 161" in await errs(club, cat)


async def test_one_person_spends_one_save_a_day(club, ann, words):
    await start(club)
    await grow(club, words, 28)
    await errs(club, ann)
    await grow(club, words, 76)
    await club.restart()
    before = await club.stats(ann)
    assert "passed over" in await errs(club, ann)
    assert (club.game.run.saves, await club.stats(ann)) == (1, before)
    await club.wait(DAY)
    assert "spent a save at" in await errs(club, ann)


async def test_a_pardon_gives_the_save_back(club, ann, ben, words):
    await start(club)
    await grow(club, words, 28)
    before = await club.stats(ann)
    await errs(club, ann)
    await ben.click(club.last, label="That was chat")
    await club.restart()
    assert (club.game.run.saves, club.game.position, await club.stats(ann)) == (1, 29, before)
    assert "spent a save at" in await errs(club, ann)


@pytest.mark.parametrize("restarts", [False, True])
async def test_following_the_word_that_spent_a_save_costs_nothing(club, ann, ben, words, restarts):
    await start(club)
    await grow(club, words, 100)
    await errs(club, ann, "tiger")
    await (club.restart() if restarts else club.wait(2))
    await ben.send(club.channel, "rabbit")
    assert (club.last.content[0], club.game.run.saves) == ("💡", 1)


@pytest.mark.parametrize(("length", "saves"), [(24, 3), (25, 3), (25, 0), (100, 3)])
async def test_a_newcomer_cannot_harm_a_long_chain(club, words, length, saves):
    await start(club, saves=saves)
    await grow(club, words, length)
    said = await errs(club, club.mod)
    assert ("broke the chain" in said, "**last letter**" in said) == (length < 25, length >= 25)
    assert club.game.run.saves == min(saves, {24: 0, 25: 1, 100: 2}[length])


async def test_three_words_anywhere_in_the_server_end_that(club, words):
    elsewhere, newcomer = club.guild.create_text_channel("other"), club.mod
    await start(club, saves=0)
    await grow(club, words, 28)
    await club.mod.slash(elsewhere, "startgame", players=1)
    for word in ("gate", "earth", "ox"):
        await newcomer.send(elsewhere, word)
    assert "Welcome" in await errs(club, newcomer)
    await errs(club, newcomer, next(words))
    await grow(club, words, 4)
    assert "broke the chain" in await errs(club, newcomer)


async def test_a_chain_that_ignores_mistakes_never_breaks(club, cat):
    await start(club, mistakes="ignore")
    await club.chain("apple eagle")
    for word, why in (("zebra", "does not start"), ("eagle", "as word 2"), ("ox", "fewer")):
        said = await errs(club, cat, word)
        assert (said[0], why in said, labels(club.last)) == ("❌", True, [])
    await club.restart()
    await club.chain("earth")
    assert (club.game.chain.length, (await club.stats(cat))["Accuracy"]) == (3, "100%")


async def test_a_word_comes_back_after_enough_others(club):
    await start(club, repeats=2)
    await club.chain("eagle edge else eagle")
    await club.restart()
    await club.chain("edge")
    assert club.game.chain.length == 5
    await club.chain("eagle")
    assert "“eagle” was already said as word 4" in club.last.content


async def test_words_that_come_back_outlast_the_recent_ones_and_a_restart(club):
    await start(club, repeats=1)
    await club.burst(*zip(itertools.cycle(club.people), ["eagle", "edge"] * 70, strict=False))
    await club.restart()
    assert (club.game.chain.length, club.game.check("edge")) == (140, "repeat")


async def test_each_person_has_three_hints_a_day(club, words):
    await start(club)
    for left in ("2 hints", "1 hint", "0 hints"):
        await grow(club, words, 4)
        for _ in range(2):
            assert f"You have {left} left today" in private(await club.slash(club.mod, "hint"))
        await club.restart()
    await grow(club, words, 100)
    await club.restart()
    assert "used your hints for today" in private(await club.slash(club.mod, "hint"))
    assert "Try **a" in private(await club.slash(club.people[0], "hint"))
    await club.wait(DAY)
    assert "2 hints left" in private(await club.slash(club.mod, "hint"))


async def test_set_changes_the_options_and_keeps_the_words(club, ann, words):
    await start(club, saves=0, twist="longer")
    await club.chain("apple eagle edge earth")
    await club.slash(club.mod, "endless set", twist="none", theme="animals", mistakes="ignore")
    assert "changed this chain's options" in club.last.content
    await club.restart()
    await club.chain("hen nose newt")
    assert (club.counted()[-2:], club.game.check("eagle")) == (["hen", "newt"], "wrong_letter")
    assert "Never breaks" in private(await club.slash(ann, "status"))
    assert club.game.chain.position_of("eagle") == 2


async def test_turning_saves_on_gives_those_that_were_earned(club, words):
    await start(club, saves=0)
    await grow(club, words, 100)
    held = []
    for saves in (3, 1):
        await club.slash(club.mod, "endless set", saves=saves)
        await club.restart()
        held.append(club.game.run.saves)
    assert held == [2, 1]


async def test_a_word_on_its_way_is_not_blamed_for_a_new_twist(club, ben):
    await start(club)
    await club.chain("apple")
    await club.wait(10)
    await club.slash(club.mod, "endless set", twist="last-two")
    await ben.send(club.channel, "earth")
    assert (club.last.content[0], club.game.chain.length) == ("💡", 1)


async def test_the_same_position_after_a_break_costs_another_hint(club):
    await start(club)
    for left in ("2 hints", "1 hint"):
        await club.chain("apple")
        assert left in private(await club.slash(club.mod, "hint"))
        await club.chain("ox")


async def be_forgotten(club, person):
    await forget(club, person)
    assert not on_disk(club.path, person.id)


async def stop_and_restore(club, person):
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless restore")


async def stop_and_start(club, person):
    await club.slash(club.mod, "endless stop")
    await start(club)


async def stop_and_import(club, person):
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless import", file=("w.txt", b"arena"), dictionary=False)


@pytest.mark.parametrize("trick", [be_forgotten, stop_and_restore, stop_and_start, stop_and_import])
async def test_nothing_but_time_gives_back_a_save_or_a_hint(club, ann, ben, words, trick):
    await start(club)
    await grow(club, words, 100)
    assert "2 hints left" in private(await club.slash(ann, "hint"))
    assert "spent a save at" in await errs(club, ann)
    await trick(club, ann)
    await club.restart()
    await grow(club, words, 28)  # After that nobody is a newcomer, and the chain has a save.
    await club.burst((club.mod, next(words)))
    assert "1 hint left" in private(await club.slash(ann, "hint"))
    assert "passed over" in await errs(club, ann)
    assert "spent a save at" in await errs(club, ben)
    await club.wait(DAY + 3700)
    await club.burst((ben, next(words)))
    assert "2 hints left" in private(await club.slash(ann, "hint"))
    assert club.store.db.execute("SELECT count(*) FROM uses").fetchone() == (1,)


async def test_a_restore_gives_a_chain_its_earned_saves_but_refills_none(club, ann, words):
    await start(club, saves=0)
    await grow(club, words, 400)
    await stop_and_start(club, ann)
    await club.slash(club.mod, "endless restore")
    assert "2 saves left" in await errs(club, ann)
    await stop_and_restore(club, ann)
    assert club.game.run.saves == 2


async def test_a_chain_that_passed_word_25_in_an_earlier_release_gets_its_save(
    club, words, monkeypatch
):
    await start(club)
    with monkeypatch.context() as earlier:
        earlier.setattr("referee.endless.endless.FIRST_SAVE", 100)
        await grow(club, words, 40)
    await club.restart()
    assert club.game.run.saves == 0
    await grow(club, words, 2)
    assert club.game.run.saves == 1


async def test_setting_the_same_options_again_does_nothing(club):
    await start(club)
    for _ in range(2):
        await club.slash(club.mod, "endless set", saves=5)
    assert sum("changed this chain's options" in post.content for post in club.posts()) == 1
