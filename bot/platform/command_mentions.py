"""Turns the name of a command into a mention that can be clicked."""

import re

ids: dict[str, int] = {}
"""The id of each command, by its full name. Until Discord has told them, names stay as code."""

_NAMED = re.compile(r"`/([a-z]+)( [a-z]+(?=[ `]))?([^`]*)`")


def with_mentions(text: str) -> str:
    """A mention holds only the name, so the options in `/stopgame vote:True` follow it as code."""
    return _NAMED.sub(_mention, text) if "`/" in text else text


def _mention(found: re.Match[str]) -> str:
    name, second, rest = found.groups("")
    name, rest = (name + second, rest) if name + second in ids else (name, second + rest)
    if name not in ids:
        return found[0]
    return f"</{name}:{ids[name]}>" + (f" `{rest.strip()}`" if rest else "")
