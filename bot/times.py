"""Lengths of time in seconds, and the time in a Discord id."""

MINUTE, HOUR, DAY = 60, 3600, 86400


def time_of(discord_id: int) -> float:
    """When Discord made an id, in Unix seconds."""
    return (discord_id >> 22) / 1000 + 1_420_070_400


def countdown(moment: float) -> str:
    """Discord shows this as the time until then, such as `in 20 seconds`."""
    return f"<t:{round(moment)}:R>"


def date_and_countdown(moment: float) -> str:
    """Discord shows this in each reader's own time zone, followed by the time until then."""
    return f"<t:{round(moment)}:f> ({countdown(moment)})"
