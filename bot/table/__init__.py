"""One channel's sitting, as a state machine with no I/O. `states` lists what it can be in."""
