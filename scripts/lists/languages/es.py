"""The sources of Spanish."""

import json
from collections.abc import Iterable

from scripts.lists.languages.romance import Romance
from scripts.lists.sources import packed


class Spanish(Romance):
    code = "es"
    countries = (
        "ES", "MX", "AR", "CO", "CL", "PE", "VE", "EC", "GT", "CU",
        "BO", "DO", "HN", "PY", "SV", "NI", "CR", "PA", "UY", "PR",
    )  # fmt: skip
    pairs = ("deu-spa", "fra-spa", "ita-spa", "por-spa")
    wordnet_file = "mcr/wn-data-spa.tab"
    plurals = (
        ("(?<=[aeiouáéíóúbcfgkmpt])$", "s"),
        ("(?<=[djlnryíú])$", "es"),
        ("[áéíóú]s$", r"\g<0>es"),
        ("z$", "ces"),
    )
    feminines = (("o$", "a"), ("(?<=or|ón|és)$", "a"))
    diminutives = (
        ("(?<=..[^cgz])([oa])$", r"it\1"),
        ("c([oa])$", r"quit\1"),
        ("g([oa])$", r"guit\1"),
        ("z([oa])$", r"cit\1"),
        ("(?<=..[enr])$", "cito"),
    )
    stems = (
        # Pronouns are joined to some forms of a verb, as in `hacerlo`, `dándole` and `déjame`.
        ("(?<=[aeiáéí]r)(me|te|se|nos|l[aeo]s?|(me|te|se|nos)l[ao]s?)$", ""),
        ("(?<=[áé]ndo)(me|te|se|nos|l[aeo]s?)$", ""),
        ("([áéíóú][^aeiou]+[aei]n?)(me|te|se|nos|l[aeo]s?)$", r"\1"),
        ("(?<=...)mente$", ""),
        ("ísim[ao]s?$", "o"),
    )

    def spelled(self) -> Iterable[str]:
        archive = "an-array-of-spanish-words-*.tgz"
        return list(json.loads(packed(self.folder, archive, "package/index.json")))


SOURCES = Spanish
