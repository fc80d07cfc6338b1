"""Finds a time zone from what someone types."""

import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

MOST_COMPLETIONS = 25


class Place(NamedTuple):
    zone: str
    label: str


def key_of(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:100].casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter in "+-")


@cache
def _zones() -> dict[str, str]:
    zones = sorted(set(files("tzdata").joinpath("zones").read_text().split()) - {"Factory"})
    cities = {key_of(zone.rpartition("/")[2]): zone for zone in zones if "GMT" not in zone}
    return cities | {key_of(zone): zone for zone in zones}


def zone_of(text: str) -> str | None:
    """The one zone that a whole text names."""
    return _zones().get(key_of(text))


def zones_matching(text: str) -> list[Place]:
    """The places that someone may be typing, best first."""
    start = key_of(text)
    found = dict.fromkeys(_zones()[key] for key in sorted(_zones()) if key.startswith(start))
    return [Place(zone, zone) for zone in found][:MOST_COMPLETIONS]
