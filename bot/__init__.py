"""The Discord bot, its storage and its command line. No name in here is public."""

__version__ = "1.3.0"
