"""The form that sets a lobby's options or a server's defaults, made from `referee.options`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.channel.wording.rules import twists
from bot.channel.wording.themes import theme_label
from bot.errors import Refusal
from bot.platform import forms
from bot.platform.buttons import DESCRIPTION_ROOM, EXPIRED, MOST_CHOICES, Button
from bot.platform.i18n import N_, _
from referee.clashes import Clash, OptionError, choices_in
from referee.game.modes import MODES
from referee.game.option_rules import values_of
from referee.game.presets import as_chosen
from referee.options import BUILT_IN_THEMES, DECLARED, GAME_OPTIONS, NO_DEFAULTS, Options

LOCKED = N_("This server's settings are locked, so there is nothing to choose.")
NEEDS_CLOCK = N_("That twist shrinks the clock, so choose a clock too. Nothing was changed.")
ONE_TWIST = N_("A game can have only one twist. Nothing was changed.")
MOST_FIELDS = 5
# A form holds five fields, so all options that are either on or off share one.
SWITCHES = tuple(name for name in GAME_OPTIONS if len(values_of(NO_DEFAULTS, name)) == 2)
OFFERED = ("lives", "timer", "twist", "computers", *SWITCHES)
# Other options can imply these, as lives imply knockout. If one has changed since a form was
# opened, it counts as typed, so that the form is refused and does not change it back.
CHANGED_BY_OTHERS = ("mode", "timer", "dictionary")


def form(
    options: Options, submit: Button, allows: Callable[[str, Any], bool], own_themes: Sequence[str]
) -> discord.ui.Modal:
    """It offers an option if `allows` leaves a choice of its values.

    It has a theme only in a server with themes of its own, where the twists may have to make room.
    """
    offered = {name: values_of(options, name) for name in OFFERED}
    if own_themes:
        offered = {"theme": _themes(options, own_themes), **offered}
    allowed = {
        name: [v for v in values if v == getattr(options, name) or allows(name, v)]
        for name, values in offered.items()
    }
    if not (choices := {name: values for name, values in allowed.items() if len(values) > 1}):
        raise Refusal(LOCKED)
    menus = {name: values for name, values in choices.items() if name not in SWITCHES}
    switches = [name for name in choices if name in SWITCHES]
    twists = menus.pop("twist") if len(menus) + bool(switches) > MOST_FIELDS else []
    fields = [_menu(options, name, values) for name, values in menus.items()]
    if switches:
        fields.append(_switches(options, switches, twists))
    values = (*submit.values, _shown(options, CHANGED_BY_OTHERS))
    return forms.form(submit._replace(values=values), fields)


def filled_in(
    now: Options,
    implied: str,
    answers: Mapping[str, Sequence[str]],
    change: Callable[[Options, Mapping[str, Any]], Options],
    own_themes: Sequence[str],
) -> Options:
    """The options after a form is sent. `implied` is the last value of the form's own id."""
    if not (shown := _as_shown(now, [implied, *answers])):
        raise Refusal(EXPIRED)
    picked = _changes(shown, answers, own_themes)
    newer = {n: getattr(now, n) for n in CHANGED_BY_OTHERS if getattr(now, n) != getattr(shown, n)}
    # Lives turn a party into a knockout. Its clock stays on, because the form showed it as on.
    if "lives" in picked and "lives" not in MODES[now.mode].own_options:
        now = replace(now, implied=())
    try:
        return as_chosen(change(now, newer | picked), picked)
    except OptionError as error:
        if error.clash is Clash.FASTER_NEEDS_TIMER:
            raise Refusal(NEEDS_CLOCK) from None
        raise


def _themes(options: Options, own_themes: Sequence[str]) -> list[str]:
    """If a menu cannot hold them all, the built-in ones go first. An empty menu means none."""
    none, *built_in = choices_in(options.language, "theme")
    now = [options.theme] if options.theme != none else []
    kept = [*dict.fromkeys([*now, *own_themes, none, *built_in])][:MOST_CHOICES]
    return [t for t in dict.fromkeys([none, *own_themes, *built_in, *now]) if t in kept]


def _as_shown(options: Options, custom_ids: Iterable[str]) -> Options | None:
    """The options as they were when a form was opened, or None if its ids are not understood."""
    shown = {}
    for name, text in _pairs(custom_ids):
        values = {str(value): value for value in _every_value(name)} if name in DECLARED else {}
        if name == "theme":  # It may have been deleted since.
            values = {text: text}
        if text not in values:
            return None
        shown[name] = values[text]
    return replace(options, **shown)


def _changes(
    options: Options, answers: Mapping[str, Sequence[str]], own_themes: Sequence[str]
) -> dict[str, Any]:
    """What a person changed in a form that showed these options. Only that counts as typed."""
    picked = {}
    for field, texts in answers.items():
        for name, _text in _pairs([field]):
            values = values_of(options, name)
            if name in SWITCHES:
                picked[name] = values[name in texts]
            elif name == "theme":
                picked[name] = next(iter(texts), "none")
                if picked[name] not in (options.theme, *own_themes, *BUILT_IN_THEMES):
                    raise Refusal(EXPIRED)
            elif "," in field:
                picked[name] = _twist_among(texts, options)
            else:
                picked.update((name, value) for value in values if str(value) in texts)
    return {name: value for name, value in picked.items() if value != getattr(options, name)}


def _twist_among(extras: Sequence[str], options: Options) -> str:
    """A twist that is ticked beside the old one takes its place."""
    ticked: list[str] = [twist for twist in values_of(options, "twist") if twist in extras]
    new = [twist for twist in ticked if twist != options.twist]
    if len(new) > 1:
        raise Refusal(ONE_TWIST)
    return (new or ticked or ["none"])[0]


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
            label=_label(name, value),
            value=str(value),
            description=_explanation(options, name, value)[:DESCRIPTION_ROOM] or None,
            default=value == getattr(options, name),
        )
        for value in values
    ]
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=_shown(options, [name]),
        options=choices,
        min_values=0 if name == "theme" else 1,
        required=False,
    )
    return forms.field(_(DECLARED[name].label), select, _(DECLARED[name].help))


def _label(name: str, value: Any) -> str:
    if not isinstance(value, str):
        return str(value)
    return theme_label(value) if name == "theme" else _(value)


def _switches(
    options: Options, names: Sequence[str], twists: Sequence[str]
) -> discord.ui.Item[Any]:
    choices = [
        discord.SelectOption(
            label=_(DECLARED[name].label),
            value=name,
            description=_(DECLARED[name].help),
            default=getattr(options, name) == values_of(options, name)[1],
        )
        for name in names
    ]
    choices += [
        discord.SelectOption(
            label=f"{_(DECLARED['twist'].label)}: {_(twist)}",
            value=twist,
            description=_explanation(options, "twist", twist)[:DESCRIPTION_ROOM],
            default=twist == options.twist,
        )
        for twist in twists
        if twist != "none"
    ]
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=_shown(options, [*names, "twist"] if twists else names),
        options=choices,
        min_values=0,
        max_values=len(choices),
        required=False,
    )
    return forms.field(_("Extras"), select)


def _explanation(options: Options, name: str, value: Any) -> str:
    if name == "twist":
        return twists().get(value) or _("no extra rule")
    if name == "lives" and value > 1 and name not in MODES[options.mode].own_options:
        return _("makes the game a knockout")
    return ""
