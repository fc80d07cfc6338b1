"""Removing, banning and resetting members."""
