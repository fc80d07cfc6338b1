"""Reads the file of an import. Start at `reading.py`."""
