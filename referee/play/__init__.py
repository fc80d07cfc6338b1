"""What a game and an endless chain share. Start at `base.py`."""
