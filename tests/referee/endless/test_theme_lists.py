import pytest

from referee.endless.word_files.flaws import FileError
from referee.endless.word_files.theme_lists import read_list
from referee.words.dictionary import Vocabulary
from referee.words.entries import Unplayable
from referee.words.own_themes import spelling_in
from tests.bot.club import a_slur

NAMES = ["Mr. Mime", "Type: Null", "Farfetch'd", "Flabébé"]


def read(text, language="en", blocked=()):
    return read_list("", text.encode(), "pokemon", Vocabulary(set(), {*blocked}, language))


def spellings(found):
    return [*map(spelling_in, found.entries.values())]


def lines(pattern, above=""):
    return above + "".join(pattern.format(n=n, name=name) for n, name in enumerate(NAMES, 1))


@pytest.mark.parametrize(
    "text",
    [
        lines("{name}\n"),
        lines("{name}\r\n", "\ufeffName\r\n"),
        lines("{name},,\r\n", "Pokémon,,\r\n"),
        lines("{name}\n", "Our list\n\nname\n"),
        lines("{name}\n", "sep=,\nname\n"),
        lines("{n}. {name}\n"),
        lines("- {name}\n"),
        lines("{name}, "),
        lines("{n};{name};Fairy\n", "No;Name;Type\n"),
        lines('"{name}"\t"Fairy"\n', "Our list\t\n\t\nPokémon\tType\n"),
        lines("#00{n},{name},Fairy\n", "Dex,Creature,Type\n"),
        lines("{name},Fairy\n"),
        lines("{name},0.{n}\n", "sep=,\nCreature,Height\n"),
        "Mr. Mime,Type: Null\nFarfetch'd,Flabébé\n",
        """["Mr. Mime", "Type: Null", "Farfetch'd", "Flabébé"]""",
        "[" + lines('{{"id": {n}, "name": "{name}"}},')[:-1] + "]",
    ],
)
def test_a_line_or_a_cell_is_an_entry(text):
    found = read(text)
    assert (spellings(found), found.left_out) == (NAMES, {})


@pytest.mark.parametrize("name", ["Tyler, the Creator", '"Tyler, the Creator"'])
def test_a_comma_in_a_plain_list_is_part_of_a_name(name):
    assert spellings(read(f"Drake\n{name}\nName\n")) == ["Drake", "Tyler, the Creator", "Name"]


@pytest.mark.parametrize(
    ("language", "text", "why"),
    [
        ("en", "Porygon2", Unplayable.DIGITS),
        ("en", "50 Cent", Unplayable.DIGITS),
        ("en", "Ax", Unplayable.TOO_SHORT),
        ("en", "Пикачу", Unplayable.OTHER_SHAPE),
        ("en", "a" * 65, Unplayable.TOO_LONG),
        ("en", "one two three four five six seven eight nine", Unplayable.TOO_LONG),
        *(
            ("en", text, Unplayable.MARKS)
            for text in ("=cmd()", "+cmd", "-cmd", "@everyone", "**bold**", "discord.gg/abc")
        ),
        ("ja", "リザードン", Unplayable.LOSING_END),
        ("ja", "竈門炭治郎", Unplayable.NEEDS_READING),
        ("vi", "Messi", Unplayable.OTHER_SHAPE),
    ],
)
def test_an_entry_that_cannot_be_played_is_named(language, text, why):
    found = read(text, language)
    assert not found.entries
    assert [named[:20] for named in found.named[why]] == [text[:20]]


@pytest.mark.parametrize("pattern", ["{}", "Big {}", "{}'s Hat", "{}2", "**{}**", "{} " * 30])
@pytest.mark.parametrize("word", [a_slur(), "mime"], ids=["slur", "blocked"])
def test_a_slur_or_a_blocked_word_is_neither_taken_nor_named(pattern, word):
    found = read(pattern.replace("{}", word), blocked=["mime"])
    assert (found.entries, found.named, found.left_out) == ({}, {}, {Unplayable.BLOCKED: 1})


def test_two_spellings_of_one_move_are_one_entry():
    found = read("Nidoran♀\nNidoran♂\nnidoran♀")
    assert (spellings(found), found.twins) == (["Nidoran♀"], ["Nidoran♂"])


@pytest.mark.parametrize("text", ["\n\n", "name\n", "id,name,type\n"])
def test_a_file_with_no_entry_is_refused(text):
    with pytest.raises(FileError):
        read(text)
