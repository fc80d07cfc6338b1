import re

import pytest

from bot.features.games.wording.option_form import PAGES
from referee.languages import LANGUAGES
from referee.options import GAME_OPTIONS
from tests.bot.club import labels, private, text_of


def fields(shown):
    """Each field of a form, by the names of its options."""
    controls = (field["component"] for field in shown.modal["components"])
    return {re.sub("=[^,]*", "", each["custom_id"]): each for each in controls}


def offered(shown):
    return {name: [o["value"] for o in each["options"]] for name, each in fields(shown).items()}


async def send(person, shown, extras=None, **picked):
    """Send a form as a client does, with every field that was left alone as it was shown."""
    values = {}
    for name, control in fields(shown).items():
        chosen = [option["value"] for option in control["options"] if option["default"]]
        if "," in name and extras is not None:
            chosen = extras
        values[control["custom_id"]] = [str(picked.pop(name))] if name in picked else chosen
    assert not picked
    return await person.submit_modal(shown, values)


async def submit(person, card, button="Options", extras=None, **picked):
    return await send(person, await person.click(card, label=button), extras, **picked)


async def lobby(club, **options):
    return (await club.slash(club.people[0], "startgame", **options)).response


async def test_the_forms_set_what_the_options_of_startgame_set(club, ann):
    chosen = {"timer": 30, "computers": 1, "twist": "faster"}
    more = {"lives": 3, "difficulty": "hard", "theme": "food"}
    card = await lobby(club)
    await submit(ann, card, mode="knockout")
    await submit(ann, card, "More options", **more)
    await club.restart()
    await submit(ann, card, extras=["dictionary", "strict", "chat"], **chosen)
    by_form = club.game.options
    assert "30 seconds" in text_of(card) and "3 lives" in text_of(card)
    await ann.click(card, label="Leave")
    await lobby(club, **chosen, **more, dictionary=True, strict=True)
    assert club.game.options == by_form


@pytest.mark.parametrize(("mode", "lacking"), [("knockout", "rounds"), ("points", "lives")])
async def test_every_option_of_a_mode_is_in_a_form(club, ann, mode, lacking):
    card = await lobby(club, mode=mode)
    fields = [offered(await ann.click(card, label=label)) for label in ("Options", "More options")]
    assert sorted(",".join([*fields[0], *fields[1], lacking]).split(",")) == sorted(GAME_OPTIONS)
    assert fields[0]["timer"][:3] == ["0", "10", "15"] and len(PAGES) == 2


async def test_what_no_longer_fits_gives_way_and_a_clash_changes_nothing(club, ann):
    card = await lobby(club, lives=3, timer=25, strict=True)
    await submit(ann, card, mode="classic", extras=["strict"])
    options = club.game.options
    assert (options.lives, options.timer, options.dictionary, options.strict) == (1, 25, 0, 0)
    assert "choose a clock too" in private(await submit(ann, card, timer=0, twist="faster"))
    assert club.game.options == options


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_form_has_only_what_the_language_has(club, ann, code):
    card = await lobby(club, language=code)
    first, second = [offered(await ann.click(card, label=b)) for b in labels(card.message)[3:5]]
    assert ("banned" in first["twist"]) == (code not in ("vi", "ja", "ko", "zh"))
    assert ("sound" in first["twist"]) == (code in ("ja", "zh"))
    assert ("idioms" in second["theme"]) == (code == "zh")


async def test_a_lock_leaves_nothing_to_choose_even_in_an_open_form(club, ann):
    card = await lobby(club)
    shown = await ann.click(card, label="Options")
    await club.slash(club.mod, "settings", locked=True)
    assert "locked" in private(await send(ann, shown, timer=30))
    for label in ("Options", "More options"):
        assert "nothing to choose" in private(await ann.click(card, label=label))
    assert club.game.options.timer == 0


async def test_the_channel_and_the_seats_narrow_the_choices(club, ann, ben):
    await club.slow_mode(30)
    club.deny(create_public_threads=True)
    card = await lobby(club, players=4)
    await ben.click(card, label="Join")
    fields = offered(await ann.click(card, label="Options"))
    assert (fields["timer"][:2], fields["computers"]) == (["0", "45"], ["0", "1", "2"])
    assert "dictionary,strict,pace,chat" in fields
    assert "Only player 1" in private(await ben.click(card, label="Options"))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_lobby_changes_its_language_and_moves_to_a_thread(club, ann, ben, restart):
    await club.slash(club.mod, "words block", word="かめ", language="ja")
    card = await lobby(club, players=2, twist="banned")
    await club.wait(2)  # The card's own save is then over, and cannot store the change by chance.
    await submit(ann, card, extras=["thread"])
    assert club.store.games.open_games()[0].home_id is None
    await submit(ann, card, "More options", language="ja")
    if restart:
        await club.restart()
    await ben.click(card, label=labels(card.message)[0])
    (thread,) = club.channel.threads
    await club.play("いか かめ かさ", thread)
    assert list(club.bot.registry.by_channel[thread.id].play.chain.positions) == ["いか", "かさ"]


@pytest.mark.parametrize("waited", [0, 240])
async def test_computers_in_the_last_seats_start_the_game_or_call_the_roll(club, ann, ben, waited):
    card = await lobby(club, players=3)
    await ben.click(card, label="Join")
    await club.wait(waited)
    await submit(ann, card, computers=1, timer=30)
    if waited:
        assert not club.game.started
        await ben.click(club.with_button("I'm here"), label="I'm here")
    assert "start with any word" in club.last.content


async def test_a_form_names_the_true_obstacle(club, ann):
    card = await lobby(club, timer=20)
    await club.slow_mode(30)
    assert "Slow mode" in private(await submit(ann, card, "More options", theme="food"))
    await submit(ann, card, timer=45)
    assert club.game.options.timer == 45
    club.deny(embed_links=True)
    assert "Embed Links" in private(await ann.click(card, label="Options"))
