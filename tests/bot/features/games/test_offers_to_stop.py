"""An offer to stop is one message, which stays true until it is agreed or lapses."""

import discord
import pytest

from bot.platform.gate import ticket
from bot.platform.urgency import Urgency
from tests.bot.club import labels, private

AGREE = "Agree to stop"
LAPSED = ("🤝 The offer to stop has lapsed.", [])


async def offer_by(club, person, channel=None):
    answer = (await person.slash(channel or club.channel, "stopgame", vote=True)).response
    assert not answer.ephemeral
    return answer


def offers(club, channel=None):
    """The text and the buttons of each message about an offer."""
    found = [m for m in club.posts(channel) if m.content.startswith("🤝") and "offer" in m.content]
    return [(message.content, labels(message)) for message in found]


@pytest.fixture
def edits_fail(club):
    """Discord refuses every edit of a message, so buttons stay when they should have gone."""
    return lambda: club.env.inject_error(
        "PATCH", "/channels/*/messages/*", status=403, code=50001, times=None
    )


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("pace", "seconds", "words", "stands"),
    [
        ("live", 119, "", True),
        ("live", 121, "", False),
        ("live", 0, "earth", False),
        ("live", 0, "zebra", False),
        ("slow", 3600, "", True),
        ("slow", 86401, "", False),
    ],
)
async def test_a_vote_to_stop_lapses(club, ann, ben, pace, seconds, words, stands, restart):
    await club.start(pace=pace, mode="knockout", lives=2)
    await club.play("gate")
    offer = await offer_by(club, ann)
    if restart:
        await club.restart()
    await club.wait(seconds)
    if words:
        await club.play(words)
    if not stands:
        assert offers(club) == [LAPSED]
        offer = await offer_by(club, ben)
        assert f"Waiting for {ann.mention}" in offer.content
    assert private(await (ben if stands else ann).click(offer, label=AGREE)) == "Stopped."
    assert "agreed to stop" in club.ending.content
    assert offers(club)[-1] == ("🤝 The offer to stop was accepted.", [])


@pytest.mark.parametrize("how", ["time", "word"])
async def test_an_offer_that_lapses_while_the_bot_is_down_says_so(club, ann, ben, how):
    await club.start()
    await club.play("gate")
    await offer_by(club, ann)
    async with club.downtime():
        await (club.wait(200) if how == "time" else ben.send(club.channel, "earth"))
    await club.wait(1)
    assert offers(club) == [LAPSED]


async def test_every_way_to_vote_changes_the_one_message(club, ann, ben, cat, dan):
    await club.start(4)
    offer = await offer_by(club, ann)
    assert club.pinged(offer.message) == {ben.id, cat.id, dan.id}
    counted = private(await ben.click(offer, label=AGREE))
    assert counted == f"Your vote is counted. Waiting for {cat.mention} and {dan.mention}."
    assert "already counted" in private(await ben.click(offer, label=AGREE))
    await club.restart()
    status = (await club.slash(cat, "status")).response
    assert "is counted" in private(await cat.click(status, label="Offer to stop"))
    ((text, buttons),) = offers(club)
    assert f"Waiting for {dan.mention}." in text
    assert buttons == [AGREE]


async def test_someone_who_leaves_is_no_longer_waited_for(club, ann, ben, cat):
    await club.start(3)
    offer = await offer_by(club, ann)
    await club.slash(cat, "leavegame")
    assert f"Waiting for {ben.mention}." in offers(club)[0][0]
    await ben.click(offer, label=AGREE)
    assert "agreed to stop" in club.ending.content


async def test_an_offer_lapses_with_its_game(club, ann):
    await club.start()
    await offer_by(club, ann)
    await club.slash(club.mod, "stopgame")
    assert offers(club) == [LAPSED]


async def test_a_pardon_does_not_revive_an_offer_that_was_said_to_have_lapsed(club, ann, ben):
    await club.start(mode="knockout", lives=2)
    await club.play("gate")
    await offer_by(club, ann)
    await club.play("zebra")
    await ann.click(club.with_button("That was chat"), label="That was chat")
    assert offers(club) == [LAPSED]
    assert f"Waiting for {ann.mention}" in (await offer_by(club, ben)).content


async def test_a_late_press_says_that_it_lapsed_and_makes_no_new_offer(club, ann, ben, edits_fail):
    await club.start()
    offer = await offer_by(club, ann)
    edits_fail()
    await club.play("gate")
    await club.restart()
    await ben.click(offer, label=AGREE)
    assert offers(club) == [LAPSED]
    assert not club.game.stop_votes


async def test_a_press_after_the_game_takes_the_button_off(club, ann, ben, edits_fail):
    await club.start()
    offer = await offer_by(club, ann)
    edits_fail()
    await club.slash(club.mod, "stopgame")
    answer = await ben.click(offer, label=AGREE)
    assert "That game is over" in answer.followups[0].content
    assert offers(club)[0][1] == []


async def test_an_edit_that_fails_for_a_while_is_tried_again(club, ann):
    await club.start()
    await offer_by(club, ann)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await club.play("gate")
    assert offers(club) != [LAPSED]
    await club.wait(31)
    assert offers(club) == [LAPSED]


async def test_a_lapse_costs_one_edit_which_gives_way_to_the_game(club, ann, monkeypatch):
    urgencies, edit = [], discord.PartialMessage.edit

    async def noting_urgency(message, **fields):
        urgencies.append(ticket.get().urgency)
        return await edit(message, **fields)

    await club.start()
    await offer_by(club, ann)
    monkeypatch.setattr("discord.PartialMessage.edit", noting_urgency)
    with club.requests() as made:
        await club.play("gate earth hat")
    assert sorted(request.method for request in made) == ["PATCH", "POST", "POST", "POST"]
    assert urgencies == [Urgency.SPARE]
