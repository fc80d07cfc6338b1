"""Erasing people, servers and old data."""

from bot.features.privacy.erasure import KEPT_DAYS, Erasure
from bot.features.privacy.forgetting import actor_now, forget
from bot.features.privacy.wording import host_links, privacy_summary

__all__ = ["KEPT_DAYS", "Erasure", "actor_now", "forget", "host_links", "privacy_summary"]
