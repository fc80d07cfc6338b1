"""That was chat can be pressed before the recap has arrived, and leaves no recap behind."""

import asyncio

import pytest

from bot.channel.engine.outgoing import MessageKind
from bot.channel.requests import Requests
from bot.channel.store.disk import POLL
from bot.features.games import driver
from bot.features.games.engine import actions
from tests.bot.channel.engine.test_pardons import figures, pardon, said
from tests.bot.club import private

WORDS = "apple earth house elephant tiger coffee"


def hold_recap(club, monkeypatch, stage):
    """Stop the recap at this stage, until the event that this gives is set."""
    released, paint, send = asyncio.Event(), driver.draw_recap, Requests._send

    async def hold(at):
        if at == stage:
            await club.env.external_wait(released.wait(), reason="a slow recap")

    async def slow_paint(*args, **options):
        await hold("being made")
        return await paint(*args, **options)

    async def slow_send(self, request, content):
        if request.draft.kind is not MessageKind.RECAP:
            return await send(self, request, content)
        await hold("being sent")
        if stage == "failing" and not released.is_set():
            raise ConnectionResetError
        outcome = await send(self, request, content)
        await hold("not yet confirmed")
        return outcome

    monkeypatch.setattr(driver, "draw_recap", slow_paint)
    monkeypatch.setattr(Requests, "_send", slow_send)
    return released


def release_on_press(monkeypatch, released):
    """The press is heard first, and then waits for the recap however slow the machine is."""
    decide = actions.pardon

    def pressed(*args, **more):
        released.set()
        return decide(*args, **more)

    monkeypatch.setattr(actions, "pardon", pressed)
    monkeypatch.setattr("bot.features.games.cogs.pardons.PATIENCE", 3600)


def recaps(club):
    return sum(bool(post.attachments) for post in club.posts())


async def check_that_play_goes_on(club, before):
    await club.wait(5)
    assert (recaps(club), "is out" in said(club)) == (0, False)
    assert said(club).count("only chatting") == 1
    assert await figures(club) == before
    await club.play("rabbit tiger")
    assert (recaps(club), said(club).count("is out")) == (1, 1)
    assert "**word 7**" in club.ending.content


@pytest.mark.parametrize("stage", ["being made", "being sent", "not yet confirmed"])
async def test_a_recap_that_is_on_its_way_goes_with_the_ending(club, ann, monkeypatch, stage):
    before, released = await figures(club), hold_recap(club, monkeypatch, stage)
    await club.start()
    await club.play(WORDS)
    assert recaps(club) == (stage == "not yet confirmed")
    release_on_press(monkeypatch, released)
    await pardon(club, ann)
    await check_that_play_goes_on(club, before)


@pytest.mark.parametrize("stage", ["being made", "being sent", "failing"])
async def test_a_press_that_cannot_wait_for_the_recap_is_told_so_and_works_later(
    club, ann, monkeypatch, stage
):
    monkeypatch.setattr("bot.features.games.cogs.pardons.PATIENCE", POLL)
    before, released = await figures(club), hold_recap(club, monkeypatch, stage)
    await club.start()
    await club.play(WORDS)
    assert "catching up" in private(await pardon(club, ann))
    assert "is out" in said(club)
    released.set()
    await club.wait(5)
    assert recaps(club) == 1
    await pardon(club, ann)
    await check_that_play_goes_on(club, before)


@pytest.mark.parametrize("stage", ["being made", "being sent", "not yet confirmed"])
async def test_a_recap_that_a_restart_cut_short_goes_too(club, ann, monkeypatch, stage):
    before, released = await figures(club), hold_recap(club, monkeypatch, stage)
    await club.start()
    await club.play(WORDS)
    async with club.downtime():
        released.set()
    await pardon(club, ann)
    await check_that_play_goes_on(club, before)
