"""Erasing people, servers and old data."""
