"""What an endless chain adds to the channel's engine. It does no I/O either."""
