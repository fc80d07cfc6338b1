"""An endless chain: runs, saves and karma. Start at `endless.py`."""
