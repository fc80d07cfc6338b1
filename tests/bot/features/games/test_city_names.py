"""One city is one word, by whichever of its names it is said."""

import pytest

SAME_CITY = "names a city that was already said as word 1"


async def play(club, names):
    for name in names.split(","):
        await club.on_turn().send(club.channel, name)


def told(club):
    return "\n".join(message.content for message in club.posts())


@pytest.mark.parametrize("theme", ["cities", "places"])
@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("ru", "Алматы,Тула,Алма-Ата"),
        ("ru", "Питер,Реймс,Санкт-Петербург"),
        ("ru", "Новгород,Донецк,Киев,Великий Новгород"),
        ("uk", "Дніпро,Окленд,Дніпропетровськ"),
        ("en", "Bombay,York,Khartoum,Mumbai"),
        ("en", "Kyiv,Vladivostok,Kiev"),
        ("en", "St. Petersburg,Gomel,Leningrad"),
        ("en", "Frankfurt am Main,Najaf,Frankfurt"),
    ],
)
async def test_a_city_is_a_repeat_by_another_name(club, code, names, theme):
    await club.start(language=code, theme=theme)
    await play(club, names)
    (verdict,) = (line for line in told(club).splitlines() if line.startswith("❌"))
    assert names.rpartition(",")[2].lower() in verdict.lower()
    assert code != "en" or SAME_CITY in verdict


async def test_saint_is_one_word_short_or_in_full(club):
    await club.start(theme="cities")
    await play(club, "St Louis,Sofia,Athens,Saint Louis")
    assert SAME_CITY in told(club)
    assert club.game.chain.length == 3


async def test_each_name_links_by_its_own_letters(club):
    await club.start(theme="cities")
    await play(club, "Zagreb,Bombay,York")
    assert club.game.chain.length == 3


@pytest.mark.parametrize(
    ("code", "theme", "names"),
    [
        ("ru", "cities", "Куйбышев,Вильнюс,Самара"),
        ("ru", "cities", "Калининград,Донецк,Королёв"),
        ("en", "cities", "York,Kuwait City,Yalta,Ashgabat,Toronto"),
        ("en", "cities", "Frankfurt,Taif,Frankfort"),
        ("en", "places", "Mexico,Oldham,Mexico City"),
        ("en", "none", "bombay,yam,mumbai"),
    ],
)
async def test_other_places_are_no_repeats(club, code, theme, names):
    await club.start(language=code, theme=theme)
    await play(club, names)
    assert club.game.chain.length == names.count(",") + 1


async def test_a_repeat_of_the_very_name_is_told_as_any_other(club):
    await club.start(theme="cities")
    await play(club, "Kyiv,Vladivostok,Kyiv")
    assert "“kyiv” was already said as word 1" in told(club)


async def test_a_game_knows_the_other_name_after_a_restart(club):
    await club.start(theme="cities")
    await play(club, "Kyiv,Vladivostok")
    await club.restart()
    await play(club, "Kiev")
    assert SAME_CITY in told(club)


@pytest.mark.parametrize("restarts", [False, True])
async def test_another_name_is_a_repeat_in_an_endless_chain(club, restarts):
    await club.slash(club.mod, "endless start", theme="cities")
    await club.chain("Kyiv Vladivostok")
    if restarts:
        await club.restart()
    await club.chain("Kiev")
    assert club.counted() == ["Kyiv", "Vladivostok"]
    assert "broke the chain at word 3" in told(club)
    assert SAME_CITY in told(club)


@pytest.mark.parametrize(("first", "is_free"), [("Albany", True), ("Bombay", False)])
async def test_computers_and_hints_leave_out_a_city_that_has_been_said(club, first, is_free):
    await club.start(theme="cities")
    await play(club, f"{first},York,Khartoum")
    choices = club.game.unused_on(("en-everyday-cities",), club.game.demand)
    assert ("mumbai" in choices) is is_free
