"""The text of an endless chain's messages."""
