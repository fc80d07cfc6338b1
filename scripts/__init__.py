"""Builds the data in referee/data. See docs/words.md."""
