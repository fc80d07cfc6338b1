"""Endless chains: saves, karma, roles, restores, imports and exports."""

from bot.features.endless.driver import ChainDriver
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.role_sync import RoleSync
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.karma import Tally
from bot.features.endless.wording.answers import FLAWS, write_csv
from bot.features.endless.wording.rewards import KARMA_EXPLAINED, karma_sum
from bot.features.endless.wording.table import CHAIN_GUIDE

__all__ = [
    "CHAIN_GUIDE",
    "FLAWS",
    "KARMA_EXPLAINED",
    "ChainDriver",
    "ChainRecord",
    "ChainStore",
    "RoleSync",
    "Tally",
    "karma_sum",
    "write_csv",
]
