"""Games: the lobby, the turns, votes, endings and recaps."""
