"""The commands, buttons and jobs of games."""
