"""/endless import and /endless export."""

import csv
import io
import itertools

import pytest

from tests.bot.club import a_slur, endless_words, labels, private


async def upload(club, data, **options):
    data = data.encode() if isinstance(data, str) else data
    result = await club.slash(club.mod, "endless import", file=("words.csv", data), **options)
    if labels(result.response.message):  # It asks before it drops a longer chain.
        await club.mod.click(result.response, label="Replace it")
    return private(result)


async def exported(club, **options):
    answer = (await club.slash(club.mod, "endless export", **options)).response
    assert answer.ephemeral
    return {
        file.filename: club.env.backend.cdn.get(file.url) for file in answer.message.attachments
    }


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "text",
    [
        "apple\neagle\nearth",
        "\ufeffApple \r\n\r\nEAGLE\r\nearth\r\n\r\n",
        "apple\reagle\rearth\r",
        "word\napple\neagle\nearth\n",
        "apple, eagle, earth\n",
        "1. apple\n2. eagle\n3. earth\n",
        "position,word\n1,apple\n2,eagle\n3,earth\n",
        "1,apple\n2,eagle\n3,earth\n",
        "sep=;\nUser;Word;Time\nbob;apple;1:00\nsue;eagle;1:01\nbob;earth;1:02\n;;\n",
        'Our chain,\n\nNo.,Entry\n1,"apple"\n2,"eagle"\n3,"earth"\n',
        'word,note\napple,"first\nsecond"\neagle,\nearth,\n',
        "apple,xxann\neagle,user42\nearth,bob7\n",
        "user,text\nbob,apple\nsue,eagle\nbob,earth\n",
        "xxbob\tapple\nsue_z\teagle\nxxbob\tearth\n",
    ],
)
async def test_a_list_is_read_however_it_was_saved(club, text):
    answer = await upload(club, text)
    assert answer.startswith("Imported 3 words, from “apple” to “earth”.")
    assert "Skipped" not in answer
    assert "imported list of 3 words" in club.last.content
    await club.restart()
    await club.chain("house eagle")
    assert "at word 5: “eagle” was already said as word 2" in club.last.content


async def test_it_says_what_it_skipped(club):
    answer = await upload(club, f"apple\nox\n=cmd()\neagle\n{a_slur()}\nearth\neagle\n")
    assert "3 words, from “apple” to “eagle”" in answer
    assert "no word of this language: 2, first on line 2" in answer
    assert "repeats: 1, first on line 7" in answer
    assert "blocked: 1, first on line 5" in answer


@pytest.mark.parametrize(
    ("options", "text", "last"),
    [
        ({"language": "ja"}, "単語\n林檎\nゴリラ\nみかん\n", "ごりら"),
        ({"language": "vi"}, "học sinh\nsinh viên\n", "sinh viên"),
        ({"language": "ru", "theme": "cities"}, "Казань\nНижний Новгород\n", "нижнийновгород"),
        ({"repeats": 1}, "eagle\nedge\neagle\nedge\n", "edge"),
    ],
)
async def test_the_chains_options_decide_what_a_word_is(club, options, text, last):
    await upload(club, text, **options)
    assert (club.game.chain.last, club.game.chain.length) == (last, 2 + 2 * ("repeats" in options))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "no word"),
        ("position,word\n", "no word"),
        ('apple\n"eagle\nearth\n', "quotation mark"),
        ("1\n2\n3\n", "no word"),
        ("café\n".encode("cp1252"), "UTF-8"),
        ("apple\n".encode("utf-16"), "UTF-8"),
        ("apple\n" * 200_001, "over the limit"),
        (b"a" * (16 * 2**20 + 1), "over the limit"),
    ],
    ids=range(8),
)
async def test_a_file_that_cannot_be_used_changes_nothing(club, data, why):
    await club.slash(club.mod, "endless start")
    await club.chain("apple")
    assert why in await upload(club, data)
    assert club.game.chain.last == "apple"


async def test_imported_words_earn_saves_but_no_karma_and_no_record(club, ann):
    await upload(club, "\n".join(itertools.islice(endless_words(), 1200)))
    await club.chain("apple eagle")
    await club.restart()
    status = private(await club.slash(ann, "status"))
    assert "1,202 words · The record is 2 words. 🛟 3 saves" in status
    assert ((await club.stats(ann))["Chain words"], await club.stats(club.mod)) == ("1", {})


async def test_the_running_chain_makes_way_and_can_be_restored(club, ann):
    await club.slash(club.mod, "endless start", twist="longer")
    await club.chain("apple eagle edge")
    await upload(club, "lemon\nnest")
    assert (club.game.options.twist, (await club.stats(ann))["Chain words"]) == ("longer", "1")
    await club.chain("table zebra melon")
    await club.slash(club.mod, "endless restore", chain="edge")
    assert (club.game.chain.length, club.game.best) == (3, 3)


async def test_only_a_moderator_imports_and_not_over_a_game(club, ann):
    club.show_to_all("endless")
    result = await club.slash(ann, "endless import", file=("words.txt", b"apple"))
    assert "Only a moderator" in private(result)
    await club.start()
    assert "already running" in await upload(club, "apple")


async def test_an_export_opens_as_text_and_can_be_imported(club, ann, monkeypatch):
    monkeypatch.setattr("bot.features.endless.store.runs.WORDS_PER_SLICE", 2)
    await club.slash(club.mod, "endless start", language="es", repeats=1)
    await club.chain("niño oso oro oso")
    files = await exported(club)
    assert all(data.startswith(b"\xef\xbb\xbf") for data in files.values())
    assert rows(files["words.csv"])[1:] == [["1", "niño"], ["2", "oso"], ["3", "oro"], ["4", "oso"]]
    header, first, *others = rows(files["standings.csv"])
    figures = dict(zip(header, first, strict=True))
    assert (figures["member"], figures["chain_words"], len(others)) == (ann.mention, "1", 3)
    assert figures["karma"] == (await club.stats(ann))["Karma"]
    await club.slash(club.mod, "endless stop")
    assert await exported(club) == files
    assert "4 words" in await upload(club, files["words.csv"], language="es", repeats=1)


async def test_an_export_holds_no_other_servers_figures_and_no_blocked_word(club, ann):
    other = club.env.create_guild("Other")
    there, stranger = (
        other.create_text_channel("games"),
        other.add_member(club.env.create_user("x")),
    )
    await club.env.settle()
    await stranger.slash(there, "startgame", players=1)
    await stranger.send(there, "ox")
    await upload(club, "apple\neagle")
    await club.slash(club.mod, "words block", word="apple")
    files = await exported(club)
    assert (len(rows(files["standings.csv"])), b"apple" in files["words.csv"]) == (1, False)


async def test_an_import_over_a_running_chain_is_bound_by_a_later_lock(club):
    await club.slash(club.mod, "endless start")
    await club.slash(club.mod, "settings", theme="food", locked=True)
    await upload(club, "apple")
    assert club.game.options.theme == "food"


async def test_an_export_after_a_break_gives_the_chain_that_broke(club):
    async def words(**options):
        return [word for _, word in rows((await exported(club, **options))["words.csv"])[1:]]

    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle edge zebra lemon nest zebra")
    assert await words() == ["lemon", "nest"]
    await club.chain("melon")
    assert await words() == ["melon"]
    assert "`chain`" in private(await club.slash(club.mod, "endless export"))
    longest, _ = await club.mod.autocomplete(club.channel, "endless export", "chain", "")
    assert await words(chain=longest["value"]) == ["apple", "eagle", "edge"]


@pytest.mark.parametrize(("length", "saves"), [(24, 0), (25, 1), (99, 1), (100, 2)])
async def test_an_import_has_the_saves_that_its_words_would_have_earned(club, length, saves):
    await upload(club, "\n".join(itertools.islice(endless_words(), length)))
    assert club.game.run.saves == saves
