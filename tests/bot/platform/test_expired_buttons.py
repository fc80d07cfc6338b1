"""A button or a form that is no longer understood says so, and is never taken for another."""

import discord
import pytest

from referee.options import Options
from tests.bot.club import private


def post_button(club, custom_id):
    """A message of the bot's with one button, labelled Old."""
    backend, button = club.env.backend, {"type": 2, "style": 2, "label": "Old"}
    row = {"type": 1, "components": [button | {"custom_id": custom_id}]}
    message = backend.create_message(
        club.channel.id, backend.bot_user.id, "old", components=[row], broadcast=False
    )
    return next(each for each in club.channel.history() if each.id == message.id)


async def test_a_button_of_another_shape_has_expired(club, ann):
    await club.slash(ann, "startgame")
    (game_id,) = club.bot.registry.tables
    for rest in (
        *("gone", "gone:1", "join", f"join:{game_id}:1", "join:first"),
        *(f"preset:{game_id}:1", f"preset:{game_id}:gone"),
        *(f"board:1:{ann.id}:2", f"board:0:1:{ann.id}:2", f"board:0:0:1:{ann.id}:2"),
        *("words:2", "words:0:2", "words:xx:2", "daily:0:20454", "daily-undo:0:20454"),
    ):
        pressed = await ann.click(post_button(club, f"wc:{rest}"), label="Old")
        assert "has expired" in private(pressed), rest
    assert club.game.options == Options(0)


@pytest.mark.parametrize(
    ("rest", "field"),
    [("0", "timer"), ("0:0:1:0", "timer"), ("mode=gone", "timer=0"), ("mode=classic", "gone=1")],
)
async def test_a_form_of_another_shape_has_expired(club, ann, monkeypatch, rest, field):
    card = (await club.slash(ann, "startgame")).response

    def old_form(options, submit, *_):
        form = discord.ui.Modal(title="Old", custom_id=f"wc:set-options:{submit.values[0]}:{rest}")
        menu = discord.ui.Select(custom_id=field, options=[discord.SelectOption(label="30")])
        form.add_item(discord.ui.Label(text="Clock", component=menu)).stop()
        return form

    monkeypatch.setattr("bot.features.games.wording.option_form.form", old_form)
    shown = await ann.click(card, label="Options")
    assert "has expired" in private(await ann.submit_modal(shown, {field: ["30"]}))
    assert club.game.options == Options(0)
