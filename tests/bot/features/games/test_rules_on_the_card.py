"""The card states the rules that the game is played by."""

import pytest

from bot.channel.wording.rules import rules
from tests.bot.club import private


async def card(club):
    return private(await club.slash(club.mod, "status"))


@pytest.mark.parametrize(
    ("language", "twist"),
    [("en", "last-two"), ("es", "syllable"), ("ja", "sound"), ("zh", "sound")],
)
async def test_a_twist_that_changes_the_link_takes_its_place(club, begin, language, twist):
    await begin(language=language, twist=twist)
    assert rules(language) not in await card(club)


async def test_the_link_of_last_two_is_stated(club, begin):
    await begin(twist="last-two")
    assert "starts with the **last two letters**" in await card(club)


async def test_another_twist_leaves_the_rules(club, begin):
    await begin(twist="banned")
    assert rules("en") in await card(club)


@pytest.mark.parametrize("language", ["en", "ja", "de"])
async def test_a_chain_that_allows_repeats_does_not_forbid_them(club, language):
    await club.slash(club.mod, "endless start", repeats=5, language=language)
    *link, no_repeats, _ = rules(language).split("**")
    assert "**".join(link).strip() in await card(club)
    assert no_repeats not in await card(club)


@pytest.mark.parametrize("chat", [False, True])
async def test_it_says_what_a_single_word_can_cost(club, begin, chat):
    await begin(chat=chat)
    text = (await card(club)).lower()
    assert ("word on its own can" in text, "every single word is a move" in text) == (
        chat,
        not chat,
    )
