import discord
import pytest

from referee.options import PRESETS
from tests.bot.club import DAY, labels, pick, private, text_of
from tests.bot.features.games.test_option_forms import send


def fields(shown):
    return {each["component"]["custom_id"]: each["component"] for each in shown.modal["components"]}


def chosen(shown, name):
    return [option["value"] for option in fields(shown)[name]["options"] if option["default"]]


async def settings(club, **options):
    return (await club.slash(club.mod, "settings", **options)).response


async def submit(club, shown, **values):
    """Send the form as a client does, with every menu that was left alone as it was shown."""
    menus = {name: chosen(shown, name) for name in ("hour", "language", "game")}
    return await club.mod.submit_modal(shown, menus | values)


async def set_up(club, **values):
    shown = await settings(club)
    await submit(club, await club.mod.click(shown, label="Set up"), **values)
    return text_of(shown)


async def test_the_greeting_sets_a_server_up_in_one_form(club):
    guild = club.env.create_guild()
    channel = guild.create_text_channel("general")
    await club.env.settle()
    (greeting,) = channel.history()
    member = guild.add_member(club.env.create_user("eve"))
    assert "Manage Server" in private(await member.click(greeting, label="Set up"))
    role = guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
    mod = guild.add_member(club.env.create_user("fay"), roles=[role])
    form = await mod.click(greeting, label="Set up")
    await club.restart()
    picks = {"hour": ["7"], "language": ["de"], "game": ["party"]}
    answer = await mod.submit_modal(form, {"home": [channel], "timezone": "berlin"} | picks)
    assert f"in <#{channel.id}> at **07:00**" in private(answer) and "Berlin" in private(answer)
    assert text_of(channel.history(viewer=member)[0]) == text_of(greeting)
    await club.wait(DAY)
    assert "🧩" in text_of(channel.history(viewer=member)[-1])
    await member.slash(channel, "startgame")
    options = club.bot.registry.by_channel[channel.id].play.options
    assert (options.language, options.mode, options.rounds) == ("de", "party", 8)


async def test_the_command_does_the_same_and_changes_only_what_it_names(club):
    by_form = await set_up(club, home=[club.channel], timezone="Asia/Tokyo", hour=["20"])
    await settings(club, timezone="Lima", hour=3)
    await settings(club, timezone="Tokyo")
    assert text_of(await settings(club, hour=20)) == by_form
    assert "20:00" in text_of(await settings(club, timer=30))


async def test_the_zone_is_completed_from_a_city(club):
    choices = await club.mod.autocomplete(club.channel, "settings", "timezone", "los ang")
    assert choices[0]["value"] == "America/Los_Angeles"


async def test_a_form_sent_as_it_was_shown_changes_nothing(club):
    await settings(club, home=club.channel, timezone="Lima", hour=6, lives=2, timer=45)
    before = await settings(club)
    text, form = text_of(before), await club.mod.click(before, label="Set up")
    assert [each["id"] for each in fields(form)["home"]["default_values"]] == [club.channel.id]
    await submit(club, form, home=[club.channel], timezone=fields(form)["timezone"]["value"])
    assert text_of(await settings(club)) == text


async def test_an_empty_channel_switches_the_post_off_and_keeps_the_zone(club):
    await settings(club, home=club.channel, timezone="Lima")
    assert "no morning post" in (text := await set_up(club, home=[])) and "Lima" in text
    with club.silence():
        await club.wait(2 * DAY)


async def test_an_unknown_zone_changes_nothing_and_the_form_comes_back_filled_in(club):
    before = text_of(shown := await settings(club))
    form = await club.mod.click(shown, label="Set up")
    answer = await submit(club, form, home=[club.channel], timezone="Narnia", game=["blitz"])
    assert "do not know that time zone" in private(answer)
    assert "do not know" in text_of(await settings(club, timezone="Narnia", timer=30))
    assert text_of(await settings(club)) == before
    again = await club.mod.click(answer.response, label="Set up")
    assert chosen(again, "game") == ["blitz"] and fields(again)["home"]["default_values"]


async def test_a_name_that_several_large_cities_bear_is_asked_about(club):
    before = text_of(shown := await settings(club))
    form = await club.mod.click(shown, label="Set up")
    answer = private(await submit(club, form, home=[club.channel], timezone="valencia"))
    assert "`Valencia, Spain`" in answer and "`Valencia, Venezuela`" in answer
    assert "`Toronto, Canada`" in text_of(await settings(club, timezone="Toronto, Ontario"))
    assert "Santana, Brazil (America/" in text_of(await settings(club, timezone="Santana, Brazil"))
    assert text_of(await settings(club)) == before


async def test_the_answer_names_the_place_that_was_taken(club):
    taken = "**Birmingham, United Kingdom (Europe/London)**"
    assert taken in text_of(await settings(club, timezone="birmingham"))
    assert "**Perth, Australia (Australia/Perth)**" in await set_up(club, timezone="Perth")


async def test_a_home_where_the_bot_cannot_post_is_refused_with_the_reason(club):
    closed = await club.channel_denying(send_messages=False)
    assert "**Send Messages**" in text_of(await settings(club, home=closed, hour=5))
    assert "no morning post" in text_of(await settings(club))


async def test_options_that_clash_leave_the_home_as_it_was(club):
    await settings(club, home=club.channel, twist="faster")
    assert "no morning post" in text_of(await settings(club))


@pytest.mark.parametrize("first", PRESETS)
async def test_a_usual_game_leaves_nothing_behind(club, first):
    plain = text_of(await settings(club, theme="animals"))
    await set_up(club, game=[first])
    form = await club.mod.click(await settings(club), label="Set up")
    assert chosen(form, "game") == [first]
    assert await set_up(club, game=["classic"]) == plain


async def test_what_was_typed_outlasts_a_change_of_game(club, ann):
    await set_up(club, game=["knockout"])
    card = (await club.slash(ann, "startgame", timer=60)).response
    await pick(ann, card, "Classic")
    options = club.game.options
    assert (options.mode, options.timer, options.dictionary) == ("classic", 60, False)
    await settings(club, timer=45)
    assert "45 seconds" in await set_up(club, game=["classic"])


async def test_the_defaults_open_in_the_lobbys_form(club, ann):
    shown = await settings(club, language="de", locked=True)
    assert labels(shown.message)[:2] == ["Set up", "Game defaults"]
    form = await club.mod.click(shown, label="Game defaults")
    assert "choose a clock too" in private(await send(club.mod, form, twist="faster"))
    await club.slash(ann, "startgame")
    form = await club.mod.click(shown, label="Game defaults")
    await send(club.mod, form, lives=3, timer=30, twist="faster")
    assert "3 lives" in text_of(shown) and "locked" in text_of(shown)
    options = club.game.options
    assert (options.lives, options.timer, options.language) == (3, 30, "de")


async def test_a_game_from_an_endings_menu_has_nothing_of_the_usual_one(club, ann):
    await set_up(club, game=["knockout"])
    await club.start(2)
    await club.slash(ann, "stopgame")
    await pick(ann, club.ending, "Classic")
    options = club.game.options
    assert (options.mode, options.timer, options.dictionary) == ("classic", 0, False)


async def test_an_offset_is_shown_as_it_was_typed(club):
    shown = await settings(club, timezone="UTC+2")
    assert "**UTC+2**" in text_of(shown)
    assert fields(await club.mod.click(shown, label="Set up"))["timezone"]["value"] == "UTC+2"
