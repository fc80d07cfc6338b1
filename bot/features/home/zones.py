"""Finds a time zone from what someone types: its name, a place, or an offset from UTC.

scripts/build_zones.py writes the list of places, which has three kinds of entry:

    #512=Munich, Germany=Europe/Berlin    A place and its zone. The largest has the lowest number.
    bmunchen=512                          A name of a place, after its tier.
    @deutschland=Germany                  A name or a code of a country or a state.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from referee.languages.english import fold
from referee.word_lists import word_list

LIST = "time-zones"
# Each entry begins with a letter for its place's size: A for ten million people, B for a million,
# and so on. The letter is small for a foreign or an old name, which counts for less. A search goes
# through the letters in the order of _BEST_FIRST, and so can stop early.
OWN_NAMES, OTHER_NAMES, _BEST_FIRST = "ABCD", "abcd", "ABaCbDcd"
# Discord's limits on completions.
MOST_COMPLETIONS, LONGEST = 25, 100
# A place of a third the size has about three times the rank, and is seldom the one that is meant.
_RIVAL_RANK = 3
# No place's state and country have more words between them.
_MOST_WORDS = 10
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?:[:.]?([0-9]{2}))?")
# Only whole hours have zones of their own. These keep the other offsets, all year if any does.
_ODD_OFFSETS = {
    "-9:30": "Pacific/Marquesas",
    "-3:30": "America/St_Johns",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
    "+10:30": "Australia/Lord_Howe",
    "+12:45": "Pacific/Chatham",
}


class Place(NamedTuple):
    zone: str
    address: str = ""
    """Such as `Portland, Oregon, United States`. A zone that is offered as itself has none."""
    rank: int = 0
    """Its number in the list, where the largest place has the lowest."""

    @property
    def label(self) -> str:
        return f"{self.address} ({self.zone})" if self.address else zone_label(self.zone)


def places_meant(text: str) -> list[Place]:
    """The place that a whole text names, with any namesake of a like size in another zone."""
    named = _named(text)
    exact = [place for place in named if key_of(place.address) == key_of(text)]
    if not (places := exact or named):
        return []
    likeliest, *others = places
    name = key_of(text.partition(",")[0])
    by_zone = {likeliest.zone: likeliest}
    for place in others:
        # Among a city's other names are old and odd ones, as Tijuana was once Zaragoza.
        if key_of(place.address).startswith(name) and place.rank < _RIVAL_RANK * likeliest.rank:
            by_zone.setdefault(place.zone, place)
    return list(by_zone.values())


def zones_matching(text: str) -> list[Place]:
    """The places that someone may be typing, best first."""
    found: dict[Place, None] = {}
    for place in chain(_named(text), _completions(text)):
        found[place] = None
        if len(found) == MOST_COMPLETIONS:
            break
    return list(found)


def zone_label(zone: str) -> str:
    """A zone's name as people would read it: `Etc/GMT-2` is two hours ahead, so it is `UTC+2`."""
    hours = re.fullmatch(r"Etc/GMT([+-][1-9][0-9]?)", zone)
    return f"UTC{-int(hours[1]):+}" if hours else zone


def key_of(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _tidy(text: str) -> str:
    """Unlike a key, this keeps signs and slashes."""
    return re.sub(r"[\s_]", "", fold(text)).replace("−", "-").replace("–", "-")


@cache
def _zones() -> dict[str, str]:
    """The names of the IANA database. `Factory` is among them, and stands for no zone."""
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {_tidy(name): name for name in sorted(names) if name != "Factory"}


@cache
def _zones_by_city() -> dict[str, str]:
    """Some zones are named after an island or a village, which the list of places lacks."""
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8")
    zones = re.findall(r"^\w\w\t\S+\t(\S+)", table, re.MULTILINE)
    return {key_of(zone.rpartition("/")[2]): zone for zone in zones}


def _named(text: str) -> list[Place]:
    """The places of which this text is the whole name."""
    if len(text) > LONGEST:
        return []
    tidy = _tidy(text)
    if (label := re.fullmatch(r".+\((.+)\)", tidy)) and label[1] in _zones():
        return [Place(_zones()[label[1]])]
    if offset := _OFFSET.fullmatch(tidy):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    if "/" in tidy and tidy in _zones():
        return [Place(_zones()[tidy])]
    if "/" in tidy:
        # People make up names such as Europe/Munich.
        continent, _, city = tidy.partition("/")
        places = _called(key_of(city)) if "/" not in city else []
        return [place for place in places if place.zone.lower().startswith(f"{continent}/")]
    # A place comes before a zone's old name, since the zone EST has no daylight saving.
    zone = _zones_by_city().get(key_of(text)) or _zones().get(tidy)
    places = _at_address(re.findall(r"[^\s,]+", fold(text)))
    return places or ([Place(zone)] if zone else _around(text))


def _at_offset(sign: str, hours: int, minutes: int) -> list[Place]:
    if minutes:
        zone = _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
        return [Place(zone, f"UTC{sign}{hours}:{minutes}")] if zone else []
    # The IANA database counts these hours westwards.
    zone = _zones().get(f"etc/gmt{-int(f'{sign}{hours}'):+}") if hours else "UTC"
    return [Place(zone)] if zone else []


def _at_address(words: list[str]) -> list[Place]:
    """The places that have this name, which their state and their country may follow."""
    if (places := _called(key_of("".join(words)))) or len(words) > _MOST_WORDS:
        return places
    for cut in range(1, len(words)):
        if areas := _areas("".join(words[cut:])):
            places += (p for p in _at_address(words[:cut]) if areas & set(p.address.split(", ")))
    return places


def _around(text: str) -> list[Place]:
    """A town that is too small for the list keeps the time of the state or the country after it."""
    for part in fold(text).split(",")[1:]:
        areas = _areas(part)
        places = [p for p in _called(key_of(part)) if p.address.partition(",")[0] in areas]
        if len({place.zone for place in places}) == 1:
            return places
    return []


def _completions(text: str) -> Iterator[Place]:
    if len(text) > LONGEST:
        return
    tidy, start = _tidy(text), key_of(text.partition(",")[0])
    if "/" not in tidy and (start or not tidy):
        yield from _starting(start, OWN_NAMES + OTHER_NAMES)
        yield from (Place(zone) for key, zone in _zones_by_city().items() if key.startswith(start))
    zones = (zone for key, zone in _zones().items() if key.startswith(tidy))
    yield from (Place(zone) for zone in zones if "/" in zone or zone == "UTC")


def _called(key: str) -> list[Place]:
    return list(_starting(f"{key}=", _BEST_FIRST))


def _starting(start: str, tiers: str) -> Iterator[Place]:
    for tier in tiers:
        names = word_list(LIST).starting(f"{tier}{start}")
        for number in sorted({int(name.rpartition("=")[2]) for name in names}):
            _, address, zone = next(word_list(LIST).starting(f"#{number}=")).split("=")
            yield Place(zone, address, number)


def _areas(name: str) -> set[str]:
    return {entry.partition("=")[2] for entry in word_list(LIST).starting(f"@{key_of(name)}=")}
