"""The sources of Portuguese, both Brazilian and European."""

from collections.abc import Iterable

from scripts.lists.languages.romance import Romance
from scripts.lists.sources import debian


class Portuguese(Romance):
    code = "pt"
    countries = ("BR", "PT", "AO", "MZ")
    pairs = ("fra-por", "por-fra", "por-spa")
    wordnet_file = "por/wn-data-por.tab"
    plurals = (
        ("(?<=[aeiouáéêíóôúãbdgknpty])$", "s"),
        ("ão$", "ões"),
        ("(?<=^[cp])ão$", "ães"),
        ("(?<=[rz])$", "es"),
        ("ês$", "eses"),
        ("(?<=[aeou])l$", "is"),
        ("il$", "is"),
        ("m$", "ns"),
    )
    feminines = (("(?<!ã)o$", "a"), ("(?<=or|ês)$", "a"))
    diminutives = (
        ("(?<=..[^cgçã])([oa])$", r"inh\1"),
        ("c([oa])$", r"quinh\1"),
        ("g([oa])$", r"guinh\1"),
        ("ç([oa])$", r"cinh\1"),
        ("(?<=.[eéilruú]|ão)$", "zinho"),
    )
    stems = (
        # The list is European, so it lacks the forms of Brazilian verbs such as `planejar`.
        ("(?<=....)(ad[ao]s?|ando|ou|aram|avam?|amos|ação|amento)$", "ar"),
        ("(?<=...)mente$", ""),
        ("íssim[ao]s?$", "o"),
    )

    def spelled(self) -> Iterable[str]:
        words = debian("dict/portuguese").read_text("utf-8").split()
        return [word for word in words if word.islower()]


SOURCES = Portuguese
