import io
import itertools

import pytest
from PIL import Image

from bot.features.games.wording.tiles import tiles_of
from bot.picture.tiles import excerpt
from tests.bot.club import endless_words, text_of

pytestmark = pytest.mark.draws_in_a_process


async def picture_of(message):
    (attachment,) = message.attachments
    return Image.open(io.BytesIO(await attachment.read()))


async def test_the_recap_follows_the_verdict(club, ann, ben):
    await club.start()
    await club.play("stone emu universe eqwertyuiope emu")
    verdict, recap = club.posts()[-2:]
    assert "is out" in verdict.content
    assert f"P1 {ann.mention} **2** · P2 {ben.mention} **2**" in recap.content
    assert f"Longest: **universe** (8 letters), by {ann.mention}" in recap.content
    assert club.pinged(recap) == set()
    assert recap.attachments[0].description == (
        "A chain of 4 words: stone, emu, universe, eqwertyuiope. "
        "Player 1 broke it at word 5: “emu” was already said as word 2."
    )
    assert (await picture_of(recap)).format == "PNG"


@pytest.mark.parametrize(("words", "recaps"), [("gate earth ox", 0), ("gate earth hat ox", 1)])
async def test_it_takes_four_words(club, words, recaps):
    await club.start()
    await club.play(words)
    assert sum(bool(post.attachments) for post in club.posts()) == recaps


async def test_without_attach_files_the_text_goes_alone(club):
    club.deny(attach_files=True)
    await club.start()
    await club.play("gate earth hat ox")
    assert "Longest: **earth**" in club.last.content
    assert not club.last.attachments
    assert [p for p in club.posts() if "earth → hat → ~~ox~~" in text_of(p)] == [club.last]


async def test_a_picture_that_cannot_be_drawn_gives_way_to_text(club, monkeypatch):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    await club.start()
    await club.play("gate earth hat ox")
    assert "gate → earth → hat → ~~ox~~" in club.last.content


async def test_a_recap_that_fails_takes_nothing_from_the_verdict(club, ann, monkeypatch):
    monkeypatch.setattr("bot.features.games.wording.recap.paint", None)
    await club.start()
    await club.play("gate earth hat top pen ox")
    assert "is out" in club.last.content
    assert (await club.stats(ann))["Wins"] == "1"


@pytest.mark.parametrize(("length", "count"), [(6, 999), (64, 60)])
async def test_a_long_game_shows_its_start_its_end_and_a_repeats_first_use(club, length, count):
    await club.start()
    game = club.game
    words = list(itertools.islice(endless_words(length), count))
    await club.burst(*zip(itertools.cycle(club.people[:2]), [*words, words[30]], strict=False))
    width, height = (await picture_of(club.last)).size
    assert height <= 1.5 * width
    assert len(club.last.attachments[0].description) <= 1024
    shown = [tile.position or tile.text for tile in excerpt(tiles_of(game), 3)]
    assert shown == [1, "29 more", 31, f"{count - 32} more", count, count + 1]


async def test_tiles_mark_the_joining_letters_and_the_broken_link(club):
    await club.start(twist="last-two", dictionary=True)
    game = club.game
    await club.play("rock kite tear ox")
    assert [(t.label, t.joins_before, t.joins_after, t.broken) for t in tiles_of(game)] == [
        ("1 · P1", 0, 1, False),
        ("2 · P2", 1, 2, False),
        ("3 · P1", 2, 2, False),
        ("4 · P2 · too short", 0, 0, True),
    ]


async def test_only_the_last_timeout_gets_a_tile(club):
    await club.start(mode="blitz", lives=2)
    game = club.game
    await club.play("gate earth house eagle")
    await club.wait(60)
    assert [tile.text for tile in tiles_of(game)][3:] == ["eagle", "time ran out"]
