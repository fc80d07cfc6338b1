"""What counts as a move, a mistake, a doubt or chat. Start at `rulings.py`."""
