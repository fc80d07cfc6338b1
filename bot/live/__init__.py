"""All that waits: on Discord, on the disk and on the clock."""
