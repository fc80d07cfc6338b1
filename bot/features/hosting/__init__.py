"""Outages, servers that come and go, the bot's identity, and the start after a restore."""
