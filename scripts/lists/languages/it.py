"""The sources of Italian."""

from collections.abc import Iterable

from scripts.lists.languages.romance import Romance
from scripts.lists.sources import lemmas


class Italian(Romance):
    code = "it"
    countries = ("IT", "SM")
    pairs = ("fra-ita", "ita-spa")
    wordnet_file = "ita/wn-data-ita.tab"
    plurals = (
        ("(?<![cg])i?o$|(?<=[cg])io$|e$", "i"),
        ("(?<=[cg])o$", "hi"),
        ("(?<=ic)o$", "i"),
        ("(?<![cg])a$|(?<=[^aeiou][cg])ia$", "e"),
        ("(?<=[cg])a$", "he"),
    )
    feminines = (("o$", "a"), ("tore$", "trice"))
    diminutives = (("(?<=...)([oa])$", r"in\1"), ("(?<=...)([oa])$", r"ett\1"))
    stems = (
        # The tables lack many forms that end in an accent, such as `arriverà` and `riuscì`.
        ("(?<=r)[àò]$", "anno"),
        ("(?<=...)ò$", "are"),
        ("(?<=...)ì$", "ire"),
        ("(?<=...l)ità$", "e"),
        ("(?<=[aei]r)(mi|ti|si|ci|vi|l[aeio]|ne|gli)$", "e"),
        ("(?<=...)mente$", ""),
        ("issim[aeio]$", "o"),
    )

    def spelled(self) -> Iterable[str]:
        parts = ("adj", "adp", "adv", "aux", "det", "noun", "num", "other", "pron", "verb")
        tables = [lemmas(self.folder, f"it_lemma_lookup_{part}") for part in parts]
        return [word for table in tables for word in table if word.islower()]


SOURCES = Italian
