"""The text of a game's messages."""
