"""One channel's game or chain, as a state machine with no Discord, clock or disk in it.

Start at `table.py`, which is its public face, and at `states.py`.
"""
