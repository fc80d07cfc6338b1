"""How a preset changes a lobby's options, and how a form's choice outlasts it."""

from collections.abc import Iterable
from dataclasses import replace

from referee.option_rules import choose
from referee.options import DECLARED, PRESETS, Options


def with_preset(options: Options, preset: str, defaults: Options) -> Options:
    """Take back what the preset before it set, and then set what this one names."""
    named = PRESETS[preset]
    before = _without_preset(options, defaults, but=named)
    after = choose(options.players, named, before)
    still_set = [name for name in before.from_preset if name in named or _same(name, before, after)]
    newly_set = [name for name in named if not _same(name, before, after)]
    return replace(after, from_preset=tuple(dict.fromkeys([*still_set, *newly_set])))


def as_chosen(options: Options, names: Iterable[str]) -> Options:
    """Mark these options as a person's own choice, which no later preset takes back."""
    chosen = {*names}
    return replace(options, from_preset=tuple(n for n in options.from_preset if n not in chosen))


def _without_preset(options: Options, defaults: Options, but: Iterable[str]) -> Options:
    """An option stays if a person's choice needs it, as `twist:faster` needs the clock."""
    chosen = [name for name in DECLARED if name not in options.from_preset]
    for name in [name for name in options.from_preset if name not in but]:
        without = choose(options.players, {}, replace(options, **{name: getattr(defaults, name)}))
        if all(_same(other, options, without) for other in chosen):
            options = as_chosen(without, [name])
    return options


def _same(name: str, one: Options, other: Options) -> bool:
    return bool(getattr(one, name) == getattr(other, name))
