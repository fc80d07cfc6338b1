"""How a preset changes a lobby's options, and how a form's choice outlasts it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from referee.game.option_rules import choose, mode_with, without_implied
from referee.options import GAME_OPTIONS, PRESETS, Options

# A group keeps its language, theme, topic and computers from one game to another, but not these.
_RULES = ("mode", "lives", "timer", "dictionary", "strict", "rounds", "twist")


def with_preset(options: Options, preset: str) -> Options:
    """Put back what the preset before it changed, and then set what this one names.

    A topic takes the place of its dictionary.
    """
    before = _without_preset(options)
    named = {n: v for n, v in PRESETS[preset].items() if not (options.topic and n == "dictionary")}
    after = choose(options.players, named, before)
    return replace(after, before_preset=before.before_preset | _changed(before, after))


def for_next_game(options: Options, preset: str, defaults: Options) -> Options:
    """Another game for the same group, which anyone can join."""
    own = _without_preset(replace(options, players=0))
    defaults = without_implied(_without_preset(defaults))
    rules = {name: getattr(defaults, name) for name in _RULES}
    return with_preset(choose(0, {}, replace(own, before_preset={}, implied=(), **rules)), preset)


def as_chosen(options: Options, names: Iterable[str]) -> Options:
    """Mark these options as a person's own choice. Whoever picks lives or rounds picks the mode."""
    chosen = {*names}
    if any(map(mode_with, chosen)):
        chosen.add("mode")
    others = {name: old for name, old in options.before_preset.items() if name not in chosen}
    return replace(options, before_preset=others)


def _without_preset(options: Options) -> Options:
    """An option stays if a person's choice needs it, as `twist:faster` needs the clock."""
    earlier, needed = options.before_preset, {}
    # The mode is declared first, so it is back before its lives are.
    for name in filter(earlier.__contains__, GAME_OPTIONS):
        without = choose(
            options.players, {}, replace(without_implied(options), **{name: earlier[name]})
        )
        if _changed(options, without).keys() <= earlier.keys():
            options = without
        else:
            needed[name] = earlier[name]
    return replace(options, before_preset=needed)


def _changed(old: Options, new: Options) -> dict[str, Any]:
    """The old value of each option that differs, leaving aside what their modes imply."""
    old, new = without_implied(old), without_implied(new)
    return {n: getattr(old, n) for n in GAME_OPTIONS if getattr(old, n) != getattr(new, n)}
