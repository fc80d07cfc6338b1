"""One channel's game, as a state machine with no Discord, clock or sentence in it.

Start at `table.py`, which is its public face, and at `states.py`.
"""
