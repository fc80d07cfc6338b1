"""The parts of `scripts.build_lists`."""
