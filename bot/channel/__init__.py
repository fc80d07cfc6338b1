"""Runs one channel's game or chain, and never asks which of the two it has."""
