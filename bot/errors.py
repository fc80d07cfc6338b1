"""Errors whose message is written for a person."""


class SetupError(Exception):
    """Something that the host has to fix. It is printed with no traceback."""

    status = 2


class Refusal(Exception):
    """A command or button press that cannot be honoured. It is answered privately."""
