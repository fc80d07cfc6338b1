"""An ending leads to the next game, and calls its players to it."""

import re

import pytest

from referee.options import Options
from tests.bot.club import labels, menu_of, pick, private, text_of
from tests.bot.features.games.test_game_menu import OFFERED


@pytest.fixture(params=["Rematch", "Knockout"])
def again(club, request):
    """Presses Rematch, and then for the same test picks from the menu."""

    async def again(person):
        if request.param == "Rematch":
            return await person.click(club.ending, label="Rematch")
        return await pick(person, club.ending, request.param)

    return again


async def finish(club, people=3, **options):
    await club.start(people, **options)
    await club.play("gate ox")


def pings_after(club, message):
    return [club.pinged(post) for post in club.posts() if post.id > message.id]


async def test_the_players_are_notified_once_and_only_the_presser_is_seated(
    club, again, ann, ben, cat
):
    await finish(club, 4)
    await club.restart()
    before = club.last
    card = (await again(cat)).response
    assert pings_after(club, before) == [{ann.id, ben.id, club.people[3].id}]
    assert not card.message.flags.suppress_notifications
    assert "**1.** cat" in text_of(card)
    assert not re.search(r"\*\*[234]\.\*\* \w", text_of(card))
    assert "already have a seat" in private(await again(cat))
    assert "seat 2" in private(await again(ann))
    assert "other options" in private(await pick(ben, club.ending, "Party"))
    assert pings_after(club, card) == []
    assert "**2.** ann" in text_of(card)


async def test_nobody_who_was_banned_or_forgotten_is_called(club, again, ann, ben, cat, dan):
    await finish(club, 4)
    await club.slash(club.mod, "moderate ban", member=ben)
    asked = (await club.slash(cat, "forgetme")).response
    await cat.click(asked, label=labels(asked.message)[0])
    card = (await again(ann)).response
    assert club.pinged(card.message) == {dan.id}
    assert ben.mention not in card.content and cat.mention not in card.content


async def test_an_old_ending_notifies_nobody(club, again, ann):
    await finish(club)
    await club.wait(3700)
    card = (await again(ann)).response
    assert "Join" in labels(card.message) and "<@" not in card.content


async def test_the_menu_outlasts_the_pardon_button(club, ann):
    await finish(club)
    assert labels(club.ending) == ["Rematch", "That was chat"]
    offered = [(each.label, each.description) for each in menu_of(club.ending).values()]
    assert [label for label, _ in offered] == OFFERED
    await club.wait(61)
    assert labels(club.ending) == ["Rematch"]
    assert [(each.label, each.description) for each in menu_of(club.ending).values()] == offered
    await pick(ann, club.ending, "Party")
    assert (club.game.options.mode, club.game.options.players) == ("party", 0)


async def test_a_pardon_closes_a_lobby_from_the_menu_even_outside_the_thread(club, ann, cat):
    await club.start(3, thread=True)
    (thread,) = club.channel.threads
    await club.play("gate ox", thread)
    card = (await pick(cat, club.ending, "Teams")).response
    await ann.click(club.with_button("Rematch", thread), label="That was chat")
    assert "lobby is closed" in text_of(card)


async def test_the_first_turn_passes_on_from_one_game_to_another(club, ann, ben):
    await finish(club, 2)
    card = (await pick(ann, club.ending, "Points")).response
    await ben.click(card, label="Join")
    await ann.click(card, label="Start now")
    assert club.on_turn() is ben


async def test_a_game_from_the_menu_keeps_peoples_choices_and_drops_the_last_games(club, ann, ben):
    card = (await club.slash(ann, "startgame", theme="food")).response
    await pick(ann, card, "Blitz")
    await ben.click(card, label="Join")
    await ann.click(card, label="Start now")
    await club.slash(club.mod, "stopgame")
    await pick(ben, club.ending, "Classic")
    assert club.game.options == Options(0, theme="food")


async def test_a_game_from_the_menu_has_its_own_rules_and_room_for_anyone(club, ann):
    await club.slash(club.mod, "settings", lives=2)
    await club.start(computers=1, mode="party", rounds=1, timer=10, twist="longer", chat=False)
    await club.slash(club.mod, "stopgame")
    await pick(ann, club.ending, "Points")
    assert club.game.options == Options(0, "points", dictionary=True, computers=1, chat=False)


async def test_an_ending_calls_its_players_only_once(club, again, ann):
    await finish(club)
    await ann.click((await again(ann)).response, label="Leave")
    card = (await again(ann)).response
    assert "Join" in labels(card.message) and not club.pinged(card.message)


async def test_if_fewer_come_back_the_host_starts_without_them(club, again, ben, cat):
    await finish(club, 4)
    card = (await again(ben)).response
    assert "layer 1 presses Start now" in text_of(card)
    await again(cat)
    await ben.click(card, label="Start now")
    assert club.game.people == 2


async def test_all_who_joined_a_party_late_are_called_and_have_a_seat(club, again, ann, ben):
    await club.start(mode="party")
    late = [club.member(f"{number:032}") for number in range(23)]
    for person in late:
        await person.send(
            club.channel, next(club.game.unused_on(("en-everyday",), club.game.demand))
        )
    assert "**25.**" in private(await club.slash(ann, "status"))
    await club.slash(club.mod, "stopgame")
    card = (await again(ann)).response
    assert club.pinged(card.message) == {ben.id, *(person.id for person in late)}
    assert club.game.options.people == 25


async def test_the_menu_obeys_a_lock_and_a_ban(club, ann, ben):
    await finish(club)
    await club.slash(club.mod, "moderate ban", member=ben)
    assert "banned" in private(await pick(ben, club.ending, "Party"))
    await club.slash(club.mod, "settings", locked=True)
    assert "locked" in private(await pick(ann, club.ending, "Party"))
    assert not club.bot.registry.by_channel
