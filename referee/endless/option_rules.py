"""How an endless chain's options meet what was typed, and a server's defaults."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.clashes import check_language, without_unavailable
from referee.options import SHARED, ChainOptions, Options


def choose(typed: Mapping[str, Any], base: ChainOptions) -> ChainOptions:
    """Lay what was typed over other options. One that the language lacks gives way."""
    options = without_unavailable(replace(base, **typed), typed)
    check_language(options)
    return options


def chain_defaults(defaults: Options, *, is_locked: bool) -> ChainOptions:
    """A new chain's options. It takes a server's language, and more if the defaults bind."""
    options = ChainOptions(language=defaults.language)
    twist = "none" if defaults.twist == "faster" else defaults.twist  # A chain has no clock.
    bound = replace(options, twist=twist, theme=defaults.theme, chat=defaults.chat)
    return bound if is_locked else options


def against_lock(typed: Mapping[str, Any], defaults: Options) -> list[str]:
    """The options typed for a chain that locked defaults forbid. The dictionary may stay on."""
    bound = choose({}, chain_defaults(defaults, is_locked=True))
    allowed = (bound, without_unavailable(defaults, {}))
    return [
        name
        for name in SHARED
        if name in typed and all(typed[name] != getattr(each, name) for each in allowed)
    ]
