"""A server's usual game, which is a preset among its defaults."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.clashes import unavailable
from referee.game.option_rules import change_defaults
from referee.game.presets import as_chosen, with_preset
from referee.options import Options


def usual_game(defaults: Options) -> str:
    """The preset that is nearest to these defaults. Each mode has one of the same name."""
    return "computer" if defaults.computers and defaults.mode == "classic" else defaults.mode


def with_usual_game(defaults: Options, preset: str) -> Options:
    """Choosing the game that it is already keeps whatever has been changed of it."""
    if preset == usual_game(defaults):
        return defaults
    if preset == "classic":
        defaults = replace(defaults, computers=0)
    resting = {name: getattr(defaults, name) for name in unavailable(defaults)}
    return replace(with_preset(defaults, preset), **resting)


def with_typed(defaults: Options, typed: Mapping[str, Any]) -> Options:
    """What a person has typed stays when the usual game changes."""
    return as_chosen(change_defaults(defaults, typed), typed) if typed else defaults
