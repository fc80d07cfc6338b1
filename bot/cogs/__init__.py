"""Thin cogs: each turns a kind of Discord event into an action on a table."""
