"""A form changes only what was changed in it, and a preset only what it names."""

from dataclasses import replace

import pytest

from referee.options import Options
from tests.bot.club import pick, private
from tests.bot.features.games.test_option_forms import lobby, send, submit


async def press(person, card, *presets):
    for label in presets:
        await pick(person, card, label)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("picked", [{}, {"twist": "longer"}, {"timer": 60}])
async def test_an_open_form_leaves_what_changed_meanwhile(club, ann, restart, picked):
    card = await lobby(club, timer=25)
    shown = await ann.click(card, label="Options")
    await press(ann, card, "Knockout")
    meanwhile = club.game.options
    if restart:
        await club.restart()
    await send(ann, shown, **picked)
    assert club.game.options == replace(meanwhile, **picked)


async def test_each_switch_of_an_open_form_counts_by_itself(club, ann):
    card = await lobby(club, thread=True)
    shown = await ann.click(card, label="Options")
    switches = shown.modal["components"][-1]["component"]
    ticked = [o["value"] for o in switches["options"] if o["default"] and o["value"] != "thread"]
    await press(ann, card, "Points")
    await ann.submit_modal(shown, {switches["custom_id"]: ticked})
    (record,) = club.store.games.open_games()
    assert record.play.options == Options(0, "points", dictionary=True)


async def test_a_choice_that_would_undo_a_newer_one_is_refused(club, ann):
    card = await lobby(club, mode="knockout")
    shown = await ann.click(card, label="Options")
    await press(ann, card, "Points")
    assert "knockout" in private(await send(ann, shown, lives=4))
    assert club.game.options.mode == "points"


async def test_the_longest_form_id_fits(club, ann):
    card = await lobby(club, timer=300, computers=20, rounds=30)
    form = (await ann.click(card, label="Options")).modal
    controls = (field["component"] for field in form["components"])
    assert max(len(each["custom_id"]) for each in (form, *controls)) <= 100


@pytest.mark.parametrize("preset", ["Classic", "Knockout", "Points", "With a computer"])
async def test_a_preset_leaves_what_it_does_not_name(club, ann, preset):
    card = await lobby(club, theme="food", pace="slow", chat=False)
    await submit(ann, card, twist="longer")
    await press(ann, card, preset)
    options = club.game.options
    assert (options.theme, options.pace, options.twist) == ("food", "slow", "longer")
    assert not options.chat


async def test_chat_is_a_switch_that_starts_ticked(club, ann):
    card = await lobby(club)
    await submit(ann, card, timer=30)
    assert club.game.options.chat
    await submit(ann, card, extras=[])
    assert not club.game.options.chat


@pytest.mark.parametrize(
    ("typed", "presets", "expected"),
    [
        ({}, ["Knockout", "Classic"], {}),
        ({}, ["Knockout", "Knockout", "Points", "Classic"], {}),
        ({}, ["With a computer", "Points"], {"mode": "points", "dictionary": True}),
        ({}, ["Knockout", "With a computer"], {"computers": 1, "difficulty": "easy"}),
        ({"dictionary": True}, ["Points", "Classic"], {"dictionary": True}),
        ({"lives": 2, "timer": 45}, ["Classic"], {"timer": 45}),
        (
            {"computers": 1, "difficulty": "easy"},
            ["With a computer", "Classic"],
            {"computers": 1, "difficulty": "easy"},
        ),
    ],
)
async def test_a_preset_takes_back_only_the_one_before_it(club, ann, typed, presets, expected):
    card = await lobby(club, **typed)
    await press(ann, card, *presets[:-1])
    await club.restart()
    await press(ann, card, presets[-1])
    assert club.game.options == Options(0, **expected)


@pytest.mark.parametrize(
    ("picked", "expected"),
    [
        ({"timer": 60}, {"timer": 60}),
        ({"twist": "faster"}, {"twist": "faster", "timer": 30}),
        ({"lives": 5}, {"mode": "knockout", "lives": 5}),
    ],
)
async def test_a_choice_made_over_a_preset_outlasts_it(club, ann, picked, expected):
    card = await lobby(club)
    await press(ann, card, "Knockout")
    await submit(ann, card, **picked)
    await press(ann, card, "With a computer")
    assert club.game.options == Options(0, computers=1, difficulty="easy", **expected)


@pytest.mark.parametrize(
    ("picked", "presets", "expected"),
    [
        ({"timer": 60}, ["Knockout", "Points"], {"mode": "points", "dictionary": True}),
        ({"timer": 60, "twist": "faster"}, ["Knockout", "Knockout", "Classic"], {}),
        ({"computers": 3}, ["With a computer", "Classic"], {}),
    ],
)
async def test_a_choice_that_a_preset_covered_comes_back(club, ann, picked, presets, expected):
    card = await lobby(club)
    await submit(ann, card, **picked)
    await press(ann, card, *presets[:-1])
    await club.restart()
    await press(ann, card, presets[-1])
    assert club.game.options == Options(0, **picked, **expected)


@pytest.mark.parametrize("preset", ["Knockout", "Teams"])
async def test_chosen_lives_come_back_with_their_mode(club, ann, preset):
    card = await lobby(club)
    await press(ann, card, preset)
    await submit(ann, card, lives=5)
    await press(ann, card, "Classic", "Points", "With a computer")
    assert club.game.options == Options(0, preset.lower(), 5, computers=1, difficulty="easy")


async def test_what_a_preset_set_goes_back_to_the_servers_default(club, ann):
    await club.slash(club.mod, "settings", timer=60)
    await press(ann, await lobby(club), "Knockout", "Classic")
    assert club.game.options == Options(0, timer=60)
