"""A restore or an import asks before it drops a longer chain. If it fails, nothing changes."""

import pytest

from tests.bot.club import DAY, labels, private, text_of
from tests.bot.features.endless.test_restoring_a_chain import offered

FILE = ("words.txt", b"lemon\n42\nnest")


@pytest.fixture
async def club(club):
    """The chain `lemon nest` has broken, and one of three words is running."""
    club.elsewhere = club.guild.create_text_channel("elsewhere")  # for /stats, which is public
    await club.slash(club.mod, "endless start")
    await club.chain("lemon nest zebra apple eagle edge")
    return club


async def restoring(club):
    return await club.slash(club.mod, "endless restore")


async def importing(club, **options):
    return await club.slash(club.mod, "endless import", file=FILE, **options)


either = pytest.mark.parametrize("command", [restoring, importing])


async def agree(club, asked, person=None):
    return await (person or club.mod).click(asked.response, label="Replace it")


async def all_that_shows(club):
    stats = [await club.stats(person, club.elsewhere) for person in club.people]
    status = private(await club.slash(club.mod, "status"))
    return status, stats, await offered(club), [post.content for post in club.posts()]


@either
async def test_it_asks_first_and_the_button_survives_a_restart(club, command):
    before = await all_that_shows(club)
    asked = await command(club)
    assert "has 3 words" in private(asked) and "of 2 words" in private(asked)
    await club.restart()
    assert await all_that_shows(club) == before
    await club.chain("earth")
    await agree(club, asked)
    assert labels(asked.response.message) == []
    await club.restart()
    await club.chain("table eagle")
    assert (club.game.chain.length, club.game.chain.position_of("lemon")) == (4, 1)


async def test_a_second_restore_does_not_swap_the_long_chain_back(club):
    await club.chain("zebra melon")
    await restoring(club)
    assert "Replace it?" in private(await restoring(club))
    assert club.game.chain.last == "edge"


async def test_an_import_says_what_it_left_out_both_times(club):
    asked = await importing(club)
    assert "first on line 2" in private(asked)
    await agree(club, asked)
    assert "Imported 2 words" in private(asked) and "first on line 2" in private(asked)


@either
async def test_cancelling_changes_nothing(club, command):
    before = await all_that_shows(club)
    await club.mod.click((await command(club)).response, label="Cancel")
    assert await all_that_shows(club) == before


@either
@pytest.mark.logs_errors
async def test_a_second_press_does_nothing(club, command):
    asked = await command(club)
    # The answer to the first press is lost, so the button is still there.
    club.env.inject_error("POST", "/interactions/*", status=404, code=10015, times=2)
    await agree(club, asked)
    await club.chain("table")
    before = await all_that_shows(club)
    assert "done already" in private(await agree(club, asked))
    assert (await all_that_shows(club), club.game.chain.last) == (before, "table")


@either
async def test_agreeing_to_drop_one_chain_does_not_drop_another(club, command):
    asked = await command(club)
    await club.chain("zebra melon nose east table")
    await agree(club, asked)
    assert ("has 4 words" in private(asked), club.game.chain.last) == (True, "table")
    await agree(club, asked)
    assert club.game.chain.last == "nest"


@either
async def test_the_button_lapses_after_seven_days(club, command):
    asked = await command(club)
    await club.wait(7 * DAY + 3700)
    assert "seven days" in private(await agree(club, asked))
    words = {word for (word,) in club.store.db.execute("SELECT word FROM links")}
    assert words == {"apple", "eagle", "edge"}


@either
async def test_the_button_is_only_for_someone_who_is_still_a_moderator(club, command):
    asked = await command(club)
    club.env.backend.get_member(club.guild.id, club.mod.id).role_ids.clear()
    assert "Only a moderator" in private(await agree(club, asked))


async def test_an_import_that_waited_changes_only_the_options_that_it_named(club):
    asked = await importing(club, saves=7)
    await club.slash(club.mod, "endless set", repeats=50)
    assert club.game.options.saves == 3
    await agree(club, asked)
    assert all(part in text_of(club.last) for part in ("imported list", "up to 7"))
    await club.restart()
    assert (club.game.options.saves, club.game.options.repeats) == (7, 50)


def fail_when_a_run_begins(club):
    """This is the last write of a restore or an import."""
    club.store.db.execute(
        "CREATE TEMP TRIGGER fails BEFORE DELETE ON runs BEGIN SELECT raise(FAIL, 'full'); END"
    )


def fail_among_the_words(club):
    club.store.db.execute(
        "CREATE TEMP TRIGGER fails BEFORE INSERT ON links WHEN new.word = 'nest'"
        " BEGIN SELECT raise(FAIL, 'full'); END"
    )


async def make_way(club, running):
    """Leave a one-word chain running in this language, or no chain."""
    await club.slash(club.mod, "endless stop")
    if running:
        await club.slash(club.mod, "endless start", language=running)
        await club.chain("hotel")


@pytest.mark.logs_errors
@pytest.mark.parametrize("running", [None, "en", "de"])
@pytest.mark.parametrize(
    ("options", "failure"),
    [
        (None, fail_when_a_run_begins),
        ({"language": "en", "saves": 7}, fail_when_a_run_begins),
        ({"language": "fr"}, fail_when_a_run_begins),
        ({"language": "en", "saves": 7}, fail_among_the_words),
    ],
)
async def test_a_failure_changes_nothing_and_the_next_try_works(club, running, options, failure):
    async def command():
        return await (importing(club, **options) if options else restoring(club))

    await make_way(club, running)
    before = await all_that_shows(club)
    failure(club)
    assert "nothing changed" in private(await command())
    assert await all_that_shows(club) == before
    await club.restart()
    assert await all_that_shows(club) == before
    await command()
    await club.restart()
    assert club.game.chain.last == ("nest" if options else "edge")
    assert club.game.chain.position_of(club.game.chain.last) == club.game.chain.length


@pytest.mark.parametrize("options", [None, {"language": "en"}])
async def test_a_refusal_leaves_a_chain_in_another_language_running(club, options):
    await make_way(club, "de")
    club.deny(embed_links=True)
    before = await all_that_shows(club)
    answer = await (importing(club, **options) if options else restoring(club))
    assert "Embed Links" in private(answer)
    assert await all_that_shows(club) == before
