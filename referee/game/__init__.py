"""A game: seats, sides, turns, modes and computers. Start at `game.py`."""
