import re

import pytest

from referee.languages import LANGUAGES
from referee.options import Options
from tests.bot.club import labels, pick, private, text_of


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


async def submit(person, card, extras=None, **picked):
    return await send(person, await person.click(card, label="Options"), extras, **picked)


async def lobby(club, **options):
    return (await club.slash(club.people[0], "startgame", **options)).response


async def test_the_form_sets_what_the_options_of_startgame_set(club, ann):
    chosen = {"lives": 3, "timer": 30, "computers": 1, "twist": "faster"}
    card = await lobby(club)
    await club.restart()
    await submit(ann, card, extras=["dictionary", "strict", "chat"], **chosen)
    by_form = club.game.options
    assert "30 seconds" in text_of(card) and "3 lives" in text_of(card)
    await ann.click(card, label="Leave")
    await lobby(club, **chosen, dictionary=True, strict=True)
    assert club.game.options == by_form


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("classic", Options(0, "knockout", 4)),
        ("knockout", Options(0, "knockout", 4)),
        ("points", Options(0, "knockout", 4)),
        ("party", Options(0, "knockout", 4, timer=20, dictionary=True)),
        ("blitz", Options(0, "blitz", 4, timer=20)),
        ("teams", Options(0, "teams", 4)),
    ],
)
async def test_lives_take_one_visit_in_every_mode(club, ann, mode, expected):
    shown = await ann.click(await lobby(club, mode=mode), label="Options")
    assert [*fields(shown)][:4] == ["lives", "timer", "twist", "computers"]
    assert len(fields(shown)) == 5
    warning = fields(shown)["lives"]["options"][3].get("description")
    assert warning == (None if mode == expected.mode else "makes the game a knockout")
    await send(ann, shown, lives=4)
    assert club.game.options == expected


async def test_a_form_does_not_offer_to_turn_off_what_the_game_needs(club, ann):
    choices = offered(await ann.click(await lobby(club, mode="party"), label="Options"))
    assert choices["timer"][:2] == ["10", "15"]
    assert "thread,strict,pace,chat" in choices


async def test_what_no_longer_fits_gives_way_and_a_clash_changes_nothing(club, ann):
    card = await lobby(club, lives=3, timer=25, strict=True)
    await pick(ann, card, "Classic")
    await submit(ann, card, extras=["strict"])
    options = club.game.options
    assert (options.lives, options.timer, options.dictionary, options.strict) == (1, 25, 0, 0)
    assert "choose a clock too" in private(await submit(ann, card, timer=0, twist="faster"))
    assert club.game.options == options


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_form_explains_each_twist_that_the_language_has(club, ann, code):
    card = await lobby(club, language=code)
    shown = await ann.click(card, label=labels(card.message)[3])
    twists = {each["value"]: each["description"] for each in fields(shown)["twist"]["options"]}
    assert ("banned" in twists) == (code not in ("vi", "ja", "ko", "zh"))
    assert ("sound" in twists) == (code in ("ja", "zh"))
    assert len({*filter(None, twists.values())}) == len(twists)


async def test_a_lock_leaves_nothing_to_choose_even_in_an_open_form(club, ann):
    card = await lobby(club)
    shown = await ann.click(card, label="Options")
    await club.slash(club.mod, "settings", locked=True)
    assert "locked" in private(await send(ann, shown, timer=30))
    assert "nothing to choose" in private(await ann.click(card, label="Options"))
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
async def test_a_lobby_moves_to_a_thread(club, ann, ben, restart):
    await club.slash(club.mod, "words block", word="かめ", language="ja")
    card = await lobby(club, players=2, language="ja")
    await club.wait(2)  # The card's own save is then over, and cannot store the change by chance.
    await send(ann, await ann.click(card, label=labels(card.message)[3]), extras=["thread"])
    assert club.store.games.open_games()[0].home_id is None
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
    assert "Slow mode" in private(await submit(ann, card, lives=2))
    await submit(ann, card, timer=45)
    assert club.game.options.timer == 45
    club.deny(embed_links=True)
    assert "Embed Links" in private(await ann.click(card, label="Options"))
