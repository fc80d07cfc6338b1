"""The options of /endless, and how they meet a server's locked defaults."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from bot.channel.store.house_rules import HouseRules
from bot.errors import Refusal
from bot.platform.command_options import Callback, typed, with_options
from bot.platform.i18n import N_, _
from bot.platform.names import listing
from referee.endless.option_rules import against_lock, chain_defaults, choose
from referee.options import CHAIN_ONLY, SHARED, ChainOptions


def with_chain_options(*, language: bool = True) -> Callable[[Callback], Callback]:
    names = [name for name in (*SHARED, *CHAIN_ONLY) if language or name != "language"]
    return with_options(*names, without=["faster"])  # A chain has no clock.


def typed_over(
    rules: HouseRules,
    guild_id: int,
    chosen: dict[str, Any],
    base: ChainOptions | None = None,
) -> ChainOptions:
    """What was typed, over a running chain's options or else those of a new one."""
    defaults, is_locked = rules.defaults(guild_id), rules.is_locked(guild_id)
    if is_locked and (names := against_lock(typed(chosen), defaults)):
        raise _locked(names)
    base = base or chain_defaults(defaults, is_locked=is_locked)
    return choose(typed(chosen), base)


def within_lock(rules: HouseRules, guild_id: int, options: ChainOptions) -> ChainOptions:
    """A chain's own options, less those that have been locked otherwise since."""
    if not rules.is_locked(guild_id):
        return options
    names = against_lock(asdict(options), rules.defaults(guild_id))
    if "language" in names:
        raise _locked(["language"])
    bound = typed_over(rules, guild_id, {})
    return replace(options, **{name: getattr(bound, name) for name in names})


def _locked(names: list[str]) -> Refusal:
    options = listing(f"`{name}`" for name in names)
    text = N_("This server's settings are locked, which fixes {options} for chains too.")
    return Refusal(_(text, options=options))
