"""Endless chains: saves, karma, roles, restores, imports and exports."""
