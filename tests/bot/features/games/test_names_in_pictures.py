"""The picture names its players where a font can, and colours them by side."""

import io

import pytest
from PIL import Image

from bot.picture import draw
from tests.bot.features.games.endings import RATED, answer_round, block, say


@pytest.fixture
def boxes(monkeypatch):
    """The tiles of the latest picture, as they were drawn."""
    drawn, draw_tile = [], draw._tile

    def noting(pen, box):
        drawn.append(box)
        draw_tile(pen, box)

    def paint(*order):
        drawn.clear()
        return draw.draw(*order)

    monkeypatch.setattr(draw, "_tile", noting)
    monkeypatch.setattr("bot.features.games.wording.recap.paint", paint)
    return drawn


def labels(boxes):
    return [box.label.text for box in boxes]


async def rename(club, *names):
    club.people[: len(names)] = map(club.member, names)
    await club.env.settle()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Алёна", "Алёна"),
        ("🔥 Sam ❤️", "Sam"),
        ("𝓐𝓷𝓷", "Ann"),
        ("さくら", "さくら"),
        ("{number}", "{number}"),
        ("Wolfeschlegelsteinhausen", "Wolfeschlegel…"),
        ("🔥🔥", "P1"),
        ("سارة", "P1"),
        ("प्रिया", "P1"),
    ],
)
async def test_a_name_is_drawn_truly_or_not_at_all(club, boxes, name, drawn):
    await rename(club, name)
    await club.start()
    await club.play(f"{RATED} ox")
    assert labels(boxes)[-2:] == ["4 · ben", f"5 · {drawn} · too short"]
    assert club.last.attachments


async def test_without_its_font_a_name_gives_way_and_the_picture_stays(club, boxes, monkeypatch):
    monkeypatch.setattr("bot.picture.fonts.CJK_FONT", ("no_such_font", ""))
    await rename(club, "さくら")
    await club.start()
    await club.play(f"{RATED} ox")
    assert (labels(boxes)[0], len(club.last.attachments)) == ("1 · P1", 1)


async def test_namesakes_are_told_apart(club, boxes):
    await rename(club, "Sam", "sam🔥")
    await club.start()
    await club.play(f"{RATED} ox")
    assert labels(boxes)[:2] == ["1 · Sam P1", "2 · sam P2"]


async def test_names_are_not_stored_but_a_redrawn_picture_has_those_not_blocked(club, boxes):
    await rename(club, "Quentin", "Big Earth")
    await club.start()
    await club.play(f"{RATED} ox")
    await club.restart()
    assert not any(b"Quentin" in file.read_bytes() for file in club.path.parent.iterdir())
    await block(club, "earth")
    assert labels(boxes)[:2] == ["1 · Quentin", "2 · P2"]


async def test_tiles_have_their_teams_colour_and_a_timeout_is_the_teams(club, boxes):
    await club.start(4, mode="teams", lives=1, timer=30)
    await say(club, *zip(club.people, RATED.split(), strict=True))
    await club.wait(40)
    assert labels(boxes) == [
        "1 · ann (A)",
        "2 · ben (B)",
        "3 · cat (A)",
        "4 · dan (B)",
        "5 · Team A",
    ]
    (attachment,) = club.last.attachments
    assert "Team A broke it at word 5" in attachment.description
    image = Image.open(io.BytesIO(await attachment.read())).convert("RGB")
    colours = [image.getpixel((box.x + 6, box.y + 40)) for box in boxes[:4]]
    assert [red > blue + 50 for red, _, blue in colours] == [True, False, True, False]
    assert [blue > red + 50 for red, _, blue in colours] == [False, True, False, True]


async def test_the_word_that_opens_a_party_is_nobodys(club, boxes, ann, ben):
    await club.start(mode="party", rounds=3)
    for people in ([ann, ben], [ben, ann], [ann, ben]):
        await answer_round(club, people)
    await club.wait(5)
    assert labels(boxes) == ["1", "2 · ann", "3 · ben", "4 · ann"]
