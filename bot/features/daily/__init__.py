"""The daily puzzle, and its streaks."""
