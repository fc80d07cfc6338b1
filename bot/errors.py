"""Errors whose message is written for a person."""


class Refusal(Exception):
    """A command or a press that cannot be honoured. Its sentence is the private answer."""


class SetupError(Exception):
    """Something that the host has to fix. It is printed with no traceback."""

    status = 2


class PassingError(SetupError):
    """Trying again later may be all that it takes."""

    status = 1
