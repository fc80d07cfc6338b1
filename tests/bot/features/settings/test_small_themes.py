"""A server's theme may be short, may hold ordinary words, and may change during play."""

import pytest

from bot.features.games.wording.tiles import tiles_of
from tests.bot.club import private, text_of
from tests.bot.features.settings.test_own_themes import delete, theme


@pytest.mark.parametrize(
    ("text", "is_out"),
    [("Hilarious", False), ("Good Point", False), ("Best", False), ("Lionel Messi", True)],
)
async def test_an_entry_convicts_at_once_only_if_nobody_would_just_say_it(club, ben, text, is_out):
    await theme(club, "jokes", words="Abra, Arbok, Hilarious, Good Point, Best, Lionel Messi")
    await club.start(2, theme="jokes")
    await club.play("abra")
    await ben.send(club.channel, text)
    assert any("is out" in text_of(post) for post in club.posts()) == is_out


async def test_no_entry_is_taken_from_under_a_game(club, ann):
    await theme(club, "pokemon", words="Absol, Lapras, Eevee")
    await club.start(2, theme="pokemon")
    await club.play("absol")
    await club.restart()
    remove = {"word": "Lapras", "theme": "pokemon"}
    assert "is using this theme" in private(await club.slash(club.mod, "words remove", **remove))
    await club.play("lapras")
    assert club.game.chain.length == 2
    await club.slash(ann, "stopgame")
    assert "Removed" in private(await club.slash(club.mod, "words remove", **remove))


async def test_a_word_is_masked_in_a_name_that_is_no_longer_listed(club, ann):
    await theme(club, "pokemon", words="Mr. Mime, Eevee, Ekans")
    await club.start(2, theme="pokemon")
    await ann.send(club.channel, "Mr. Mime")
    await club.play("eevee")
    await club.slash(ann, "stopgame")
    await club.slash(club.mod, "words remove", word="Mr. Mime", theme="pokemon")
    await club.slash(club.mod, "words block", word="mime")
    await club.wait(10)
    assert "Mime" not in text_of(club.ending) and "Eevee" in text_of(club.ending)


@pytest.mark.parametrize("gives_up", [False, True])
@pytest.mark.parametrize(("mode", "winners"), [("knockout", 2), ("teams", 2), ("points", 1)])
async def test_nobody_is_out_when_the_theme_is_used_up(club, ann, ben, mode, winners, gives_up):
    await theme(club, "pokemon", words="Absol, Lapras, Snorlax")
    await club.start(2, theme="pokemon", mode=mode, timer=30)
    await club.play("absol lapras snorlax")
    assert "has been played. Giving up now ends the game" in text_of(club.last)
    if gives_up:
        await ben.click(club.last, label="Give up")
    else:
        await club.wait(40)
    assert "Every entry of the theme has been played" in text_of(club.ending)
    assert [(await club.stats(each))["Wins"] for each in (ann, ben)].count("1") == winners
    assert not any("is out" in text_of(post) for post in club.posts())


async def test_a_computer_is_not_out_either(club):
    await theme(club, "pokemon", words="Absol, Lapras, Snorlax")
    await club.start(1, theme="pokemon", computers=1)
    for name in ("absol", "snorlax"):
        await club.play(name)
        await club.wait(4)
    assert "Every entry" in text_of(club.ending) and "is out" not in text_of(club.ending)


@pytest.mark.parametrize("mode", ["classic", "points"])
async def test_a_turn_is_played_again_if_its_only_entry_was_blocked(club, ben, mode):
    await theme(club, "pokemon", words="Absol, Lapras, Snorlax, Eevee, Ekans")
    await club.start(2, theme="pokemon", mode=mode, timer=30)
    await club.play("absol")
    await club.slash(club.mod, "words block", word="lapras")
    await club.wait(40)
    assert f"<@{ben.id}>, start with any word" in text_of(club.last)
    await club.restart()
    assert (club.game.round, len(club.game.moves)) == (1, 1)
    await ben.send(club.channel, "eevee")
    assert club.game.chain.length == 2


async def test_a_name_with_a_comma_is_taken_off_whole(club):
    await theme(club, "bands", file=("list.txt", b"Eminem\nDrake\nEarth, Wind & Fire\nEarth\n"))
    await club.slash(club.mod, "words remove", word="Earth, Wind & Fire", theme="bands")
    assert "Drake · Earth · Eminem" in private(await theme(club, "bands"))


async def test_a_chain_says_that_its_theme_is_used_up_until_it_is_added_to(club, ann):
    await theme(club, "pokemon", words="Absol, Lapras, Snorlax")
    await club.slash(club.mod, "endless start", theme="pokemon")
    await club.chain("absol lapras snorlax")
    assert "Every entry of the theme has been played" in text_of(club.last)
    assert "left a dead end" not in text_of(club.last)
    await theme(club, "pokemon", words="Xatu")
    assert "Every entry" not in text_of((await club.slash(ann, "status")).response)


async def test_the_picture_marks_the_links_of_names_with_spaces(club, ann, ben):
    await theme(club, "pokemon", words="Mr. Mime, Eevee, Ekans, Sirfetch'd, Ditto")
    await club.start(2, theme="pokemon")
    await club.burst((ann, "mr mime"), (ben, "ekans"), (ann, "sirfetchd"), (ben, "ditto"))
    marks = [(tile.joins_before, tile.joins_after) for tile in tiles_of(club.game)]
    assert marks == [(0, 1), (1, 1), (1, 1), (1, 0)]


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("films", "Title,Director"),
        ("dogs", "Dog name,Origin"),
        ("Cheese board", "Cheese,Taste"),
        ("music", "Artist,Genre"),
    ],
)
async def test_a_table_gives_one_column_and_no_header(club, name, header):
    table = f"\ufeff{header}\r\nJaws,Spielberg\r\nAlien,Scott\r\nHeat,Mann\r\n".encode()
    answer = private(await theme(club, name, file=("list.csv", table)))
    assert "Added 3 entries" in answer and "Alien · Heat · Jaws" in answer


async def test_a_table_with_no_known_header_says_that_every_column_was_read(club):
    table = b"Lionel Messi,Inter Miami\nHarry Kane,Bayern\nBukayo Saka,Arsenal\n"
    assert "several columns" in private(await theme(club, "football", file=("list.csv", table)))


async def test_a_name_with_a_digit_on_a_topic_is_told_the_cause(club, ann):
    await club.start(2, topic="films")
    await ann.send(club.channel, "Toy Story 2")
    assert "💡" in text_of(club.last)
    assert "spell the number out" in private(await club.slash(ann, "play", word="Toy Story 2"))


async def test_a_rematch_says_that_its_theme_has_gone(club, ann):
    await theme(club, "pokemon", words="Absol, Lapras, Snorlax")
    await club.start(2, theme="pokemon")
    await club.slash(ann, "stopgame")
    await delete(club)
    card = (await ann.click(club.ending, label="Rematch")).response
    assert "theme has been deleted" in text_of(card) and club.game.options.theme == "none"


@pytest.mark.parametrize(
    ("name", "text", "entries"),
    [
        ("night", "Title,Director\n12 Angry Men,Lumet\nAlien,Scott\nJaws,Spielberg", "Alien Jaws"),
        ("cities", "Province,City\nOntario,Ottawa\nQuebec,Laval", "Laval Ottawa"),
        ("nations", "Country,Code\nFrance,FRA\nSpain,ESP\nItaly,ITA", "France Italy Spain"),
        ("mons", "Type,Beast\nFire,Vulpix\nFire,Ponyta\nFire,Magmar", "Magmar Ponyta Vulpix"),
        (
            "acts",
            "Queen,Rock\nDolly,Country\nAbba,Pop\nCher,Pop\nSia,Pop",
            "Abba Cher Dolly Queen Sia",
        ),
        ("mons", "Abra, Kadabra, Alakazam\nDitto\nLapras", "Abra Alakazam Ditto Kadabra Lapras"),
        ("rap", "50 Cent\n21 Savage\n2 Chainz\nEminem", "Eminem"),
        ("rap", "1 Drake\n2 Nas\n3 Eminem", "Drake Eminem Nas"),
    ],
)
async def test_a_sheet_gives_its_names_and_nothing_else(club, name, text, entries):
    await theme(club, f"our {name}", file=("list.csv", text.encode()))
    shown = private(await theme(club, f"our {name}"))
    assert " · ".join(entries.split()) in shown.splitlines()


async def test_a_name_is_completed_without_its_accents(club):
    await theme(club, "Pokémon", words="Absol, Lapras")
    found = await club.mod.autocomplete(club.channel, "words theme", "name", "poke")
    assert [choice["name"] for choice in found] == ["Pokémon"]
