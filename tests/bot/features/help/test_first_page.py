"""What /help leads with, and what a member is shown of the commands."""

import pytest

from tests.bot.club import help_pages, labels, menu_of, private, text_of
from tests.bot.features.standings.puzzles import solve


async def test_it_leads_with_three_things_and_their_buttons(club, ann):
    own, managers = [(await club.slash(each, "help")).response for each in (ann, club.mod)]
    for shown in (own, managers):
        lines = shown.embeds[0].description.splitlines()[:3]
        assert [line.split("**")[1] for line in lines] == ["Play now", "Today's puzzle", "Set up"]
    assert labels(managers.message) == ["Play now", "Today's puzzle", "Set up"]
    assert labels(own.message) == ["Play now", "Today's puzzle"]
    assert "Manage Server" in text_of(own)
    assert (await club.mod.click(managers, label="Set up")).modal


async def test_its_buttons_open_the_puzzle_and_a_lobby(club, ann):
    shown = (await club.slash(ann, "help")).response
    await club.restart()
    assert "Daily puzzle" in private(await ann.click(shown, label="Today's puzzle"))
    await ann.click(shown, label="Play now")
    assert "Join" in labels(club.last) and "last letter" in text_of(shown)


async def test_a_language_with_no_puzzle_gets_the_english_one(club, ann):
    await club.slash(club.mod, "settings", language="vi")
    shown = (await club.slash(ann, "help")).response
    assert "Daily puzzle" in private(await ann.click(shown, label="Today's puzzle"))


async def test_its_menu_begins_with_what_the_server_plays(club, ann):
    async def first_topic():
        return next(iter(menu_of((await club.slash(ann, "help")).response.message)))

    assert await first_topic() == "Games"
    await solve(club, ann)
    assert await first_topic() == "Daily puzzle"
    await club.slash(club.mod, "endless start")
    await club.chain("apple egg")
    assert await first_topic() == "Endless word chain"


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Daily puzzle", ["Try again", "Show par", "one missed day"]),
        ("Calling friends", ["</pingme:", "starts_in"]),
        ("Morning post", ["home channel", "time zone"]),
        ("Standings", ["last week"]),
        ("Moderators: settings", ["home timezone hour"]),
    ],
)
async def test_the_rest_is_behind_the_menu(club, title, names):
    text = (await help_pages(club, club.mod))[title]
    assert [name for name in names if name not in text] == []


async def test_moderators_commands_are_hidden_from_members(club):
    commands = await club.bot.tree.fetch_commands()
    hidden = {each.name for each in commands if each.default_member_permissions}
    assert hidden == {"settings", "words", "endless", "moderate"}
