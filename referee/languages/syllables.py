"""The last syllable of a word, in the languages that can link by it.

These spellings divide by a few rules: a syllable is an onset, a nucleus, and the consonants left.
"""

import re
from functools import partial

from referee.languages.language import Link, Starts
from referee.word_lists import looked_up


def _pattern(vowels: str, clusters: str, nucleus: str) -> re.Pattern[str]:
    """`clusters` are the runs of consonants that can begin a syllable."""
    return re.compile(f"(?:{clusters}|[^{vowels}])?(?:{nucleus}|[{vowels}])[^{vowels}]*$")


_LAST = {
    "es": _pattern(
        "aeiouáéíóúü",
        "ch|ll|rr|[bcfgkp][lr]|[dt]r",
        "[iuü]{0,2}[aeoáéó][iu]?|[uü][ií]|i[uú]",
    ),
    # With no accent before them, the i and u of `dia` and `rua` are stressed, and stand alone.
    "pt": _pattern(
        "aeiouáéíóúâêôãõü",
        "[cln]h|[bcfgpv][lr]|[dt]r|[gq]u(?=[aeioãáéêí])",
        "[aãõ]e|[aã]o|[aeoáéó][iu](?=s?$)|(?:ui|iu)(?=s?$)",
    ),
    # The i is stressed in `pizzeria` and `biologia`, and in a word with no other vowels, as `zio`.
    "it": _pattern(
        "aeiouàèéìòù",
        "(?:(?<!s)s(?!s))?(?:[cg]h|g[ln]|[bcfp][lr]|[dgtv]r|[^aeiouàèéìòùs])",
        "(?<=[gq])u[aeioìé]|(?<=[aeiou].)(?<!er)(?<!og)(?<!af)(?<!om)(?<!nz)i[aeo]"
        "|(?<=[^aeiou]{2})(?<!^..)i[aeo]|[iu][aeoàè](?=[^aeiou])|[aeo]i|i[ùò]",
    ),
    "id": _pattern("aeiou", "ng|ny|kh|sy|(?<=[^aeiou])[kpt][lr]", "(?:a[iu]|[eo]i)$"),
}
# An accent earlier in the word joins a final i or u to the vowel after it, as in `história`.
_PORTUGUESE_GLIDE = re.compile("[áéíóúâêô].*?((?:[cln]h|[bcfgpv][lr]|[dt]r|[^aeiou])?[iu][aeo]s?)$")


def last_syllable(word: str, code: str) -> str:
    """The word is in lower case. Its accents can matter, as in `día` and `radio`."""
    if code == "pt" and (glide := _PORTUGUESE_GLIDE.search(word)):
        return glide[1]
    return found[0] if (found := _LAST[code].search(word)) else word[-1]


def _starts(code: str, key: str) -> Starts:
    # A key has lost its accents, so the words in which they matter are listed.
    (syllable,) = looked_up(f"{code}-syllables", key) or [last_syllable(key, code)]
    return tuple(dict.fromkeys((syllable.replace("ç", "c"), syllable)))


def by_syllable(code: str) -> Link:
    starts = partial(_starts, code)
    return Link(starts, lambda key: starts(key)[:1], is_harder=True)
