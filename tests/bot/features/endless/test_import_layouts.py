"""An import takes the whole list, or says why not."""

import json
import pickle
import tracemalloc
import unicodedata

import pytest

from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.reading import Skip, read_file
from referee.endless.word_files.rows import MOST_WORDS
from referee.options import ChainOptions
from tests.bot.features.endless.test_import_and_export import exported, upload

SIX = ["apple", "eagle", "earth", "house", "egg", "goat"]
UNLINKED = ["ant", "bear", "cat", "dog", "fox", "horse", "lion", "mouse", "pig", "wolf", "zebra"]
CHAINS = {
    "vi": ["học sinh", "sinh viên", "viên chức", "chức năng"],
    "ja": ["りんご", "ごりら", "らっぱ", "ぱんだ"],
    "ko": ["사과", "과자", "자동차", "차표"],
    "zh": ["学生", "生活", "活动", "动物"],
    "ru": ["арбуз", "зебра", "автобус", "слон"],
}


def read(text, **options):
    return read_file(text.encode(), ChainOptions(False, **options), set(), set())


def rows(pattern, words=SIX):
    names = ["ann", "bob", "rose"]
    return "".join(
        pattern.format(n=n, word=word, name=names[n % 3]) + "\n" for n, word in enumerate(words, 1)
    )


@pytest.mark.parametrize(
    "text",
    [
        "apple, eagle, earth\nhouse, egg, goat",
        "apple,eagle,\nearth,house,\negg,goat\n",
        "apple\neagle; earth; house\negg\ngoat",
        "apple\neagle earth\nhouse\negg\ngoat",
        "apple eagle earth\nhouse egg goat",
        "apple eagle earth house egg goat",
        "apple eagle, earth house\negg goat",
        "apple\teagle\tearth\thouse\negg\tgoat",
        "apple -> eagle -> earth\nhouse → egg → goat",
        "apple - eagle - earth - house - egg - goat",
        "apple-eagle-earth-house-egg-goat",
        "apple-eagle\nearth–house\negg/goat",
        "apple-eagle-earth, house-egg-goat",
        "apple > eagle > earth > house > egg > goat",
        "1. apple, eagle\n2. earth, house\n3. egg, goat",
        "Words: apple, eagle, earth, house, egg, goat",
        "words\napple, eagle, earth\nhouse, egg, goat",
        "Monday 1: apple, eagle, earth\nMonday 2: house, egg, goat",
        "round,first,second\n1,apple,eagle\n2,earth,house\n3,egg,goat",
        rows("• {word}"),
        rows("{n}.{word}"),
        rows("{name} {word}"),
        rows("{name}: {word}"),
        rows("{word} - {name}"),
        rows("[1/2/26, 12:0{n}] {name}: {word}"),
        "who said it,what\n" + rows("{name},{word}"),
        "foo,bar\n" + rows("{name},{word}"),
        "| User | Word |\n" + rows("| {name} | {word} |"),
        "Words\n\nuser,word\n" + rows("{name},{word}"),
        "word,date\n" + rows("{word},2026-01-0{n}"),
        "word_id,word_count,Used_Word\n" + rows("{n},{n},{word}"),
        "name,message,word\n" + rows("{name},okay,{word}"),
        "last_word,word,user\n" + rows("zebra,{word},{name}"),
        "last_word,word\n,apple\napple,eagle\neagle,earth\nearth,house\nhouse,egg\negg,goat",
        json.dumps(SIX),
        json.dumps(SIX, indent=2),
        str(SIX),
        f"```json\n{json.dumps({'words': SIX})}\n```\n",
        '["apple", "eagle", "earth",\n"house", "egg", "goat",]',
        json.dumps([SIX[:3], SIX[3:]]),
        json.dumps({"count": 6, "players": ["ann"], "banned": ["zebra"], "usedWords": SIX}),
        json.dumps({"123": {"channel": 5, "log": SIX}}),
        json.dumps({"1": {"words": []}, "2": {"words": SIX}}),
        json.dumps([{"guild": 1, "words": SIX}]),
        json.dumps({"last_word": "goat", "used": ["goat", *SIX[:-1]]}),
        json.dumps({"words": dict.fromkeys(SIX, True)}),
        json.dumps(dict.fromkeys(SIX, "ann")),
        json.dumps(dict(enumerate(SIX))),
        json.dumps([{"user": "ann", "last_word": "zebra", "word": word} for word in SIX]),
        json.dumps([["ann", word] for word in SIX]),
        json.dumps({"messages": [{"author": {"name": "ann"}, "content": word} for word in SIX]}),
        rows('{{"user": "{name}", "word": "{word}"}}'),
        rows("{word}", SIX[::-1]),
    ],
)
def test_the_whole_chain_is_found(text):
    file = read(text)
    assert (file.words, file.skipped) == (SIX, {})


@pytest.mark.parametrize(
    "text",
    [
        rows("{word}", UNLINKED),
        ", ".join(UNLINKED),
        " ".join(UNLINKED),
        "-".join(UNLINKED),
        json.dumps({"previousWords": UNLINKED}),
        json.dumps({"123": {"channel": 5, "past": UNLINKED, "blacklist": ["idiot", "twit"]}}),
        ", ".join(UNLINKED[:6]) + "\n" + ", ".join(UNLINKED[6:]),
        " ".join(UNLINKED[:6]) + "\n" + " ".join(UNLINKED[6:]),
        rows("{n},{word}", UNLINKED),
        rows("{word},7", UNLINKED),
        rows("{name},{word}", UNLINKED),
        "name,word\n" + rows("{name},{word}", UNLINKED),
        "text\n" + rows("{word}", UNLINKED),
        json.dumps(UNLINKED),
    ],
)
def test_the_words_need_not_link(text):
    assert read(text).words == UNLINKED


@pytest.mark.parametrize(
    "words",
    [
        ["zebra", "hello", "moon", "thanks", "lol"],
        ["apple", "eagle", "earth", "quickly"],
        ["apple", "eagle", "earth", "hello", "orange", "zebra"],
        ["goat", "egg", "apple", "zebra", "moon", "cat"],
        ["arrow", "word", "dog"],
        ["apple", "word", "zebra"],
        ["name", "eagle", "earth"],
        ["text", "tiger", "rabbit"],
    ],
)
@pytest.mark.parametrize("write", ["\n".join, ", ".join, json.dumps])
def test_a_plain_list_keeps_words_that_look_like_chat_or_headers(words, write):
    assert read(write(words)).words == words


@pytest.mark.parametrize("text", ['["word", "dog", "goat"]', "word, dog\ngoat, tiger"])
def test_word_is_no_header_in_the_middle_of_a_list(text):
    assert read(text).words[:3] == ["word", "dog", "goat"]


@pytest.mark.parametrize(
    "header",
    [
        "word",
        "Words:",
        "Used words",
        "WÖRTER",
        "Wortliste",
        "Palabras usadas",
        "Liste de mots",
        "Parola",
        "palavra",
        "Kata",
        "KELİME",
        "Слово",
        "Використані слова",
        "Từ",
        "Từ đã dùng",
        "単語",
        "사용한 단어",
        "词语",
    ],
)
def test_a_header_is_known_in_any_language(header):
    for form in ("NFC", "NFD"):
        top = unicodedata.normalize(form, header)
        assert read(f"{top}\ndog\ngoat").words == ["dog", "goat"]
        assert read(f"x;{top}\napple;zebra\neagle;moon").words == ["zebra", "moon"]


@pytest.mark.parametrize("language", CHAINS)
def test_each_language_has_the_same_layouts(language):
    a, b, c, d = words = CHAINS[language]
    for text in (
        f"{a}, {b}\n{c}, {d}",
        f"{a}、{b}、{c}、{d}",
        " ".join(words),
        "-".join(words),
        json.dumps(words),
        rows("{name}: {word}", words),
        "Author,Content\n" + rows("{name},{word}", [a, b, "lol", c, d, "ㅋㅋㅋ"]),
    ):
        assert read(text, language=language).words == words


@pytest.mark.parametrize(
    "pattern",
    [
        "{word}",
        "{name}: {word}",
        '2026-01-01,{name},"{word}"',
        "[1/2/2026 3:43 PM] {name}\n{word}\n",
        '{{"author": "{name}", "content": "{word}"}}',
    ],
)
@pytest.mark.parametrize("after", [["lol"], ["haha", "brutal", "lowkey"], ["good game", "pizza"]])
def test_chat_is_left_out_of_a_channels_export(pattern, after):
    said = ["hello", "apple", "nice one", "eagle", "lmao", "wow, nice", "earth", "zebra", "house"]
    file = read(rows(pattern, [*said, "egg", *after]))
    assert file.words == SIX[:5]
    assert file.skipped[Skip.CHAT] >= 3


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("apple eagle egg good goat", "apple eagle egg goat"),
        ("apple eagle earth haha", "apple eagle earth"),
        ("apple eagle earth zebra moon nest", "apple eagle earth moon nest"),
        ("apple eagle earth hello orange", "apple eagle earth hello orange"),
    ],
)
def test_an_export_gives_the_chain_that_runs_through_it(said, words):
    assert read("Author,Content\n" + rows("{name},{word}", said.split())).words == words.split()


@pytest.mark.parametrize(("phrase", "last"), [("sea lion", "slowly"), ("nice one", "earth")])
def test_only_talk_casts_doubt_on_a_word_that_does_not_link(phrase, last):
    assert read(f"apple\n{phrase}\neagle\nearth\nslowly").words[-1] == last


@pytest.mark.parametrize(
    ("language", "chat"), [("ko", ["ㅋㅋㅋ", "어렵네"]), ("ja", ["www", "離席"])]
)
async def test_laughter_that_is_no_word_shows_a_channel_too(club, language, chat):
    await upload(club, "\n".join(CHAINS[language] + chat), language=language)
    assert (club.game.chain.length, club.game.chain.last) == (4, CHAINS[language][-1])


@pytest.mark.parametrize("after", ["lol zebra melon", "nice quickly jumped"])
def test_one_remark_takes_no_other_words_from_a_list(after):
    file = read("\n".join(SIX + after.split()))
    assert (file.words, file.skipped) == (SIX + after.split()[1:], {Skip.CHAT: 1})


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "top",
    [
        "{}\n — \nToday at 3:10 PM",
        "{}\n — 01/02/2026, 15:10",
        "{} — 3:10 PM",
        "{}\n3:10 PM",
        "{}\nAPP\n — 3:10 PM",
        "{}\nRole icon, Members — 3:10 PM",
    ],
)
async def test_names_in_a_paste_from_discord_are_no_words(club, top, end):
    # Where the dash marks a name, even one that links is left out.
    names = ["Anna", "Eve", "Rose"] if "—" in top else ["Bob", "Carol", "Dan"]
    text = "".join(f"{top.format(names[n % 3])}\n{word}\n" for n, word in enumerate(SIX))
    answer = await upload(club, text.replace("\n", end))
    assert answer.startswith("Imported 6 words, from “apple” to “goat”.")


@pytest.mark.parametrize("title", ["Saved 2024-01-01 10:30", "Our word chain so far"])
@pytest.mark.parametrize("last", ["zebra", "quickly"])
def test_a_title_does_not_make_a_list_a_channel(title, last):
    assert read("\n".join([title, *SIX, last])).words == [*SIX, last]


def test_a_short_export_as_text_gives_neither_its_people_nor_its_title():
    top = "=====\nGuild: Club\nChannel: Text / word-chain\n=====\n\n"
    assert read(top + rows("[1/2/2026 3:43 PM] {name}\n{word}\n", SIX[:4])).words == SIX[:4]


async def test_the_bots_own_export_comes_back_whole(club):
    await club.slash(club.mod, "endless start", chat=False, dictionary=False)
    await club.chain("apple eagle eel lol")
    await upload(club, (await exported(club))["words.csv"])
    assert (club.game.chain.length, club.game.chain.last) == (4, "lol")


def test_a_word_with_hyphens_stays_one_word():
    words = ["night-time", "e-mail", "merry-go-round", "sea-lion", "t-shirt"]
    for mark in ("\n", ", "):
        assert read(mark.join(words)).words == [word.replace("-", "") for word in words]


def test_lines_of_names_and_text_are_messages():
    said = ["apple", "brutal", "pressure", "eagle", "so close", "egg", "pizza"]
    assert read(rows("{name}: {word}", said)).words == ["apple", "eagle", "egg"]


def test_a_chain_with_a_twist_is_found_too():
    said = ["table", "lemon", "online", "nest", "pizza"]
    assert read("message\n" + rows("{word}", said), twist="last-two").words == said[:-1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name,score\nalice,10\nbob,7\ncarol,5", "no column of words"),
        ("Spieler;Punkte\nmark;10\nkate;7\neve;5", "no column of words"),
        ("rose,10\nbill,7\njack,5", "no column of words"),
        ("mark,9\nxx_bob,7\nkate,3", "no column of words"),
        ("eve,8\nkate,4\nemma,9\nsam,1\nxx_bob,8\nann,6\nnina,4", "no column of words"),
        ("alice,london\nbob,oslo\ndave,berlin", "no column of words"),
        ("user,words\nann,12\nbob,7", "no column of words"),
        ("user,last_word\nann,zebra\nbob,moon", "no column of words"),
        ("name\nalice\nbob\ncarol", "no column of words"),
        ("name,score\nalice,10", "no column of words"),
        ('[{"name": "rose", "score": 3}, {"name": "bill", "score": 2}]', "no column of words"),
        ('{"players": ["rose", "bill"]}', "no column of words"),
        ('{"blacklist": ["idiot", "moron"]}', "no column of words"),
        ('{"used_words": [], "blacklist": ["idiot", "twit"]}', "no word"),
        ("Rank,Discord,Score\n" + rows("{n},{word},5{n}", UNLINKED), "no column of words"),
        ('{"count": 3, "channel": 5, "record": 9}', "no column of words"),
        ('{"1": {"words": ["apple"]}, "2": {"words": ["zebra"]}}', "several lists"),
        ('["apple", "eagle", "ear', "cut short"),
        pytest.param("[" * 100_000, "damaged", id="deep"),
        ("[]", "no word"),
        ("{}", "no word"),
        ("word", "no word"),
    ],
)
async def test_a_file_with_no_list_of_words_is_refused(club, text, why):
    assert why in await upload(club, text)
    assert not club.bot.registry.by_channel


async def test_the_answer_names_all_that_was_left_out(club):
    said = ["apple", "nice one", "eagle", "egg", "lol"]
    answer = await upload(club, "Author,Date,Content\n" + rows("{name},12:0{n},{word}", said))
    assert answer.splitlines()[1:] == [
        "I began below the header on line 1.",
        "Columns that I left out: 1, 2.",
        "Skipped as no word of this language: 1, first on line 3.",
        "Skipped as chat, or as outside the chain: 1, first on line 6.",
    ]
    await club.chain("goat")
    assert (club.game.chain.length, club.game.chain.last) == (4, "goat")
    assert "from the bottom up" in await upload(club, rows("{word}", SIX[::-1]))
    answer = await upload(club, '["apple", null, "eagle"]')
    assert "Each entry counts as a line" in answer and "1, first on line 2" in answer


@pytest.mark.parametrize("write", ["\n".join, " ".join, ",".join, json.dumps])
def test_every_form_has_the_limit(write):
    file = read(write(SIX * 1000))
    assert (file.words, file.skipped[Skip.REPEAT]) == (SIX, 5994)
    with pytest.raises(FileError) as refused:
        read(write(["area", "aqua"] * (MOST_WORDS // 2) + ["ant"]))
    assert refused.value.args == (Flaw.TOO_LARGE,)


def test_a_file_and_a_refusal_can_come_from_another_process():
    file = read("word\napple\n12\neagle")
    assert pickle.loads(pickle.dumps(file)) == file
    with pytest.raises(FileError) as refused:
        read("[]")
    assert pickle.loads(pickle.dumps(refused.value)).args == (Flaw.NO_WORDS,)


@pytest.mark.parametrize(
    ("start", "unit", "count"),
    [("😀", "a", 8_000_000), ("", "ab,", 1_500_000), ("[[]", ",[]", 2_000_000)],
)
def test_a_huge_file_is_refused_before_it_fills_the_memory(start, unit, count):
    data = f"{start}{unit * count}end".encode()
    tracemalloc.start()
    try:
        with pytest.raises(FileError) as refused:
            read_file(data, ChainOptions(False), set(), set())
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()
    assert refused.value.args == (Flaw.TOO_LARGE,)


@pytest.mark.parametrize(
    ("limit", "write"),
    [
        ("json_lists.MOST_MEMORY", lambda n: json.dumps({"words": SIX, "other": [[]] * (n // 9)})),
        ("json_lists.MOST_ENTRIES", lambda n: json.dumps({"words": SIX, "other": [0] * n})),
        ("rows.MOST_LINES", lambda n: "\n" * n + rows("{word}")),
        ("rows.LARGEST_ROW", lambda n: '"\n",' * n + "\n" + rows("{word}")),
    ],
)
def test_what_is_no_word_has_its_limits_too(monkeypatch, limit, write):
    monkeypatch.setattr(f"referee.endless.word_files.{limit}", 3000)
    assert read(write(10)).words == SIX
    with pytest.raises(FileError) as refused:
        read(write(4000))
    assert refused.value.args == (Flaw.TOO_LARGE,)


@pytest.mark.parametrize(
    "text", ['{"words": ["ant",]}', '{"words" ["ant"]}', '{"a": 1 "b": 2}', '{"a": 1, 2: 3}']
)
def test_damaged_json_is_refused(text):
    with pytest.raises(FileError) as refused:
        read(text)
    assert refused.value.args == (Flaw.BROKEN_JSON,)


def test_a_line_of_words_with_commas_is_taken_apart_though_they_do_not_link():
    assert read("ant, bear, cat\n" + "\n".join(UNLINKED[3:])).words == UNLINKED


def test_a_small_sheet_of_names_and_places_is_refused():
    with pytest.raises(FileError) as refusal:
        read("Alice,London\nBob,Paris\nCarol,Rome")
    assert refusal.value.args == (Flaw.NO_COLUMN_OF_WORDS,)
