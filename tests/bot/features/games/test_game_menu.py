"""Every lobby has four buttons and one menu of games."""

from dataclasses import replace

import pytest

from bot.features.games.wording.game_menu import GAMES
from bot.platform.buttons import DESCRIPTION_ROOM
from bot.platform.i18n import _, use_locale
from referee.languages import LANGUAGES
from referee.options import Options
from tests.bot.club import controls, labels, menu_of, pick, private, text_of
from tests.bot.features.games.test_option_forms import lobby

OFFERED = ["Classic", "Knockout", "Blitz", "Party", "Teams", "Points", "With a computer"]


@pytest.mark.parametrize("options", [{}, {"players": 4}, {"players": 4, "mode": "teams"}])
async def test_a_lobby_has_five_controls(club, ben, options):
    card = await lobby(club, **options)
    for shown in (card, (await club.slash(ben, "status")).response):
        assert labels(shown.message) == ["Join", "Leave", "Start now", "Options"]
        assert len(controls(shown.message)) == 5
        assert [*menu_of(shown.message)] == OFFERED
    assert all("players" in each.description for each in menu_of(card.message).values())
    assert club.game.options == Options(**{"players": 0, **options})


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_description_is_cut_short(code):
    with use_locale(code):
        assert max(len(_(each.description)) for each in GAMES.values()) <= DESCRIPTION_ROOM


@pytest.mark.parametrize("defaults", [{}, {"timer": 60, "theme": "food", "twist": "longer"}])
async def test_a_game_is_the_same_whichever_was_picked_before(club, ann, defaults):
    await club.slash(club.mod, "settings", **defaults)
    card = await lobby(club, players=4)
    plain, seen = club.game.options, {}
    for before in OFFERED:
        for label in OFFERED:
            await pick(ann, card, before)
            await pick(ann, card, label)
            assert seen.setdefault(label, club.game.options) == club.game.options, before
    assert seen["Classic"] == plain
    assert seen["With a computer"] == replace(plain, computers=1, difficulty="easy")
    assert [seen[label].mode for label in OFFERED[:-1]] == [*map(str.lower, OFFERED[:-1])]


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_game_starts_in_every_language(club, ann, ben, code):
    for number, preset in enumerate(GAMES):
        card = await lobby(club, players=2, language=code)
        await pick(ann, card, [*menu_of(card.message)][number])
        if preset != "computer":
            await ben.click(card, label=labels(card.message)[0])
        assert (club.game.started, club.game.options.language) == (True, code)
        assert "🎬" in club.last.content
        await club.slash(club.mod, "stopgame")


async def test_a_computer_takes_a_free_seat_of_a_fixed_lobby_and_gives_it_back(club, ann, ben):
    card = await lobby(club, players=4)
    await ben.click(card, label="Join")
    await pick(ann, card, "With a computer")
    assert "**3.** *open*\n**4.** 🤖 Computer" in text_of(card)
    await pick(ann, card, "Classic")
    assert "**3.** *open*\n**4.** *open*" in text_of(card)


async def test_a_computer_takes_nobodys_seat(club, ann, ben):
    card = await lobby(club, players=2, timer=30)
    await club.wait(400)
    await ben.click(card, label="Join")
    assert "no seat left" in private(await pick(ann, card, "With a computer"))
    assert club.game.options == Options(2, timer=30)


async def test_slow_mode_refuses_only_the_games_that_it_would_spoil(club, ann):
    await club.slow_mode(10)
    card = await lobby(club)
    refusal = private(await pick(ann, card, "Blitz"))
    assert "clock does not shrink" in refusal and "`timer`" not in refusal
    assert club.game.options == Options(0)
    await pick(ann, card, "Party")
    assert club.game.options.mode == "party"


async def test_a_guest_can_neither_change_a_lobby_nor_close_it(club, ann, ben):
    await club.start()
    await club.play("ox")
    ending, card = club.ending, await lobby(club, players=3)
    await club.slash(club.mod, "settings", locked=True)
    await ben.click(card, label="Join")
    assert "Only player 1" in private(await pick(ben, card, "Party"))
    await club.slash(ben, "stopgame", vote=True)
    await club.slash(ben, "startgame")
    await ben.click(ending, label="Rematch")
    await pick(ben, ending, "Classic")
    await club.slash(ben, "leavegame")
    await ben.click(card, label="Join")
    await ben.click(card, label="Leave")
    assert f"**1.** {ann.name}\n**2.** *open*" in text_of(card)
    assert club.game.options == Options(3)
