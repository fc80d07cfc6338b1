"""The English meanings of other languages' words. `referee.words.definitions` has the format."""

import re
from collections.abc import Iterable, Iterator

from babel import Locale

from referee.languages import ENGLISH, LANGUAGES
from referee.word_lists import word_list
from referee.words.slurs import is_slur
from scripts.lists import places, senses
from scripts.lists.glossed_meanings import chinese, japanese
from scripts.lists.glosses import is_decent
from scripts.lists.languages import Sources
from scripts.lists.lexicon import cities, lexicon
from scripts.lists.linked_meanings import Found, english, from_wordnet, is_short, key_of
from scripts.lists.sources import HERE, labelled, write
from scripts.lists.uses import (
    COMMON,
    LABELLED,
    Use,
    by_weight,
    chosen,
    labelled_lines,
    may_follow,
    on_themes,
)

# A second meaning is shown if it has this share of the first one's weight.
SHARE = 0.3
# The languages that are written in Latin letters have borrowed these as they are.
BORROWED = """
anime app biathlon blog bonus chat clown comic desktop drone ebook edamame email emoji format futsal
hotline iceberg internet karaoke kart ketchup kit laptop lasagna meme podcast poster radar selfie
smartphone sponsor sushi tablet ukulele video vlog wafer wifi yakisoba yogurt yucca zigzag
"""


def _pictured(sources: Sources) -> Iterator[tuple[str, Use]]:
    """The names of the emoji of things."""
    own, names = (senses.annotations(sources.folder, code) for code in (sources.code, "en"))
    for sign in senses.pictured(sources.folder):
        for name, word in zip(names[sign]["tts"], own.get(sign, {}).get("tts", ()), strict=False):
            yield word, english(sources.folder, name.removesuffix(" face"), "noun")


def _from_cldr(sources: Sources) -> Iterator[tuple[str, Use]]:
    """Countries, months and days."""
    own, names = Locale(sources.code), Locale("en")
    for region, word in own.territories.items():
        name = re.sub(r" SAR China| \(.*", "", names.territories.get(region, ""))
        if name and region not in places.NOT_PLACES:
            uses = lexicon(sources.folder).get(ENGLISH.name_key(name), [])
            uses = [use for use in uses if "places" in use.themes and region != "GE"]
            use = uses[0] if uses else Use(name, "noun", "", themes=("places",))
            yield re.sub(" ?[(（].*", "", word), use
    for table in ("months", "days"):
        words, english_words = (
            getattr(each, table)["stand-alone"]["wide"] for each in (own, names)
        )
        for number, word in words.items():
            yield word, english(sources.folder, english_words[number], "noun")


def _cities(sources: Sources) -> Found:
    """Only the cities that computers say or the dictionary has, since there are very many."""
    code, found = sources.code, {}
    lists = (word_list(code), word_list(f"{code}-everyday-cities"))
    rows = cities(sources.folder)
    names = [(city.weight * 20, city.base, city) for city, _ in rows]
    names += [(city.weight, name, city) for city, others in rows for name in others]
    for _, name, city in sorted(names):
        key = sources.language.name_key(name)
        if key in word_list(f"{code}-cities") and any(key in each for each in lists):
            found[key] = [city._replace(weight=1)]
    return found


def _labelled(sources: Sources) -> Iterator[tuple[str, list[Use]]]:
    """A meaning may have a note in brackets, and a second meaning after a semicolon."""
    rows = re.findall(f"(?m)^{sources.code}: (.*)", (HERE / "definitions.txt").read_text("utf-8"))
    lines = [tuple(entry.split("=")) for row in rows for entry in row.split(", ")]
    if (path := HERE / sources.code / "meanings.txt").exists():
        lines += labelled_lines(path.read_text("utf-8"))
    for word, value in lines:
        uses = []
        for text in filter(is_decent, value.split("; ")):
            name, _, note = text.removesuffix(")").partition(" (")
            parts = {use.part for use in lexicon(sources.folder).get(ENGLISH.name_key(name), ())}
            use = english(sources.folder, name, "noun" if "noun" in parts else "")
            uses.append(Use(name, use.part, note, themes=use.themes) if note else use)
        yield key_of(sources, word), uses


def _is_place(use: Use) -> bool:
    return "places" in use.themes and not use.base.islower()


def _merged(uses: Iterable[Use]) -> list[Use]:
    """The senses that share an English word are one meaning, under the weightiest of them."""
    found: dict[str, Use] = {}
    for use in by_weight(uses):
        first = found.setdefault(use.base, use)
        if first is not use:
            found[use.base] = first._replace(weight=first.weight + use.weight / 3)
    return by_weight(found.values())


def _shown(uses: list[Use], share: float) -> list[Use]:
    first, *others = uses
    if first.weight >= LABELLED:
        return [use for use in uses if use.weight >= LABELLED][:2]
    for use in others:
        is_common = use.weight >= share * first.weight and use.weight > 1.5
        is_known = not use.synset or use.weight >= COMMON
        if is_common and is_known and may_follow(first, use):
            return [first, use]
    return [first]


def meanings(sources: Sources) -> Found:
    """The meanings of each key, the weightiest first."""
    found = from_wordnet(sources) if sources.code != "ja" else {}
    for word, use in _pictured(sources):
        uses = found.setdefault(key_of(sources, word), [])
        is_known = any(each.base == use.base for each in uses)
        uses.append(use._replace(weight=100 if is_known else 12))
    for word, use in _from_cldr(sources):
        found.setdefault(key_of(sources, word), []).append(use._replace(weight=100))
    for word in BORROWED.split():
        found[word] = found.get(word) or [english(sources.folder, word, "noun")]
    found |= japanese(sources) if sources.code == "ja" else {}
    found |= chinese(sources, found) if sources.code == "zh" else {}
    # Without its accent, the Portuguese for Iran has the key of the everyday word for anger.
    for key in sources.keys(filter(str.islower, labelled(sources.code, "everyday").said)):
        uses = found.get(key, [])
        uses[:] = [use._replace(weight=1) if _is_place(use) else use for use in uses]
    found = {key: _merged(uses) for key, uses in found.items() if uses}
    for key, city in _cities(sources).items():
        uses = found.setdefault(key, [])
        uses += () if any("cities" in use.themes for use in uses) else [city[0]._replace(weight=0)]
    for key, uses in _labelled(sources):
        known = {use.base: use for use in found.get(key, ())}
        # The sources know which sense of the English word is meant.
        uses = [known[u.base] if u.base in known and not u.gloss else u for u in uses]
        others = [use for name, use in known.items() if all(name != each.base for each in uses)]
        found[key] = [use._replace(weight=LABELLED) for use in uses]
        found[key] += [use._replace(weight=0) for use in others]
    return {key: uses for key, uses in found.items() if key and uses}


def _inflected(sources: Sources, found: Found) -> Found:
    """The other forms of nouns, where those are no words of their own."""
    forms: Found = {}
    words = {*sources.nouns(), *labelled(sources.code, "everyday").said}
    for word in sources.by_frequency(words):
        nouns = [use for use in found.get(sources.key(word), ()) if use.part == "noun"]
        for key in sources.keys(sources.inflections(word)) if nouns else ():
            forms.setdefault(key, nouns)
    return forms


def _entries(sources: Sources) -> Iterator[str]:
    code, found = sources.code, meanings(sources)
    found = _inflected(sources, found) | found
    wanted = {*word_list(code).starting(""), *on_themes(code)}
    wanted |= {key for theme in sources.own_themes() for key in word_list(f"{code}-{theme}").trie}
    wanted |= {key for key in found if is_short(sources, key)}
    # Kana are often two everyday words at once, as あめ is both rain and candy.
    share = SHARE / 4 if code == "ja" else SHARE
    for key in wanted & found.keys():
        if not is_slur(key, code):
            for start, use in chosen(key, found[key], _shown(found[key], share)):
                yield start + use.name
    if code == "ja":
        yield from _in_kanji(found, wanted)


def _in_kanji(found: Found, wanted: set[str]) -> Iterator[str]:
    """The words whose meaning is not the first of their reading. An empty entry is no meaning."""
    readings = LANGUAGES["ja"].readings
    assert readings
    for key in {entry.partition("=")[0] for entry in word_list("ja-readings").starting("")}:
        kana = readings(key)[0]
        spoken = found.get(kana, [])
        own = _as_read(found[key], spoken).name if key in found and not is_slur(kana, "ja") else ""
        implied = spoken[0].name if spoken and kana in wanted and not is_slur(kana, "ja") else ""
        if own != implied:
            yield f"{key}=0{own}"


def _as_read(written: list[Use], spoken: list[Use]) -> Use:
    """Of the meanings of a word in kanji, the first that its usual reading has."""
    names = {use.name for use in spoken}
    return next((use for use in written if use.name in names), written[0])


def build(sources: Sources) -> None:
    write(f"{sources.code}-meanings", _entries(sources))
