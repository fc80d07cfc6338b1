"""Rebuilds the list of places and their time zones, which bot/features/home/zones.py reads.

`make lists ONLY=zones` runs this alone. It ends by saying how many of a sample of cities get the
right time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import regex
from babel import Locale
from babel.core import get_global

from bot.features.home.zones import LIST, OTHER_NAMES, OWN_NAMES, key_of, places_meant
from referee.languages import LANGUAGES
from scripts.lists.places import with_saints
from scripts.lists.sources import FOLDER, geonames, write

SAMPLE = Path(__file__).with_name("samples") / "cities.txt"
# A city is listed from the first size. Its other names are listed from the second if they are in
# its country's script, and from the last if they are in that of any language that the bot plays.
TOWN, CITY, METROPOLIS = 50_000, 150_000, 1_500_000
PLAYED_SCRIPTS = r"[\p{Latn}\p{Cyrl}\p{Hani}\p{Kana}\p{Hang}]"
MIXED_SCRIPTS = {"Hans": "Hani", "Hant": "Hani", "Jpan": "Hani Hira", "Kore": "Hang"}
# A country or a state names one zone if this share of its townspeople keep that zone's time.
NEARLY_ALL = 0.9
# A state is ranked as a city of this size, so Washington is the capital and Virginia is the state.
STATE = 500_000
NICKNAMES = {
    "AE": ["UAE"],
    "CZ": ["Czech Republic"],
    "GB": ["UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"],
    "KR": ["Korea", "한국"],
    "NL": ["Holland"],
    "US": ["US", "USA", "America", "United States of America", "США"],
}
# People say PST all year round, and mean the time that their clocks show.
TIMES = {
    "America/New_York": "Eastern Time, Eastern, ET, EST, EDT",
    "America/Chicago": "Central Time, Central, CT, CST, CDT",
    "America/Denver": "Mountain Time, Mountain, MT, MST, MDT",
    "America/Los_Angeles": "Pacific Time, Pacific, PT, PST, PDT",
    "America/Anchorage": "Alaska Time, AKST, AKDT",
    "America/Halifax": "Atlantic Time, AST, ADT",
    "America/Sao_Paulo": "Brasília Time, BRT",
    "Europe/London": "British Time, BST",
    "Europe/Lisbon": "Western European Time, WET, WEST",
    "Europe/Berlin": "Central European Time, CET, CEST, MEZ, MESZ",
    "Europe/Athens": "Eastern European Time, EET, EEST",
    "Europe/Moscow": "Moscow Time, MSK, МСК",
    "Asia/Kolkata": "India Time, IST",
    "Asia/Jakarta": "Western Indonesia Time, WIB",
    "Asia/Makassar": "Central Indonesia Time, WITA",
    "Asia/Jayapura": "Eastern Indonesia Time, WIT",
    "Asia/Singapore": "Singapore Time, SGT",
    "Asia/Seoul": "Korea Time, KST",
    "Asia/Tokyo": "Japan Time, JST",
    "Australia/Perth": "Australian Western Time, AWST",
    "Australia/Adelaide": "Australian Central Time, ACST, ACDT",
    "Australia/Sydney": "Australian Eastern Time, AEST, AEDT",
    "Pacific/Auckland": "New Zealand Time, NZST, NZDT",
}
# This is more people than any place has, which puts those times first.
EVERYONE = 10**10

City = dict[str, Any]
"""A row of GeoNames."""


class Row(NamedTuple):
    people: int
    address: str
    """Its name, and then any state and country, with commas between them."""
    zone: str
    keys: set[str]
    other_keys: set[str]


def keys_of(names: Iterable[str]) -> set[str]:
    """Saint may be written short, and the word for a city may be left off."""
    keys = set()
    for name in names:
        short = re.sub(r"(?<=..)[市시]$", "", name)
        keys |= set(map(key_of, (short, *with_saints(name))))
    return keys - {""}


def clock_of(zone: str) -> tuple[object, ...]:
    """Two zones keep the same time if they agree in January and in July."""
    moments = (datetime(2026, month, 15, tzinfo=UTC) for month in (1, 7))
    return tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in moments)


@cache
def script_of(country: str) -> str:
    """The pattern of a letter of the country's main language."""
    script = get_global("likely_subtags").get(f"und_{country}", "en_Latn").split("_")[1]
    return "|".join(rf"\p{{{each}}}" for each in MIXED_SCRIPTS.get(script, script).split())


def other_names(city: City) -> Iterator[str]:
    initials = "".join(word[0] for word in city["name"].split())
    for name in city["alternatenames"]:
        if key_of(name).isascii() and name != initials and (name.isupper() or name.islower()):
            continue  # It is an airport's code, or was romanised by a program.
        if city["name"].startswith(f"{name} "):
            yield name  # Such as Freiburg, for Freiburg im Breisgau.
        for script, least in (script_of(city["countrycode"]), CITY), (PLAYED_SCRIPTS, METROPOLIS):
            if city["population"] >= least and regex.match(script, name):
                yield name


class Atlas:
    def __init__(self, folder: Path) -> None:
        self.countries = {row["iso"]: row for row in geonames(folder, "countries")}
        self.states = {row["code"]: row["name"] for row in geonames(folder, "us_states")}
        self.zones = defaultdict(list)
        for line in files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines():
            if not line.startswith("#"):
                country, _, zone, *_ = line.split("\t")
                self.zones[country].append(zone)
        self.cities = sorted(geonames(folder, "cities15000"), key=lambda city: -city["population"])

    def country(self, code: str) -> str:
        name: str = self.countries[code]["name"]
        return name.removeprefix("The ").replace(",", "").strip()

    def names_of(self, code: str) -> list[str]:
        abroad = (Locale(language).territories.get(code, "") for language in LANGUAGES)
        return [name for each in abroad for name in re.split("[()（）]", each)]

    def zone(self, city: City) -> str:
        """GeoNames puts Hanoi in Asia/Bangkok, where people would look for their own country's."""
        own = self.zones[city["countrycode"]]
        return own[0] if len(own) == 1 else city["timezone"]

    def state(self, city: City) -> str:
        return self.states[city["admin1code"]] if city["countrycode"] == "US" else ""

    def address(self, city: City) -> str:
        parts = city["name"].replace(",", ""), self.state(city), self.country(city["countrycode"])
        return ", ".join(filter(None, parts))

    def city_rows(self) -> Iterator[Row]:
        for city in self.cities:
            is_capital = city["name"] == self.countries[city["countrycode"]]["capital"]
            if city["population"] >= TOWN or is_capital:
                keys = keys_of([city["name"]]), keys_of(other_names(city))
                yield Row(city["population"], self.address(city), self.zone(city), *keys)

    def area_rows(self, area: Row, cities: list[City]) -> Iterator[Row]:
        """An area that has several times is not named by any, and offers a city for each."""
        by_clock = defaultdict(list)
        for city in cities:
            by_clock[clock_of(self.zone(city))].append(city)
        people = sum(city["population"] for city in cities)
        for group in by_clock.values():
            if sum(city["population"] for city in group) >= NEARLY_ALL * people:
                yield area._replace(zone=self.zone(group[0]))
                return
        # No text has this key, so it is found only as a completion.
        keys = {f"{key}*" for key in area.keys | area.other_keys}
        for city, *_ in by_clock.values():
            yield Row(city["population"], self.address(city), self.zone(city), set(), keys)

    def rows(self) -> Iterator[Row]:
        for rank, (zone, names) in enumerate(TIMES.items()):
            name, *short = names.split(", ")
            long = (name.replace("Time", f"{kind} Time") for kind in ("Standard", "Daylight"))
            yield Row(EVERYONE - rank, name, zone, keys_of([name, *short, *long]), set())
        yield from self.city_rows()
        for code, country in self.countries.items():
            name = self.country(code)
            keys = keys_of([name, *NICKNAMES.get(code, [])]), keys_of(self.names_of(code))
            cities = [city for city in self.cities if city["countrycode"] == code]
            yield from self.area_rows(Row(country["population"], name, "", *keys), cities)
        for name in self.states.values():
            row = Row(STATE, f"{name}, {self.country('US')}", "", keys_of([name]), set())
            yield from self.area_rows(row, [c for c in self.cities if self.state(c) == name])

    def area_entries(self) -> Iterator[str]:
        for code in self.countries:
            names = [code, self.country(code), *self.names_of(code), *NICKNAMES.get(code, [])]
            yield from (f"@{key}={self.country(code)}" for key in keys_of(names))
        for code, name in self.states.items():
            yield from (f"@{key}={name}" for key in keys_of([code, name]))


def size_of(people: int) -> int:
    """0 is for ten million people or more, 1 for a million, 2 for 100,000 and 3 for fewer."""
    return sum(people < least for least in (10**7, 10**6, 10**5))


def entries(atlas: Atlas) -> Iterator[str]:
    numbers: dict[str, int] = {}
    for row in sorted(atlas.rows(), key=lambda row: (-row.people, row.address, row.zone)):
        number = numbers.setdefault(f"{row.address}={row.zone}", len(numbers))
        for tiers, keys in (OWN_NAMES, row.keys), (OTHER_NAMES, row.other_keys - row.keys):
            yield from (f"{tiers[size_of(row.people)]}{key}={number}" for key in keys)
    yield from (f"#{number}={place}" for place, number in numbers.items())
    yield from atlas.area_entries()


def measure() -> str:
    counts: Counter[str] = Counter()
    for line in re.sub("#.*", "", SAMPLE.read_text("utf-8")).strip().splitlines():
        zone, _, names = line.partition(": ")
        for places in map(places_meant, names.split(", ")):
            if len(places) != 1:
                counts["a question" if places else "no zone"] += 1
            elif clock_of(places[0].zone) == clock_of(zone):
                counts["the right time"] += 1
            else:
                counts["another time"] += 1
    return "Of the sample, " + ", ".join(f"{n} get {what}" for what, n in counts.most_common())


def build() -> None:
    write(LIST, entries(Atlas(FOLDER)), tries=5)
    print(measure())
