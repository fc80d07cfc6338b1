"""Calls: /pingme, and the message that tells its subscribers of a new lobby."""

from bot.features.calls.calling import call_subscribers
from bot.features.calls.store import Subscribers
from bot.features.calls.wording import pingme_button

__all__ = ["Subscribers", "call_subscribers", "pingme_button"]
