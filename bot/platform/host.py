"""What users are told of whoever runs the bot."""

from typing import NamedTuple


class HostInfo(NamedTuple):
    """What users are told of this bot's host."""

    privacy_url: str = ""
    contact: str = ""
    backups: int = 0
    """For how many days a copy of the database is kept, or 0 if there are no daily backups."""


NO_HOST_INFO = HostInfo()
