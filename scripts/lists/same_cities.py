"""Which names on the themes of cities and places are names of one city, by GeoNames."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from anyascii import anyascii

from referee.word_lists import word_list
from scripts.lists import places, themes
from scripts.lists.languages import Sources
from scripts.lists.sources import geonames, labelled, write

# A name that several cities bear goes to the one with the most people. A city counts as this many
# times larger if that is much like its present name, and again if the language is spoken there.
PRESENT_NAME, AT_HOME = 100, 10
# Two names are much alike if they have this much in common, in Latin letters.
ALIKE = 0.8


class City(NamedTuple):
    name: str
    weight: int
    keys: frozenset[str]


def _romanised(name: str) -> str:
    return "".join(filter(str.isalpha, anyascii(name).lower()))


def _claim(city: City, key: str) -> tuple[bool, int]:
    """The very name comes before all, so Alessandria is no name of Alexandria's.

    A long name is also known by one of its words, as Frankfurt am Main and Veliky Novgorod are.
    """
    said, names = _romanised(key), {*map(_romanised, places.with_saints(city.name))}
    known_by = {*names, *map(_romanised, re.split("[ -]", city.name))}
    alike = max(SequenceMatcher(None, said, name).ratio() for name in known_by)
    return said in names, city.weight * (PRESENT_NAME if alike >= ALIKE else 1)


def groups_of(cities: Iterable[City]) -> list[set[str]]:
    """The names of each city. No name is in two groups, so two cities never become one.

    Samara was once Kuybyshev, but another town is called that now, and so has the name.
    """
    bearers = defaultdict(list)
    for city in cities:
        for key in city.keys:
            bearers[key].append(city)
    groups = defaultdict(set)
    for key, rivals in bearers.items():
        owner = max(rivals, key=lambda city: _claim(city, key)) if rivals[1:] else rivals[0]
        groups[owner].add(key)
    return [*groups.values()]


def rings(groups: Iterable[set[str]]) -> Iterator[str]:
    """The entries that `referee.words.cities` reads."""
    for names in map(sorted, groups):
        if names[1:]:
            following = [*names[1:], names[0]]
            yield from (f"{a}=0{b}" for a, b in zip(names, following, strict=True))


def cities_of(sources: Sources) -> Iterator[City]:
    on_theme = word_list(f"{sources.code}-cities")
    for row in geonames(sources.folder, "cities15000"):
        names = [name for name in row["alternatenames"] if not (name.isupper() or name.islower())]
        names += places.with_saints(row["name"])
        written = (each for name in names for each in sources.city_spellings(name))
        keys = frozenset(key for key in themes.name_keys(sources, written) if key in on_theme)
        weight = row["population"] * (AT_HOME if row["countrycode"] in sources.countries else 1)
        yield City(row["name"], weight, keys)


def build(sources: Sources) -> None:
    """Among places, a name such as Mexico or Oklahoma is the land's, and not its city's."""
    code, groups = sources.code, groups_of(cities_of(sources))
    own = labelled(code, "places")
    lands = themes.name_keys(sources, [*places.countries(sources), *own.said, *own.added])
    lands -= themes.name_keys(sources, labelled(code, "cities").said)
    write(f"{code}-same-cities", rings(groups))
    write(f"{code}-same-places", rings(group - lands for group in groups))
