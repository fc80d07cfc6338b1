"""The sources of Ukrainian.

It has no openly licensed dictionary, so its words are those of the word counts that decline like
Ukrainian words and that are neither Russian nor names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from scripts.lists import places
from scripts.lists.languages import ru
from scripts.lists.languages.base import Sources, word_shares
from scripts.lists.sources import labelled

VOWEL = re.compile("[аеєиіїоуюя]")
FOREIGN_SPELLING = re.compile(
    r"^[иь]|ии|и[ео]$|[аоуе]е$|(?<!ь)[сц]к(ая|ого|ому|ой|их|ую)$|[^ь]тся$|ость$|(.)\1\1|[аеиіоу]ь"
)
NAME_ENDING = re.compile("(енк[оауі]|ович[аеуі]?|овичем|євич[ау]?|швілі|[іїо]вн[аиіу])$")
VERBAL_NOUN = re.compile(r"..([лнт])\1я$")
ENDINGS = """
- а я у ю і ї и е о ь й ом ем ою ею єю ові ів їв ам ям ами ями ах ях ий ій ого ому им ими их
ти ли ла ло в є ть те мо ють уть ить ся ться тися лася лося лися вся ється ючи
"""
CASES = "а я у ю і ї и ом ем ою ею єю ові ів їв ам ям ами ями ах ях"
# Only a noun ends so, which vouches for one that is too rare to be found in several forms.
NOUN_SUFFIX = re.compile(
    ".{3}(ість|[нт]{2}я|[сц]тво|ни[кц]я?|ч[ио]к|[оеи]чк[ао]|[аи][рлт]ка|[іи]зм|ятко|ильня|арня)$"
)
# The plural's ending, after the first of these ends that a noun has.
PLURALS = (
    ("о", "а"),
    ("е", "ая"),
    ("й|[ії]я", "ї"),
    ("[ьяжчшщ]а?", "і"),
    ("[ая]р", "иі"),
    ("", "и"),
)
# The counts hold some Russian text, in which a word has this share of its Russian frequency.
SURELY_RUSSIAN, MAYBE_RUSSIAN = 0.05, 0.2
RESPELLINGS = (
    ("нижне", "нижньо"), ("верхне", "верхньо"), ("(?<=[жх]н)ий", "ій"),
    (r"(?<=[сц])к(?=\b|ий|ая|ое|о-)", "ьк"),
    (r"ая\b", "а"), (r"ое\b", "е"), (r"ые\b", "і"), (r"(?<=[аеоуяюьъ])и", "ї"),
    (r"(?<![жчшщц])и(?!й\b|ц|(?<=[дтзср]и))|\bи", "і"), (r"(?:\b|(?<=[аеиіоуяюьъ]))е", "є"),
    ("(?<=[жчшщ])ё", "о"), (r"\bё|(?<=[аеиіоуяюьъ])ё", "йо"), ("ё", "ьо"), ("ы", "и"), ("э", "е"),
    ("ъ|(?<=[бвмпрф])ь(?!о)", ""),
)  # fmt: skip
# The rarest word that is taken for a noun because of its Russian cognate.
LEAST_FOR_A_COGNATE = 1.6e-6
_ALIKE = str.maketrans("іїыэєёґ", "иииееег", "ьъ'-")


def skeleton(word: str) -> str:
    """What is left of a word without the regular differences from its Russian cognate."""
    word = re.sub("ість$", "ость", re.sub("(?<=н)ня$", "ие", word))
    return re.sub(r"(.)\1", r"\1", word.translate(_ALIKE))


def stems_of(noun: str) -> set[str]:
    stem = re.sub("[аяоеьй]$", "", noun)
    if VOWEL.match(noun[-1]):
        return {stem}
    return {stem, re.sub("[ое](?=[кцнлр]$)", "", stem), re.sub("і(?=[^аеиіоу]+$)", "о", stem)}


def respelled(name: str) -> str:
    """A Russian place name as Ukrainian spells it by rule, as in Нижньовартовськ."""
    name = name.lower()
    for pattern, replacement in RESPELLINGS:
        name = re.sub(pattern, replacement, name)
    return name


class Ukrainian(Sources):
    code = "uk"
    countries = ("UA", "RU", "BY", "KZ")

    @cached_property
    def counts(self) -> dict[str, float]:
        """The share of each word that is spelled as a Ukrainian word can be."""
        return {
            word: share
            for word, share in word_shares("uk").items()
            if re.fullmatch("[а-щьюяєіїґ']+", word) and VOWEL.search(word)
            if not FOREIGN_SPELLING.search(word)
        }

    @cached_property
    def russian_nouns(self) -> set[str]:
        return set(map(skeleton, ru.common_nouns()))

    @cached_property
    def russian_names(self) -> set[str]:
        """The skeletons of people's and firms' names, and of abbreviations."""
        names, others = set(), set()
        for word, tags in ru.headwords().items():
            for tag in tags:
                if not (ru.NAMES | {"Abbr"}) & tag.grammemes:
                    others.add(skeleton(word))
                elif tag.number == "sing":
                    names.add(skeleton(word))
        return names - others

    def forms_in_use(self, word: str, endings: str, least: float = 0) -> int:
        """How many of the endings are found on the noun's stem."""
        stems, floor = stems_of(word), least * self.counts.get(word, 0)
        return sum(
            any(self.counts.get(stem + ending, 0) > floor for stem in stems)
            for ending in endings.split()
        )

    def relatives(self, word: str) -> int:
        """How many forms its stem has. A typo, a fragment or a foreign name has few."""
        stems = (word[:end] for end in range(max(3, len(word) - 5), len(word) + 1))
        endings = [ending.strip("-") for ending in ENDINGS.split()]
        found = [
            sum(stem + ending in self.counts for ending in endings)
            for stem in stems
            if word[len(stem) :] in endings
        ]
        return max(found, default=0)

    def has_plural(self, word: str) -> bool:
        return self.forms_in_use(word, "ами ями ах ях ам ям", least=0.01) > 1

    def is_russian(self, word: str) -> bool:
        ratio = self.counts[word] / word_shares("ru").get(word, 1e-12)
        if ratio < MAYBE_RUSSIAN and self.declines_as_ukrainian(word):
            return False
        if SURELY_RUSSIAN <= ratio < MAYBE_RUSSIAN:
            return self.forms_in_use(word, "і ів ою ові", least=0.1) < 2
        return ratio < SURELY_RUSSIAN

    def declines_as_ukrainian(self, word: str) -> bool:
        """Russian may spell a commoner form the same: its притока is a case of приток.

        A feminine noun then shows by a case that Russian seldom uses, and by its plural.
        """
        is_declined = word[-1] == "а" and self.forms_in_use(word, "ою", least=0.05)
        return bool(is_declined) and self.has_plural(word) and word not in ru.headwords()

    def is_name(self, word: str) -> bool:
        if word[-1] in "аіу" and self.counts.get(word[:-1] + "ий", 0) > self.counts[word] / 5:
            return False  # It is a form of an adjective, as шановна is.
        if VERBAL_NOUN.search(word):
            return False
        if NAME_ENDING.search(word):
            return self.relatives(word) < 10 or word.endswith(("ко", "ич"))
        # A long name is known in its other cases too.
        base = re.sub("(?<=.{5})(а|у|ом|ові)$", "", word)
        base = base if self.counts.get(base, 0) > self.counts[word] else word
        return skeleton(base) in self.russian_names and not self.has_plural(base)

    def is_attested(self, word: str) -> bool:
        """The shorter and rarer a word is, the more forms it must have."""
        share, is_short = self.counts[word], len(word) < 5
        if share >= (1e-5 if is_short else 5e-7):
            return True
        if NOUN_SUFFIX.search(word) or (len(word) > 5 and skeleton(word) in self.russian_nouns):
            return True
        is_common_masculine = share >= 2e-6 and not VOWEL.match(word[-1])
        if is_common_masculine and self.forms_in_use(word, "у ом", least=0.01) == 2:
            return True
        return self.relatives(word) >= (3 if share >= 1e-7 else 4) + 2 * is_short

    @cached_property
    def counted_words(self) -> set[str]:
        words = filter(self.is_attested, self.counts)
        return {word for word in words if not self.is_russian(word) and not self.is_name(word)}

    def words(self) -> Iterable[str]:
        listed = {word for word in self.wiktionary_words() if word.islower()}
        listed -= {word for word in listed & self.counts.keys() if self.is_russian(word)}
        nouns = [*labelled("uk", "everyday").said, *labelled("uk", "words").said]
        plurals = (form for word in nouns for form in self.inflections(word))
        return [*self.counted_words, *listed, *plurals]

    def inflections(self, word: str) -> Iterable[str]:
        """The nominative plurals that are in use. A vowel of the stem may drop or change."""
        if re.search("[еє]ня$|теля$|ося$|рча$|лоша$|гня$", word):
            forms = {word + "та"}
        else:
            endings = next(endings for end, endings in PLURALS if re.search(f"({end})$", word))
            forms = {stem + ending for stem in stems_of(word) for ending in endings}
        return [form for form in forms if self.counts.get(form, 0) > self.counts.get(word, 0) / 50]

    def nouns(self) -> Iterable[str]:
        """The counted words that decline as nouns and have a Russian noun for a cognate."""
        cognates = {
            word
            for word in self.counted_words
            if self.counts[word] >= LEAST_FOR_A_COGNATE
            if len(word) > 4 and skeleton(word) in self.russian_nouns
            if not re.search("[иіїую]$", word) and self.forms_in_use(word, "ом ем ям ою ею єю ю")
        }
        listed = {word for word in self.wiktionary_nouns() if word in self.counts}
        return self.by_frequency(cognates | listed)

    def spare_words(self) -> Iterable[str]:
        """The labelled lists already answer every letter."""
        return ()

    def shares(self) -> Iterable[tuple[str, float]]:
        """An everyday noun is as frequent as all its cases together."""
        yield from super().shares()
        for word in labelled("uk", "everyday").said:
            forms = {stem + ending for stem in stems_of(word) for ending in CASES.split()} - {word}
            yield word, sum(self.counts.get(form, 0) for form in forms)

    def ordinary_words(self) -> Iterable[str]:
        return [*labelled("uk", "everyday").said, *self.wiktionary_common_words()]

    def own_themes(self) -> dict[str, Iterable[str]]:
        return {"cities": self.cities()}

    def cities(self) -> Iterator[str]:
        """A town abroad that is spelled like a word in use must be a place to OpenCorpora too."""
        ordinary = self.keys(self.ordinary_words())
        known = {skeleton(w) for w, tags in ru.headwords().items() if "Geox" in tags[0]}
        at_home = set(places.cities(self, abroad=2_000_000))
        for name in places.cities(self, ru.ABROAD):
            for each in self.spellings(name.lower()):
                is_place = skeleton(each) in known and self.key(each) not in ordinary
                if name in at_home or is_place or self.counts.get(each, 0) < 3 * ru.IN_USE:
                    yield each

    def city_spellings(self, name: str) -> Iterable[str]:
        return [] if name.isascii() else [name, *self.spellings(name.lower())]

    def spellings(self, name: str) -> list[str]:
        """A name of GeoNames if it could be Ukrainian, and a Russian one as Ukrainian spells it."""
        found = [name]
        if re.fullmatch("[а-яё -]+", name):
            found = [] if name in self.counts and self.is_russian(name) else found
            found.append(respelled(name))
            found += self.by_skeleton[skeleton(respelled(name))] if len(name) > 5 else ()
        return [w for w in found if not (FOREIGN_SPELLING.search(w) or re.search(r"ў|[сц]к\b", w))]

    @cached_property
    def by_skeleton(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self.counts:
            if not self.is_russian(word):
                found[skeleton(word)].append(word)
        return found


SOURCES = Ukrainian
