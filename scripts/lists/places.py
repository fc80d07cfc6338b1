"""The names of countries and cities in each language, from GeoNames and CLDR."""

import re
from collections.abc import Iterator

from babel import Locale

from referee.languages.english import fold
from referee.words.remarks import is_close
from scripts.lists.languages import Sources
from scripts.lists.sources import geonames

# A city that is this large counts in any language. At home, all of 15,000 people or more do.
ANY_CITY, LARGE_CITY = 50_000, 300_000
# A name with at least this share of a language's running text is in use there.
IN_USE = 1e-7
# These regions of CLDR are no places, such as the world and the United Nations.
NOT_PLACES = {"001", "EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}


def with_saints(name: str) -> set[str]:
    """A name and, if it begins with Saint, the ways to write that short and in full."""
    return {name, *(re.sub(r"^(St\.?|Saint)\b", saint, name) for saint in ("St", "Saint"))}


def countries(sources: Sources) -> Iterator[str]:
    """Countries and continents. CLDR puts another name in brackets, as in `Myanmar (Burma)`."""
    for region, name in Locale(sources.code).territories.items():
        if region not in NOT_PLACES:
            yield from filter(None, map(str.strip, re.split("[()（）]", name)))
    if sources.code == "en":
        for table in ("countries", "continents", "us_states"):
            yield from (row["name"].removeprefix("The ") for row in geonames(sources.folder, table))


def cities(sources: Sources, abroad: int = ANY_CITY, at_home: int = 0) -> Iterator[str]:
    """The cities with at least so many people, and the capitals.

    GeoNames does not say which language another name is in. One in Latin letters is taken only
    if it resembles the city's own and is in use in this language, as `Londres` is in Spanish. One
    in another script is taken if that is the language's script.
    """
    is_latin = sources.language.is_name("san jose") or sources.language.is_name("roma")
    capitals = {(row["iso"], row["capital"]) for row in geonames(sources.folder, "countries")}
    for row in geonames(sources.folder, "cities15000"):
        is_home = row["countrycode"] in sources.countries
        is_capital = (row["countrycode"], row["name"]) in capitals
        if row["population"] < (at_home if is_home else abroad) and not is_capital:
            continue
        yield row["name"]
        is_famous = is_home or is_capital or row["population"] >= LARGE_CITY
        for name in row["alternatenames"]:
            if name.isupper() or name.islower():
                continue  # It is an airport's code, or was romanised by a program.
            if not is_latin:
                yield from () if name.isascii() else (name, re.sub("(?<=..)[市시]$", "", name))
            elif (
                is_famous
                and sources.frequency[sources.key(name)] >= IN_USE
                and len(name) > 3
                and is_close(fold(name), fold(row["name"]))
            ):
                yield name


def well_known_cities(sources: Sources) -> list[str]:
    """The large cities whose names are in use in the language."""
    names = cities(sources, LARGE_CITY, ANY_CITY * 2)
    return [name for name in names if sources.frequency[sources.key(name)] >= IN_USE]
