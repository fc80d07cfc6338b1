"""What a game adds to the channel's engine. It does no I/O either."""
