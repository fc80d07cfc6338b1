"""Typed words, and the commands that work in both a game and an endless chain."""
