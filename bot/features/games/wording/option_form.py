"""The form that sets a lobby's options, made from the declarations in `referee.options`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.channel.wording.rules import twists
from bot.features.games.engine.record import GameRecord
from bot.platform import forms
from bot.platform.buttons import DESCRIPTION_ROOM, Button
from bot.platform.i18n import N_, _
from referee.game.modes import MODES
from referee.game.option_rules import values_of
from referee.options import DECLARED, GAME_OPTIONS, NO_DEFAULTS, Options

LOCKED = N_("This server's settings are locked, so there is nothing to choose.")
NEEDS_CLOCK = N_("That twist shrinks the clock, so choose a clock too. Nothing was changed.")
# A form holds five fields, so all options that are either on or off share one.
SWITCHES = tuple(name for name in GAME_OPTIONS if len(values_of(NO_DEFAULTS, name)) == 2)
OFFERED = ("lives", "timer", "twist", "computers", *SWITCHES)
# Other options can imply these, as lives imply knockout. If one has changed since a form was
# opened, it counts as typed, so that the form is refused and does not change it back.
CHANGED_BY_OTHERS = ("mode", "timer", "dictionary")


def form(record: GameRecord, choices: Mapping[str, Sequence[Any]]) -> discord.ui.Modal:
    options = record.play.options
    fields = [
        _menu(options, name, values) for name, values in choices.items() if name not in SWITCHES
    ]
    if switches := [name for name in choices if name in SWITCHES]:
        fields.append(_switches(options, switches))
    submit = Button(_("Options"), "set-options", (record.id, _shown(options, CHANGED_BY_OTHERS)))
    return forms.form(submit, fields)


def as_shown(options: Options, custom_ids: Iterable[str]) -> Options | None:
    """The options as they were when a form was opened, or None if its ids are not understood."""
    shown = {}
    for name, text in _pairs(custom_ids):
        values = {str(value): value for value in _every_value(name)} if name in DECLARED else {}
        if text not in values:
            return None
        shown[name] = values[text]
    return replace(options, **shown)


def changes(options: Options, answers: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """What a person changed in a form that showed these options. Only that counts as typed."""
    picked = {}
    for field, texts in answers.items():
        for name, _text in _pairs([field]):
            values = values_of(options, name)
            if name in SWITCHES:
                picked[name] = values[name in texts]
            else:
                picked.update((name, value) for value in values if str(value) in texts)
    return {name: value for name, value in picked.items() if value != getattr(options, name)}


def _shown(options: Options, names: Iterable[str]) -> str:
    """A form and each of its fields carry what they showed in their ids, as in `timer=30`."""
    return ",".join(f"{name}={getattr(options, name)}" for name in names)


def _pairs(custom_ids: Iterable[str]) -> list[tuple[str, str]]:
    return [pair.partition("=")[::2] for each in custom_ids for pair in each.split(",")]


def _every_value(name: str) -> Sequence[Any]:
    bounds = DECLARED[name].bounds
    return range(bounds[1] + 1) if bounds else values_of(NO_DEFAULTS, name)


def _menu(options: Options, name: str, values: Sequence[Any]) -> discord.ui.Item[Any]:
    choices = [
        discord.SelectOption(
            label=_(value) if isinstance(value, str) else str(value),
            value=str(value),
            description=_explanation(options, name, value)[:DESCRIPTION_ROOM] or None,
            default=value == getattr(options, name),
        )
        for value in values
    ]
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=_shown(options, [name]), options=choices, required=False
    )
    return forms.field(_(DECLARED[name].label), select, _(DECLARED[name].help))


def _switches(options: Options, names: Sequence[str]) -> discord.ui.Item[Any]:
    choices = [
        discord.SelectOption(
            label=_(DECLARED[name].label),
            value=name,
            description=_(DECLARED[name].help),
            default=getattr(options, name) == values_of(options, name)[1],
        )
        for name in names
    ]
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=_shown(options, names),
        options=choices,
        min_values=0,
        max_values=len(names),
        required=False,
    )
    return forms.field(_("Extras"), select)


def _explanation(options: Options, name: str, value: Any) -> str:
    if name == "twist":
        return twists().get(value) or _("no extra rule")
    if name == "lives" and value > 1 and name not in MODES[options.mode].own_options:
        return _("makes the game a knockout")
    return ""
