"""Each language's dictionary, and how frequent its words are."""

from referee.word_lists import word_list
from scripts.lists import places, themes
from scripts.lists.languages import Sources
from scripts.lists.sources import labelled, write

# The least share of running text of a word in each tier: 10, 2 and 0.3 in a million.
TIERS = (1e-5, 2e-6, 3e-7)


def build(sources: Sources) -> None:
    code, own = sources.code, labelled(sources.code, "words")
    names = [*places.countries(sources), *places.well_known_cities(sources)]
    for theme in themes.KINDS:
        names += labelled(code, theme).said + labelled(code, theme).added
    strays = themes.name_keys(sources, labelled(code, "cities").removed)
    keys = sources.keys(sources.words()) | sources.keys(themes.name_keys(sources, names) - strays)
    keys -= sources.keys(own.removed)
    write(code, keys | sources.keys(own.said + labelled(code, "everyday").said))


def build_frequent(sources: Sources) -> None:
    """The counts miss some everyday words, such as compounds, so those are in a tier at least."""
    left = set(word_list(sources.code).starting(""))
    everyday = sources.keys(labelled(sources.code, "everyday").said)
    for number, least in enumerate(TIERS):
        keys = {key for key in left if sources.frequency[key] >= least}
        keys |= everyday & left if least == TIERS[-1] else set()
        write(f"{sources.code}-frequent-{number}", keys)
        left -= keys
