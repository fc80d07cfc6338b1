"""Each language's nouns that name things, which are evidence that a word was meant as a move.

A word is listed if its senses that name things weigh at least as much as all its others.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from wordfreq import get_frequency_dict, top_n_list

from referee.dictionary import Vocabulary, word_list
from referee.languages import LANGUAGES, Language
from scripts.lists import wordnet
from scripts.lists.senses import (
    DOUBTFUL,
    THING_FILES,
    Sense,
    chiefly_things,
    emoji_keywords,
    english_things,
    senses_in,
    wiktionary_table,
)
from scripts.lists.sources import HERE, fingerprint, labelled, listed, write

# Fields of knowledge, groups, phenomena, possessions and times.
WIDER_FILES = {9, 14, 19, 21, 28}
# A Vietnamese noun starts with its classifier or its kind: con mèo, xe buýt. Model-labelled.
VIETNAMESE_HEADS = """
con cái chiếc quả trái củ cây hoa bông lá hạt quyển cuốn tờ bức tấm ngôi căn tòa đôi hòn
cục ngọn dòng cánh đám cơn mái khuôn sợi bãi mùa buổi bữa
bánh bún phở cơm xôi cháo chè canh rau dưa đậu thịt trứng sữa trà rượu nước kẹo cá chim gà
xe tàu máy nhà phòng cửa sân vườn hồ biển núi đường trường lớp thợ
áo quần giày mũ nón khăn túi bàn ghế tủ giường đèn quạt nồi bát chén đĩa cốc chai hộp
bút sách giấy thước dao đàn bóng dây ống
"""
# Two of these make a word for both together, as cha mẹ is parents. Model-labelled.
VIETNAMESE_PEOPLE = """
ông bà cha ba bố mẹ má anh chị em con cháu cô chú bác thầy vợ chồng trẻ trai gái
"""
# The letters that Ukrainian and Russian write differently in a word that they share.
SHARED_SPELLING = str.maketrans("іїыєэґ", "иииеег", "ьъ")
# A word this many times as frequent as any English word for the thing chiefly means something else.
TOO_FREQUENT = 15
# A word whose things weigh less than DOUBTFUL may well have a commoner meaning that no source
# lists, so it is dropped as soon as it is this many times as frequent as the English word.
TOO_FREQUENT_IF_DOUBTFUL = 5


def ukrainian(sources: Path) -> Iterator[Sense]:
    """Its own table is small, so a word that it shares with Russian has the Russian senses too."""
    russian = LANGUAGES["ru"]
    nouns, chat = other_nouns(sources, russian), chat_nouns(russian)
    shared = {key.translate(SHARED_SPELLING): nouns[key] for key in sorted(nouns.keys() - chat)}
    for word in word_list("uk").starting(""):
        for thing, weight in shared.get(word.translate(SHARED_SPELLING), {}).items():
            yield Sense(word, weight / 2, thing)


def vietnamese_nouns(sources: Path) -> set[str]:
    """Few of its compounds are in any source, so they are made from their parts."""
    language = LANGUAGES["vi"]
    nouns = set(named_things(sources, language))
    keywords = {language.key(sense.word) for sense in emoji_keywords(sources, "vi")}
    heads, people = (language.key(text).split() for text in (VIETNAMESE_HEADS, VIETNAMESE_PEOPLE))
    syllables = {noun for noun in nouns if " " not in noun}.union(heads, people)
    compounds = {key for key in keywords if syllables.issuperset(key.split())}
    compounds |= {f"{one} {other}" for one in people for other in people if one != other}
    # What follows a head is a thing, or is too rare a syllable to be a comment on it.
    syllables |= {key.split()[-1] for key in nouns | keywords if key.partition(" ")[0] in heads}
    syllables |= {language.key(word) for word in top_n_list("vi", 4000)[500:] if not word.isascii()}
    compounds |= {f"{head} {syllable}" for head in heads for syllable in syllables}
    compounds |= set(map(language.key, wider_nouns(sources, "vi")))
    remarks = re.compile(language.remark_pattern)
    return nouns | {key for key in compounds if not remarks.search(key)}


def wider_nouns(sources: Path, code: str) -> set[str]:
    """The words whose every sense is a thing, or lies in one of the `WIDER_FILES`."""
    synsets, files = wordnet.synsets("noun"), THING_FILES | WIDER_FILES
    rows = [*wiktionary_table(sources, code)]
    others = {word for each, word in rows if each[-1] != "n" or synsets[each[:8]].file not in files}
    return {word for _, word in rows} - others


def english_nouns(sources: Path) -> set[str]:
    dictionary = set(word_list().starting(""))
    grammar = set([*get_frequency_dict("en")][:100])
    nouns = {w for w in english_things(sources) if w in dictionary or len(w) == 2}
    nouns |= dictionary & {*labelled("en", "animals").said, *labelled("en", "food").said}
    nouns -= grammar | chat_nouns(LANGUAGES["en"])
    others = {word for part in wordnet.PARTS for word in wordnet.senses(part)}
    return nouns | wordnet.plurals(nouns, dictionary - others - grammar)


def named_things(sources: Path, language: Language) -> dict[str, Counter[str]]:
    senses = chain(
        senses_in(sources, language.code), ukrainian(sources) if language.code == "uk" else ()
    )
    return chiefly_things(sense._replace(word=language.key(sense.word)) for sense in senses)


def other_nouns(sources: Path, language: Language) -> dict[str, Counter[str]]:
    """The words that name things, less those that are too frequent to mean chiefly that."""
    frequency: Counter[str] = Counter()
    for word, share in get_frequency_dict(language.code, "small").items():
        frequency[language.key(word)] += share
    in_english, synsets = get_frequency_dict("en"), wordnet.synsets("noun")

    def is_likely(key: str, weights: Counter[str]) -> bool:
        if not language.is_word(key):
            return True  # Kanji say which word is meant.
        if len(key) < 3 and key.isascii() and all(synsets[each].capitalised for each in weights):
            return False  # It is an abbreviation, such as OH for Ohio.
        expected = max(in_english.get(w, 0) for each in weights for w in synsets[each].words)
        if weights.total() < DOUBTFUL:
            return frequency[key] <= TOO_FREQUENT_IF_DOUBTFUL * expected
        return frequency[key] < TOO_FREQUENT * max(2e-6, expected)

    nouns = named_things(sources, language)
    return {key: weights for key, weights in nouns.items() if is_likely(key, weights)}


def chat_nouns(language: Language) -> set[str]:
    text = (HERE / "chat-nouns.txt").read_text("utf-8")
    lines = re.findall(rf"(?m)^{language.code}: (.*)", text)
    separator = "," if language.parts > 1 else None
    return {language.key(word) for line in lines for word in line.split(separator)}


def build(sources: Path, language: Language) -> None:
    code = language.code
    own_way = {"en": english_nouns, "vi": vietnamese_nouns}.get(code)
    nouns = own_way(sources) if own_way else set(other_nouns(sources, language))
    refuses, withheld = Vocabulary(language=code).refuses, set(listed("withheld.txt"))
    keys = {
        key
        for key in nouns - chat_nouns(language)
        if (language.is_word(key) or (language.readings and language.readings(key)))
        and (len(key) > 1 or language.needs_cjk_font)
        and not refuses(key)
        and fingerprint(key, code) not in withheld
    }
    write(f"{code}-nouns", keys)
