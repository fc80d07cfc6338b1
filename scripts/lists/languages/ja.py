"""The sources of Japanese: JMdict for words, and JMnedict for the readings of places."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from referee.word_lists import looked_up
from scripts.lists import places, senses, themes
from scripts.lists.languages.base import Shares, Sources, word_shares
from scripts.lists.sources import geonames, jmdict, labelled, write

# The least share of running text that each of JMdict's priority marks stands for.
PRIORITIES = {"ichi1": 3e-6, "spec1": 2e-6, "gai1": 2e-6, "news1": 2e-6, "news2": 1e-6}
EVERYDAY_SHARE = 3e-6
NOUN = re.compile(r"noun \(common|numeric|aux. verb suru")
# These are nouns too, though JMdict files them apart, as it does 行きつけ and あなた.
OTHER_NOUN = re.compile(
    r"noun, used as a|nouns which may take|noun \(temporal|adverbial noun|pronoun"
)
NOT_PLAIN = re.compile(
    r"\|adverb|adjectival|expressions|interjection|pronoun|conjunction|numeric|onomatop"
    r"|abbreviation|colloquial|honorific|humble|familiar|trademark"
)
NOT_A_NOUN = re.compile(r"\|adverb|adjectival|expressions|interjection|conjunction")
DATED = re.compile("archaism|obscure|obsolete|out-dated|irregular kana")
RUDE = re.compile("vulgar|derogatory|sensitive|slang")
DISH = re.compile("(丼|煮|炒め|麺|寿司|ケーキ|スープ|ラーメン|うどん|サラダ|カレー)$")
# A computer does not say a noun that has one of these in an English gloss.
GRIM = re.compile(
    r"\b(sex|erotic|porn|lewd|obscen|prostitut|brothel|rape\b|molest|penis|vagin|genital|testic"
    r"|breast|anus|urin|feces|faeces|excre|menstr|mistress|adulter|naked|nud[ei]|virgin|abortion"
    r"|kill|murder|suicide|corpse|death|dead\b|massacre|tortur|slave|terror|bomb|narcotic|cancer"
    r"|idiot|fool|stupid|insan|madness|disab|deaf|blindness|racial|discriminat|disease|tumor)"
)


class Form(NamedTuple):
    """One spelling of a JMdict entry with one of its readings."""

    written: str
    kana: str
    priorities: frozenset[str]
    """The priority marks that both of them have."""
    places: tuple[int, int]
    """Where the spelling and the reading stand in their entry, from 0."""
    marks: str
    """The labels of the reading and of its first sense."""
    glosses: str
    is_noun: bool
    """Whether any sense of its entry is a noun."""

    @property
    def least_share(self) -> float:
        return max((PRIORITIES.get(mark, 0) for mark in self.priorities), default=0)

    @property
    def is_name(self) -> bool:
        return self.glosses[0].isupper() and not self.glosses.startswith("Japanese ")

    def rank(self) -> tuple[int, ...]:
        """The reading that is likeliest for a spelling on its own has the lowest rank."""
        return (
            bool(DATED.search(self.marks)),
            not NOUN.search(self.marks) and "pronoun" not in self.marks,
            not self.priorities,
            "ichi1" not in self.priorities,
            self.places[0] > 0,
            self.places[1] > 0,
            "kana alone" in self.marks,
            min((int(mark[2:]) for mark in self.priorities if mark[:2] == "nf"), default=50),
            self.places[1],
        )


def _plain(romanised: str) -> str:
    """Spell a Japanese name so that `Ōtsu-shi` and `Ootsu (city)` are the same."""
    name = re.sub(r"[- ]?shi$", "", re.sub(r" \(.*", "", romanised.lower()))
    name = re.sub(r"\W", "", name.translate(str.maketrans("ōūôū", "ouou")))
    return re.sub("m(?=[bmp])", "n", re.sub("([ou])[ou]+", r"\1", name))


class Japanese(Sources):
    code = "ja"
    countries = ("JP",)
    most_uncommon = 1_990

    def _grouped(self, query: str) -> dict[int, list[Any]]:
        found = defaultdict(list)
        for owner, *row in jmdict(self.folder).execute(query):
            found[owner].append(row if row[1:] else row[0])
        return found

    @cached_property
    def forms(self) -> list[Form]:
        """A reading is also a spelling of its own."""
        tables = ("KJP", "KNP", "KNR", "KNI", "stagk", "stagr", "pos", "misc", "field")
        of = {table: self._grouped(f"SELECT * FROM {table}") for table in tables}
        kanji = self._grouped("SELECT idseq, ID, text FROM Kanji")
        meanings = self._grouped("SELECT idseq, ID FROM Sense")
        glosses, found = self._grouped("SELECT sid, text FROM SenseGloss"), []
        for entry, readings in self._grouped("SELECT idseq, ID, text, nokanji FROM Kana").items():
            parts = "|".join(pos for sense in meanings[entry] for pos in of["pos"][sense])
            is_noun = bool(NOUN.search(parts) or OTHER_NOUN.search(parts))
            for second, (reading, kana, stands_alone) in enumerate(readings):
                spellings = [
                    (first, text, {*of["KJP"][spelling]})
                    for first, (spelling, text) in enumerate(kanji[entry])
                    if not stands_alone and text in (of["KNR"][reading] or [text])
                ]
                for first, text, priorities in [(0, kana, of["KNP"][reading]), *spellings]:
                    own = [
                        sense
                        for sense in meanings[entry]
                        if kana in (of["stagr"][sense] or [kana])
                        and text in (kana, *(of["stagk"][sense] or [text]))
                    ] or meanings[entry]
                    marks = [mark for table in tables[-3:] for mark in of[table][own[0]]]
                    form = Form(
                        text,
                        kana,
                        frozenset(of["KNP"][reading]).intersection(priorities),
                        (first, second),
                        "|".join(["", *marks, *of["KNI"][reading]]),
                        "; ".join(glosses[own[0]]) or "-",
                        is_noun,
                    )
                    found.append(form)
        return found

    @cached_property
    def place_names(self) -> list[tuple[str, str, str]]:
        """The spelling, the reading and the romanised name of each place in JMnedict."""
        rows = jmdict(self.folder).execute(
            "SELECT NEKanji.text, NEKana.text, NETransGloss.text FROM NETransType"
            " JOIN NETranslation ON NETranslation.ID = tid JOIN NETransGloss USING (tid)"
            " JOIN NEKanji USING (idseq) JOIN NEKana USING (idseq) WHERE NETransType.text = 'place'"
        )
        return rows.fetchall()

    @cached_property
    def home_cities(self) -> dict[str, str]:
        """The reading of each of Japan's cities, chosen by its romanised name in GeoNames."""
        romanised = defaultdict(set)
        for row in geonames(self.folder, "cities15000"):
            for name in row["alternatenames"] if row["countrycode"] == "JP" else ():
                for suffix in ("", "市", "区"):
                    romanised[re.sub("(?<=..)市$", "", name) + suffix].add(_plain(row["name"]))
        found: dict[str, str] = {}
        for kanji, kana, name in self.place_names:
            if romanised.get(kanji, set()) & {_plain(name), _plain(name.removesuffix("ku"))}:
                found.setdefault(kanji, kana)
        bare = {k[:-1]: v[:-1] for k, v in found.items() if k[-1] + v[-1] == "市し" and k[2:]}
        return found | bare

    def readings(self) -> Iterator[tuple[str, list[str], list[str]]]:
        """Each spelling that has kanji, with its usual readings and its rare ones."""
        key, found = self.key, defaultdict(list)
        for form in self.forms:
            if form.written != form.kana and (form.is_noun or "pronoun" in form.marks):
                found[key(form.written)].append(form)
        ranked = {kanji: sorted(forms, key=Form.rank) for kanji, forms in found.items()}
        every = {kanji: [form.kana for form in forms] for kanji, forms in ranked.items()}
        usual = {kanji: kana[:1] for kanji, kana in every.items()}
        for kanji, kana in self.home_cities.items():
            is_common = any(form.priorities for form in found[key(kanji)])
            if is_common or len(kanji) == 1:
                every.setdefault(key(kanji), []).append(kana)
            else:
                usual[key(kanji)] = [kana]
        listed = [labelled("ja", theme) for theme in ("places", "cities")]
        names = self.keys(name for each in listed for name in each.said + each.added)
        countries = set(places.countries(self))
        for kanji, kana, _ in self.place_names:
            if key(kana) in names or kanji in countries:
                every.setdefault(key(kanji), []).append(kana)
        for entry in labelled("ja", "readings").said:
            kanji, *spoken = entry.split()
            usual[key(kanji)] = spoken
        for kanji in every.keys() | usual.keys():
            first = usual.get(kanji) or every[kanji][:1]
            distinct = dict.fromkeys(map(key, first + every.get(kanji, [])))
            keys = [each for each in distinct if self.language.is_word(each)]
            if not (self.language.is_word(kanji) or kanji.isascii()):
                yield kanji, keys[: len(first)], keys[len(first) :]

    def build_first(self) -> None:
        rows = list(self.readings())
        for column, name in enumerate(("ja-readings", "ja-rare-readings"), 1):
            numbered = ((row[0], *each) for row in rows for each in enumerate(row[column][:10]))
            write(name, (f"{kanji}={number}{kana}" for kanji, number, kana in numbered))

    def words(self) -> Iterable[str]:
        yield from (form.kana for form in self.forms if form.is_noun)
        yield from (kana for each in labelled("ja", "readings").said for kana in each.split()[1:])
        yield from self.home_cities.values()
        for theme in themes.KINDS:
            yield from labelled("ja", theme).added

    def shares(self) -> Iterable[tuple[str, float]]:
        """The counts split compounds, so a priority mark or an everyday label sets a floor."""
        found = Shares()
        for word, share in word_shares("ja").items():
            key = self.key(word)
            found[next(iter(looked_up("ja-readings", key)), key)] += share
        floors = [(form.kana, form.least_share) for form in self.forms if form.priorities]
        floors += [(word, EVERYDAY_SHARE) for word in labelled("ja", "everyday").said]
        for word, least in floors:
            found[self.key(word)] = max(found[self.key(word)], least)
        return found.items()

    @cached_property
    def plain_nouns(self) -> list[Form]:
        """The main forms of the plain nouns. Things and the common words of textbooks are first."""
        counts = word_shares("ja")

        def weight(form: Form) -> float:
            is_thing = senses.glossed(self.folder, form.glosses) and "suru" not in form.marks
            is_counted = form.written != form.kana or self.key(form.kana) != form.kana
            is_usual = looked_up("ja-readings", self.key(form.written))[:1] in ([], [form.kana])
            share = counts.get(form.written, 0) * (is_counted and is_usual) + form.least_share
            share *= (8 if is_thing else 1) * (4 if "ichi1" in form.priorities else 1)
            return share * (1 if form.priorities else 0.1)

        forms = [
            form
            for form in self.forms
            if form.places == (0, 0)
            and "noun (common" in form.marks
            and not any(pattern.search(form.marks) for pattern in (NOT_PLAIN, DATED, RUDE))
            and not (form.is_name or GRIM.search(form.glosses))
        ]
        weights = {form: weight(form) for form in forms}
        return sorted(filter(weights.get, forms), key=lambda form: weights[form], reverse=True)

    def nouns(self) -> Iterable[str]:
        return [form.kana for form in self.plain_nouns if form.priorities]

    def spare_words(self) -> Iterable[str]:
        return [form.kana for form in self.plain_nouns]

    def marked(self) -> Iterable[str]:
        """Kana do not show which word is meant, so one bad homophone is enough."""
        for form in self.forms:
            if RUDE.search(form.marks) or (form.priorities and GRIM.search(form.glosses)):
                yield form.kana

    def ordinary_words(self) -> Iterable[str]:
        return (form.kana for form in self.forms if form.priorities and not form.is_name)

    def everyday_nouns(self) -> Iterable[str]:
        """The labelled nouns are for computers, so they lack those that end in ん."""
        basic = (form.kana for form in self.plain_nouns if "ichi1" in form.priorities)
        return [*super().everyday_nouns(), *filter(self.language.loses, map(self.key, basic))]

    def homographs(self) -> Iterable[str]:
        """Nouns for actions, such as 離席, and kana that nobody would write for the noun.

        いくよ is a rare word for many nights when it is in kanji, and in kana it is "here I go".
        """
        actions = {self.key(form.written) for form in self.forms if "suru" in form.marks}
        unwritten = self.keys(form.kana for form in self.forms if form.written != form.kana)
        unwritten -= self.keys(form.kana for form in self.forms if "kana alone" in form.marks)
        themed = labelled("ja", "animals").said + labelled("ja", "food").said
        return (actions | unwritten) - self.keys([*self.everyday_nouns(), *themed])

    def losing_words(self) -> Iterable[str]:
        """The common nouns in ん, less those that sound like a common word of another kind."""
        others = (f.kana for f in self.forms if f.priorities and NOT_A_NOUN.search(f.marks))
        return filter(self.language.loses, self.keys(self.nouns()) - self.keys(others))

    def senses(self) -> Iterable[senses.Sense]:
        """A word is judged by its kana, since a rare kanji sense may have another reading."""
        yield from (each for each in super().senses() if self.language.is_word(self.key(each.word)))
        # A dish's gloss is often only its Japanese name, which WordNet lacks.
        dish = senses.glossed(self.folder, "soup")
        for form in self.forms:
            is_cooked = "food, cooking" in form.marks and "suru" not in form.marks
            if form.is_noun and len(form.kana) > 3 and (is_cooked or DISH.search(form.written)):
                yield senses.Sense(form.kana, senses.SURE, dish)

    def city_spellings(self, name: str) -> Iterable[str]:
        """The kanji of a city abroad are Chinese, and would be read as some other word."""
        if self.language.is_word(self.key(name)):
            return [name]
        own = (re.sub("(?<=..)市$", "", name) + suffix for suffix in ("", "市"))
        return [self.home_cities[each] for each in own if each in self.home_cities]

    def own_themes(self) -> dict[str, Iterable[str]]:
        """GeoNames does not tell Chinese names from Japanese ones, so it gives only katakana."""
        abroad = [name for name in places.cities(self) if re.fullmatch("[ァ-ー]+", name)]
        ordinary = self.keys(self.ordinary_words())
        cities = [*abroad, *self.home_cities.values()]
        return {"cities": [name for name in cities if self.key(name) not in ordinary]}


SOURCES = Japanese
