"""Works out how the lists should differ from the last whole build's, without any source.

It always starts from that build, and applies the labels that have been added or deleted since. So
the order of corrections does not matter, and taking one back leaves no trace.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from referee.word_lists import word_list
from referee.words import word_tiers
from referee.words.definitions import ENGLISH_LIST, define
from scripts.lists import keys
from scripts.lists.labels import Label, Labels
from scripts.lists.record import Change, Record
from scripts.lists.sources import THEMES

TIERS = ("everyday", "uncommon", "spare")


class Draft:
    """The lists of the last whole build, with changes that are not yet written."""

    def __init__(self, earlier: set[Change]) -> None:
        """The shipped lists may hold the earlier changes, which this looks past."""
        self._earlier = {(change.name, change.entry): change.is_added for change in earlier}
        self._changed: dict[tuple[str, str], bool] = {}

    def was_built(self, name: str, entry: str) -> bool:
        return not self._earlier.get((name, entry), entry not in word_list(name))

    def built(self, name: str, start: str = "") -> set[str]:
        """The whole build's entries that start so."""
        found = set(word_list(name).starting(start))
        for (own, entry), is_added in self._earlier.items():
            if own == name and entry.startswith(start):
                (found.discard if is_added else found.add)(entry)
        return found

    def has(self, name: str, entry: str) -> bool:
        return self._changed.get((name, entry), self.was_built(name, entry))

    def put(self, name: str, entry: str, is_wanted: bool) -> None:
        self._changed[name, entry] = is_wanted

    def set_values(self, name: str, key: str, values: Iterable[str]) -> None:
        """Replace the `key=0value` entries of a key."""
        for entry in self.built(name, f"{key}="):
            self.put(name, entry, False)
        for number, value in enumerate(values):
            self.put(name, f"{key}={number}{value}", True)

    def changes(self) -> set[Change]:
        wanted = (Change(*where, is_wanted) for where, is_wanted in self._changed.items())
        return {each for each in wanted if each.is_added != self.was_built(each.name, each.entry)}


class Corrector:
    """Decides each word that a new or deleted label names, by the rules of the whole build."""

    def __init__(self, labels: Labels, record: Record, draft: Draft) -> None:
        self.labels, self.record, self.draft = labels, record, draft
        self.language, self.code = labels.language, labels.language.code
        self.themes = [theme for theme in THEMES if f"{self.code}-{theme}" in record.lists]

    def apply(self) -> None:
        changed = self.labels.places.keys() ^ self.record.labels
        # Meanings come last, since they are only for the words that the other lists have.
        for label in sorted(changed, key=lambda label: (label.file == "meanings", label)):
            key = label.key(self.language)
            if label.file == "meanings":
                self._meaning(key)
            elif key:
                self._dictionary(key)
                if label.file in self.themes:
                    self._theme(key, label.file)
                if label.file == "everyday":
                    self._everyday(key)

    def faults(self) -> list[str]:
        """The new labels that no list has a place for."""
        found = []
        for label, place in self.labels.places.items():
            if label in self.record.labels:
                continue
            if label.file in THEMES and label.file not in self.themes:
                found.append(f"{place}: {self.language.name} has no theme of {label.file}.")
            elif label.file == "meanings" and not self._can_be_looked_up(label):
                found.append(f"{place}: “{label.word}” is in no list. Add it to words.txt too.")
        return found

    def _can_be_looked_up(self, label: Label) -> bool:
        language, key = self.language, label.key(self.language)
        is_short = len(key) < language.min_letters or len(key.split()) < language.parts
        if self.code == "en" or (is_short and language.is_word(" ".join([key] * language.parts))):
            return True
        names = (self.code, *(f"{self.code}-{theme}" for theme in self.themes))
        return any(self.draft.has(name, key) for name in names)

    @cached_property
    def _once_labelled(self) -> set[str]:
        labels = (label for label in self.record.labels if label.file != "meanings")
        return {label.key(self.language) for label in labels}

    def _is_from_sources(self, name: str, key: str) -> bool:
        """The built list tells that, unless a label had a say in it."""
        if key in self._once_labelled:
            return (name, key) in self.record.from_sources
        return self.draft.was_built(name, key)

    def _is_struck(self, key: str, file: str) -> bool:
        return bool(self.labels.about(key, file, marks=("-",)))

    def _dictionary(self, key: str) -> None:
        code, labels, draft = self.code, self.labels, self.draft
        is_named = bool(labels.about(key, *self.themes)) and not self._is_struck(key, "cities")
        is_found = is_named or self._is_from_sources(code, key)
        is_word = keys.fits_dictionary(self.language, key) and (
            bool(labels.about(key, "words", "everyday"))
            or (is_found and not self._is_struck(key, "words"))
        )
        draft.put(code, key, is_word)
        if not is_word and draft.was_built(code, key):
            self._silence(key)
            for name in (*word_tiers.frequent(code), f"{code}-nouns"):
                draft.put(name, key, False)

    def _silence(self, key: str) -> None:
        for tier in TIERS:
            self.draft.put(f"{self.code}-{tier}", key, False)
        self.draft.set_values(f"{self.code}-spellings", key, [])

    @cached_property
    def _supply(self) -> Counter[str]:
        """How many words have each start, less any spare ones that may only be filling a gap."""
        everyday, uncommon, spare = (
            Counter(map(self.language.opening, self.draft.built(f"{self.code}-{tier}")))
            for tier in TIERS
        )
        supply = everyday + uncommon
        own = {start: n for start, n in spare.items() if supply[start] + n > keys.FEWEST_REPLIES}
        return supply + Counter(own)

    def _everyday(self, key: str) -> None:
        code, language, draft = self.code, self.language, self.draft
        self._silence(key)
        if not (said := self.labels.about(key, "everyday")) or not draft.has(code, key):
            return
        if not any(draft.has(name, key) for name in word_tiers.frequent(code)):
            draft.put(word_tiers.frequent(code)[-1], key, True)
        if keys.can_be_said(language, key):
            tier = "everyday" if keys.is_fair(language, key, self._supply) else "spare"
            draft.put(f"{code}-{tier}", key, True)
            draft.set_values(f"{code}-spellings", key, {said[0].word} - {key})

    def _theme(self, key: str, theme: str) -> None:
        name, cities = f"{self.code}-{theme}", f"{self.code}-cities"
        is_found = self._is_from_sources(name, key)
        said = self.labels.about(key, theme, marks=("",))
        if theme == "places":
            # A city is a place for as long as it is a city.
            is_other_place = is_found and not self._is_from_sources(cities, key)
            is_found = is_other_place or self.draft.has(cities, key)
            said += self.labels.about(key, "cities", marks=("",))
        is_kept = is_found and not self._is_struck(key, theme)
        self.draft.put(name, key, is_kept or bool(self.labels.about(key, theme)))
        spelled = [label.word for label in said[-1:] if not self.language.loses(key)]
        self.draft.put(f"{self.code}-everyday-{theme}", key, bool(spelled))
        self.draft.set_values(f"{self.code}-spellings", f"{theme}/{key}", {*spelled} - {key})
        if theme == "cities":
            self._theme(key, "places")

    def _meaning(self, key: str) -> None:
        """`referee.words.definitions` describes the entries."""
        labels = self.labels.about(key, "meanings")
        if self.code == "en":
            self._definition(key, labels[0] if labels else None)
            return
        name = f"{self.code}-meanings"
        uses = (entry[len(key) + 2 :] for entry in sorted(self.draft.built(name, f"{key}=")))
        known = {use.partition("|")[0]: use for use in uses}
        texts = labels[-1].meaning.split("; ")[:2] if labels else []
        self.draft.set_values(name, key, (known.get(text) or _use_of(text) for text in texts))

    def _definition(self, key: str, label: Label | None) -> None:
        uses: list[tuple[str, list[str]]] = []
        for place, sense in enumerate(label.meaning.split(" | ") if label else ()):
            assert label
            head, _, gloss = sense.partition(": ")
            part, *themes = head.split()
            base = label.word.lower() if place else label.word
            use = f"{label.word.title() if 'places' in themes else base}|{part.strip('-')}|0{place}"
            # The gloss has an entry of its own, because plurals and other languages refer to it.
            self.draft.set_values(ENGLISH_LIST, use, [gloss])
            uses.append((use, themes))
        self.draft.set_values(ENGLISH_LIST, key, [use for use, _ in uses[:2]])
        for theme in self.themes:
            if on_theme := [use for use, themes in uses if theme in themes][:1]:
                self.draft.set_values(ENGLISH_LIST, f"{key}:{theme}", {*on_theme} - {uses[0][0]})


def _use_of(meaning: str) -> str:
    """A meaning such as `bat (for ball games)`, as a list has it."""
    name, _, note = meaning.removesuffix(")").partition(" (")
    base = name.removeprefix("to ")
    parts = [each.part for each in define(base.lower()) if each.base.lower() == base.lower()]
    # A word that is defined as no noun may still have that sense, so its part is left open.
    part = "noun" if "noun" in parts else ""
    return f"{base}|{part if base == name else 'verb'}|{note}"
