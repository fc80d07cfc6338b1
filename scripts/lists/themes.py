"""The words that count under each theme, and those of them that computers say."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from scripts.lists import places, wordnet
from scripts.lists.keys import name_key as key_of_name
from scripts.lists.languages import Sources
from scripts.lists.sources import labelled, write

# WordNet's senses of each theme, with all that lies under them, less those that start with -.
KINDS = {
    "animals": "animal.1 -hominid.1 -embryo.2",
    "food": "food.2 foodstuff.2 nutriment.1 beverage.1 edible_fruit.1 edible_nut.1 -vitamin.1",
    "cities": "city.1 town.1",
    "places": "region.3 body_of_water.1 land.4 geological_formation.1",
}
# These themes hold only names, such as Paris, and never a kind of thing, such as a capital.
NAMES_ONLY = ("cities", "places")
# A word is on a theme if the theme holds this much of the weight of its senses.
SHARE = 0.2


@cache
def kinds(theme: str) -> set[str]:
    """The offsets of a theme's synsets."""
    roots = KINDS[theme].split()
    left_out = wordnet.kinds_of(*(root[1:] for root in roots if root[0] == "-"))
    found = wordnet.kinds_of(*(root for root in roots if root[0] != "-")) - left_out
    return {offset for offset in found if wordnet.is_instance(offset) == (theme in NAMES_ONLY)}


def name_key(sources: Sources, name: str) -> str:
    return key_of_name(sources.language, name)


def name_keys(sources: Sources, names: Iterable[str]) -> set[str]:
    return {name_key(sources, name) for name in names} - {""}


def by_sense(sources: Sources) -> dict[str, set[str]]:
    """Each theme's words, of those that the sources tie to WordNet."""
    themes = {theme: defaultdict[str, float](float) for theme in KINDS}
    total: dict[str, float] = defaultdict(float)
    for word, weight, thing in sources.senses():
        total[word] += weight
        for theme, weights in themes.items():
            if thing in kinds(theme):
                weights[word] += weight
    return {
        theme: {word for word, weight in weights.items() if weight >= SHARE * total[word]}
        for theme, weights in themes.items()
    }


def themes_of(sources: Sources) -> dict[str, set[str]]:
    """The keys that count under each theme."""
    found = by_sense(sources)
    for theme in ("animals", "food"):
        words = labelled(sources.code, theme)
        found[theme] = (found[theme] - {*words.removed}) | {*words.said, *words.added}
        found[theme] |= {form for word in found[theme] for form in sources.inflections(word)}
    keys = {theme: name_keys(sources, names) for theme, names in found.items()}
    # A town that is spelled like an ordinary word, such as Man or Police, would be a stranger.
    ordinary = {key for key in sources.keys(sources.ordinary_words()) if sources.frequency[key]}
    keys["cities"] |= name_keys(sources, places.cities(sources)) - ordinary
    keys["places"] |= name_keys(sources, places.countries(sources))
    keys |= {theme: name_keys(sources, names) for theme, names in sources.own_themes().items()}
    for theme in ("cities", *sorted(keys.keys() - {"cities"})):
        words = labelled(sources.code, theme)
        keys[theme] |= keys["cities"] if theme == "places" else set()
        keys[theme] -= name_keys(sources, words.removed)
        keys[theme] |= name_keys(sources, words.said + words.added)
    return keys


def said(code: str, theme: str) -> list[str]:
    """The names that computers say under a theme, all of which are labelled."""
    return labelled(code, theme).said + (said(code, "cities") if theme == "places" else [])


def build(sources: Sources, themes: dict[str, set[str]]) -> dict[str, str]:
    """Write the lists, and give the spelling of each key that computers say, as `places/turkey`."""
    spellings: dict[str, str] = {}
    for theme, keys in themes.items():
        own = {name_key(sources, name): name for name in said(sources.code, theme)}
        own = {key: name for key, name in own.items() if key and not sources.language.loses(key)}
        write(f"{sources.code}-{theme}", keys)
        write(f"{sources.code}-everyday-{theme}", own)
        spellings |= {f"{theme}/{key}": name for key, name in own.items() if name != key}
    return spellings
