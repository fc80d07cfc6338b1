"""What other programs use to play a whole game. The bot plays the same rules directly."""
