"""Refusals, failing sends and power cuts put nobody out, and swallow nothing."""

import shutil

import pytest

from bot.db.database import flush
from tests.bot.club import labels, text_of

SENDS = ("POST", "/channels/*/messages")


def times_said(club, text):
    return sum(post.content.count(text) for post in club.posts())


async def test_every_waiting_verdict_survives_later_moves_and_restarts(club, ann, ben):
    await club.start(lives=3)
    club.env.inject_error(*SENDS, status=503, times=2)
    await club.play("ox gate earth ax")
    for _ in range(3):
        async with club.downtime():
            await ben.send(club.channel, "zebra")
    assert (
        times_said(club, "loses a life at **word 1**: “ox” has fewer than 3 letters. 2 lives") == 1
    )


@pytest.mark.logs_errors
@pytest.mark.parametrize("code", [200000, 50035])
async def test_a_refused_verdict_is_said_again_without_the_word(club, ann, code):
    await club.start(3, mode="knockout")
    club.env.inject_error(*SENDS, status=400, code=code, times=3)
    await club.play("ox")
    await club.wait(10)
    assert times_said(club, f"{ann.mention} is out at **word 1**") == 1
    assert "ox" not in club.last.content
    assert "start with any word" in club.last.content


@pytest.mark.parametrize("error", [(400, 50035), (403, 50013), (403, 40333), (400, 50083)])
async def test_a_card_that_cannot_be_edited_does_not_end_its_game(club, ann, ben, error):
    await club.slash(ann, "startgame", players=2)
    club.env.inject_error("PATCH", "/channels/*", status=error[0], code=error[1], times=None)
    await ben.click((await club.slash(ben, "status")).response, label="Join")
    await club.play("gate")
    assert "**gate** (1)" in club.last.content


async def test_a_letter_that_was_never_shown_puts_nobody_out(club, ben):
    await club.start()
    club.env.inject_error(*SENDS, status=503)
    await club.play("gate zebra")
    await club.wait(1)
    assert "“zebra” came before" in club.last.content
    await club.play("zebra")
    assert f"{ben.mention} is out" in club.ending.content


async def test_the_clock_stands_until_the_dictionary_has_answered(club):
    await club.start(dictionary=True, timer=10)
    club.env.inject_error(*SENDS, status=503, times=6)
    await club.play("zzqa")
    await club.wait(64)
    assert "not in my dictionary" in club.last.content
    assert "30 s" in club.last.content
    await club.wait(28)
    await club.play("gate")
    assert "**gate** (1)" in club.last.content


async def test_words_sent_early_in_a_long_outage_keep_their_game_open(club, ann, ben):
    await club.start()
    async with club.downtime():
        await ann.send(club.channel, "gate")
        await club.wait(3 * 3600)
    await club.wait(600)
    await ben.send(club.channel, "earth")
    assert "**earth** (2)" in club.last.content


async def test_a_stale_hint_of_the_last_message_loses_no_word(club, ann, ben):
    await club.start()
    await club.wait(2)
    channel = club.env.backend.get_channel(club.channel.id)
    async with club.downtime():
        stale = channel.last_message_id
        await ann.send(club.channel, "ox")
        await ann.send(club.channel, "gate")
        channel.last_message_id = stale
    assert "gate" not in club.last.content
    await ben.send(club.channel, "earth")
    assert list(club.game.chain.positions) == ["gate", "earth"]


@pytest.fixture
def power_cut(club, monkeypatch, tmp_path_factory):
    """Only what was flushed is there afterwards."""
    disk = tmp_path_factory.mktemp("disk")

    def flush_and_keep(path):
        flush(path)
        for file in (path, path.with_suffix(".db-wal")) if path.parent != disk else ():
            shutil.copy(file, disk)

    async def cut():
        async with club.downtime():
            club.path = disk / club.path.name

    monkeypatch.setattr("bot.channel.store.disk.flush", flush_and_keep)
    return cut


async def test_a_power_cut_revives_no_game(club, power_cut, ben):
    await club.start()
    await club.play("gate earth hat ox")
    said = len(club.posts())
    await power_cut()
    assert (len(club.posts()), club.store.open_records()) == (said, [])
    assert (await club.stats(ben))["Losses"] == "1"


async def test_a_power_cut_loses_no_move(club, power_cut, ann):
    await club.start(1, computers=1)
    await club.play("gate")
    await club.wait(2)
    await club.play(club.game.link + "zzze")
    words = list(club.game.chain.positions)
    await power_cut()
    assert list(club.game.chain.positions) == words
    assert times_said(club, f"**{words[1]}**") == 1


async def test_a_card_whose_id_was_never_stored_is_not_posted_twice(club, power_cut, ann):
    await club.slash(ann, "startgame", players=2)
    await power_cut()
    (card,) = club.posts()
    assert "Join" in labels(card) and ann.name in text_of(card)
