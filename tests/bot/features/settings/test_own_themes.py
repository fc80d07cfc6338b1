"""/words theme, and the games that are played on a server's own theme."""

import gc
import itertools
import weakref

import pytest

from referee.words.own_themes import TemporaryList, in_play, name_of_theme
from tests.bot.club import DAY, a_slur, endless_words, labels, private, text_of
from tests.bot.features.games.test_option_forms import fields, lobby, offered, send

POKEMON = (
    "Mr. Mime, Eevee, Ekans, Snorlax, Farfetch'd, Ditto, Flabébé, Type: Null, Lapras, Abra, "
    "Onix, Mime Jr., Ho-Oh, Seel, Electrode, Exeggcute, Lionel Messi"
)


async def theme(club, name="Pokemon", **options):
    return await club.slash(club.mod, "words theme", name=name, **options)


async def delete(club, name="pokemon"):
    shown = (await theme(club, name)).response
    for _ in range(2):
        await club.mod.click(shown, label="Delete")
    return text_of(shown)


async def export(club, name="pokemon"):
    result = await club.mod.click((await theme(club, name)).response, label="Export")
    (file,) = result.response.message.attachments
    return file.filename, club.env.backend.cdn.get(file.url)


def stored(club):
    return club.store.db.execute("SELECT * FROM themes").fetchall()


def many(number, first=0):
    return "list.txt", "\n".join(itertools.islice(endless_words(), first, first + number)).encode()


@pytest.fixture
async def pokemon(club):
    return await theme(club, words=POKEMON)


async def test_the_answer_names_what_is_left_out_and_the_dead_ends(club):
    words = f"Abra, Ekans, Snorlax, Seel, Porygon2, Ax, <@everyone>, Big {a_slur()}"
    answer = private(await theme(club, words=words))
    assert "Added 4 entries to **Pokemon**" in answer
    assert "Left out: `Porygon2`. A move has no digits" in answer
    assert "Left out: `Ax`. A word under 3 letters" in answer
    assert "Left out: `<@everyone>`." in answer
    assert "a blocked word or a slur: 1." in answer and a_slur() not in answer
    assert "25% of the entries can be followed by another: 1 of 4." in answer
    assert "Dead ends: **A**, **L**, **X**." in answer
    assert "Added 1 entry" in private(await theme(club, "POKEMON", words="abra, Xatu"))
    assert "Abra · Ekans · Seel · Snorlax · Xatu" in private(await theme(club))


async def test_a_name_is_one_move_however_it_is_typed(club, pokemon, ann):
    typed = {
        "Mr. Mime": ("mr mime", "MR.MIME", "mrmime", "**Mr. Mime**!", "mr. mime lol"),
        "Farfetch'd": ("farfetchd", "Farfetch’d"),
        "Flabébé": ("flabebe",),
        "Type: Null": ("Type: Null", "type null :D"),
        "Mime Jr.": ("mime jr",),
        "Ho-Oh": ("ho oh",),
        "Lionel Messi": ("lionel messi 🐐",),
    }
    for spelling, texts in typed.items():
        for text in texts:
            card = await club.start(1, theme="pokemon")
            assert "**Theme:** Pokemon" in text_of(card)
            await ann.send(club.channel, text)
            assert f"**{spelling}** (1)" in club.last.content, text
            await club.slash(ann, "stopgame")


@pytest.mark.parametrize(
    ("code", "entry", "typed"),
    [
        ("ru", "Артём Дзюба", "артем дзюба"),
        ("ko", "리오넬 메시", "리오넬메시"),
        ("zh", "里奥·梅西", "里奧梅西"),
        ("vi", "Nguyễn Quang Hải", "nguyễn quang hải"),
        ("tr", "İlkay Gündoğan", "ilkay gündoğan"),
        ("de", "Thomas Müller", "thomas müller"),
        ("ja", "モンキー・ディー・ルフィ", "もんきー でぃー るふぃ"),
        ("ja", "竈門炭治郎(かまどたんじろう)", "竈門炭治郎"),
        ("ja", "竈門炭治郎（かまど たんじろう）", "かまどたんじろう"),
    ],
)
async def test_so_it_is_in_every_script_and_after_an_export(club, ann, code, entry, typed):
    await theme(club, words=entry, language=code)
    await theme(club, "copy", file=await export(club), language=code)
    assert len({row[-1] for row in stored(club)}) == 1 < len(stored(club))
    assert "another `language`" in private(await club.slash(ann, "startgame", theme="copy"))
    await club.start(1, theme="copy", language=code)
    await ann.send(club.channel, typed)
    assert club.game.chain.length == 1


async def test_only_an_entry_counts_and_a_wrong_link_is_a_mistake(club, pokemon, ann):
    await club.slash(club.mod, "words allow", word="pikachu")
    await club.start(1, theme="pokemon")
    await ann.send(club.channel, "pikachu")
    assert "“pikachu” is not on my list of Pokemon" in club.last.content
    await club.burst((ann, "a bra"), (ann, "eevee?"))
    assert club.game.chain.length == 0
    await club.play("snorlax eevee")  # No entry starts with X.
    await club.wait(10)
    await club.play("lapras")
    assert "at **word 3**" in text_of(club.ending)
    assert "could have said **E" in text_of(club.ending)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_a_computer_and_a_hint_know_the_theme(club, ann, level):
    await theme(club, words="Abra, Alolan Mr. Mime, Eevee, Ekans")
    await club.start(1, theme="pokemon", computers=1, difficulty=level)
    await club.play("abra")
    await club.wait(3)
    assert "**Alolan Mr. Mime**" in club.last.content
    hint = private(await club.slash(ann, "hint"))
    assert "eev" in hint.lower() or "eka" in hint.lower()


@pytest.mark.parametrize("mode", ["party", "points", "blitz"])
async def test_every_mode_takes_it(club, pokemon, mode):
    await club.start(1, theme="pokemon", computers=1, mode=mode, timer=20)
    game = club.game
    await club.wait(300)
    assert game.ended
    assert all(game.is_real(move.word) for move in game.words_said)


async def test_names_are_completed_and_a_wrong_one_gets_the_choices(club, pokemon, ann):
    found = await ann.autocomplete(club.channel, "startgame", "theme", "O")
    assert [each["value"] for each in found] == ["Pokemon", "none", "food", "idioms"]
    for command in ("startgame", "settings", "endless start"):
        answer = private(await club.slash(club.mod, command, theme="digimon"))
        assert "`Pokemon`, `none`, `animals`" in answer


@pytest.mark.parametrize("name", ["none", "x" * 33, "@everyone", "**a**", "a:b", "../a", "_a_"])
async def test_a_name_that_is_no_plain_text_is_refused(club, name):
    assert "Give the theme a name" in private(await theme(club, name, words="abra"))
    assert not stored(club)


async def test_so_is_one_with_a_slur(club):
    assert "blocked word" in private(await theme(club, f"big {a_slur()}", words="abra"))


async def test_only_a_manager_has_the_command_and_its_buttons(club, pokemon, ann):
    club.show_to_all("words")
    for options in ({}, {"words": "abra"}):
        answer = private(await club.slash(ann, "words theme", name="pokemon", **options))
        assert "Manage Server" in answer


async def test_an_export_gives_the_same_theme(club):
    await theme(
        club, "Our in-jokes!", file=("a.txt", "Word\nName\nWord\nA, b and c\n¡Olé!".encode())
    )
    name, data = await export(club, "our in-jokes!")
    assert name == "Our-in-jokes.csv"
    await theme(club, "copy", file=(name, data))
    first, second = stored(club)
    assert (await export(club, "copy"))[1] == data and len(first[-1]) == len(second[-1])
    assert "4/5000" in private(await theme(club, "copy"))


@pytest.mark.slow
async def test_more_than_the_limits_is_refused_and_changes_nothing(club):
    assert "at most 5,000 entries" in private(await theme(club, file=many(5001)))
    assert not stored(club)
    assert "Added 5,000 entries" in private(await theme(club, file=many(5000)))
    for number in range(24):
        club.store.house_rules.themes.save((club.guild.id, "en", f"en/{number}/t{number}"), {})
    before = stored(club)
    assert "at most 5,000 entries" in private(await theme(club, file=many(2, 4999)))
    assert "25 themes" in private(await theme(club, "more", words="abra"))
    assert stored(club) == before
    shown = await club.people[0].click(await lobby(club), label="Options")
    assert len({*offered(shown)["theme"]} - {"none", "animals"}) == 25


async def test_a_word_that_is_blocked_later_takes_its_names_along(club, ann):
    await theme(club, words="Abra, Alolan Mr. Mime, Ekans")
    await club.start(1, theme="pokemon", computers=1)
    await club.slash(club.mod, "words block", word="mime")
    assert "blocked" in private(await club.slash(ann, "play", word="alolanmrmime"))
    await club.play("abra")
    await club.wait(3)
    assert "**Ekans**" in club.last.content
    assert "Mime" not in private(await theme(club))
    assert b"Mime" not in (await export(club))[1]


async def test_and_they_are_masked_in_old_endings(club, pokemon, ann):
    await club.start(1, theme="pokemon")
    await club.burst((ann, "mr mime"), (ann, "eevee"))
    await club.wait(10)
    await club.slash(ann, "play", word="mr mime")
    assert "Mr. Mime" in text_of(club.ending)
    await club.slash(club.mod, "words block", word="mime")
    await club.wait(10)
    assert "Mime" not in text_of(club.ending)
    assert "Mime" not in str(await club.stats(ann))


async def test_also_where_an_ending_suggested_one_and_it_gets_no_meaning(club):
    await theme(club, words="Abra, Apple Pie, Ekans")
    await club.start(1, theme="pokemon")
    await club.play("abra")
    await club.wait(10)
    await club.play("ekans")
    assert "could have said **Apple Pie**\n" in text_of(club.ending)
    await club.slash(club.mod, "words block", word="pie")
    await club.wait(10)
    assert "Pie" not in text_of(club.ending)


async def test_a_game_gets_what_is_added_and_outlasts_a_deletion(club, ann):
    await theme(club, words="Abra, Ekans")
    await club.start(1, theme="pokemon", strict=True)
    await theme(club, words="Absol, Lapras")
    await club.play("abra absol")
    assert "goes on with it" in await delete(club)
    assert "no such theme" in private(await theme(club))
    await theme(club, words="Zubat")
    await club.restart()
    await club.play("lapras")
    assert club.game.chain.length == 3 and not club.game.is_real("zubat")
    await club.slash(ann, "stopgame")
    await ann.click(club.ending, label="Rematch")
    assert club.game.is_real("zubat") and not club.game.is_real("abra")
    await club.slash(ann, "stopgame")
    await delete(club)
    await ann.click(club.with_button("Rematch"), label="Rematch")
    assert (club.game.options.theme, club.game.options.strict) == ("none", False)


async def test_a_deleted_theme_is_erased_once_its_chain_has_stopped(club, pokemon):
    await club.slash(
        club.mod, "endless import", file=("a.txt", b"Mr. Mime\nEevee"), theme="pokemon"
    )
    await delete(club)
    await club.wait(DAY / 4)
    await club.restart()
    await club.chain("ekans")
    assert (club.counted(), club.game.chain.length) == (["ekans"], 3)
    await club.slash(club.mod, "endless stop")
    await club.wait(DAY / 6)
    assert not stored(club)
    await club.slash(club.mod, "endless restore")
    assert (club.game.options.theme, club.game.chain.length) == ("none", 3)


async def test_deleting_asks_first_and_clears_a_default(club, pokemon):
    await club.slash(club.mod, "settings", theme="pokemon", strict=True)
    shown, stale = (await theme(club)).response, (await theme(club)).response
    await club.mod.click(shown, label="Delete")
    assert labels(shown.message) == ["Delete", "Cancel"]
    assert "**Theme:** Pokemon" in private(await club.slash(club.mod, "settings"))
    await club.mod.click(shown, label="Delete")
    assert "no default theme" in text_of(shown)
    assert "has been deleted" in private(await club.mod.click(stale, label="Export"))
    await club.start(1)
    assert not club.game.options.checks_words


async def test_the_form_has_a_theme_and_keeps_its_twists(club, pokemon, ann):
    card = await lobby(club, twist="banned")
    shown = await ann.click(card, label="Options")
    (own,) = (o["value"] for o in fields(shown)["theme"]["options"] if o["label"] == "Pokemon")
    assert len(fields(shown)) == 5
    await club.restart()
    await send(ann, shown, theme=own)
    assert (name_of_theme(club.game.options.theme), club.game.options.twist) == (
        "Pokemon",
        "banned",
    )
    assert club.game.is_real("abra")
    shown = await ann.click(card, label="Options")
    assert "one twist" in private(await send(ann, shown, ["chat", "longer", "required"]))
    await send(ann, await ann.click(card, label="Options"), ["banned", "longer"], theme="food")
    assert (club.game.options.theme, club.game.options.twist) == ("food", "longer")
    await send(ann, await ann.click(card, label="Options"), [], theme="none")
    assert (club.game.options.theme, club.game.options.twist) == ("none", "none")


async def test_a_theme_takes_no_memory_while_nobody_plays_it(club, pokemon, ann):
    def lists():
        gc.collect()
        return [weakref.ref(each) for each in gc.get_objects() if type(each) is TemporaryList]

    other = club.guild.create_text_channel("other")
    await club.env.settle()
    await club.slash(club.mod, "endless start")  # This keeps the server's other words in memory.
    before = lists()
    assert str(club.store.house_rules.themes.named(club.guild.id, "pokemon")) not in in_play
    await club.start(1, other, theme="pokemon", computers=1)
    await club.play("eevee", other)
    await club.wait(3)
    (playing,) = (each for each in lists() if each not in before)
    assert playing().groups
    await ann.slash(other, "stopgame")
    await club.wait(120)
    lists()
    assert playing() is None


async def test_a_built_in_theme_can_be_added_to_and_taken_from(club, ann):
    await club.slash(club.mod, "words allow", word="pikachu")
    await club.start(1, theme="animals")
    assert not club.game.is_real("pikachu")
    assert "built in" in private(await theme(club, "Animals", words="Pikachu, Mr. Mime"))
    await ann.send(club.channel, "mr mime")
    assert club.game.chain.length == 1 and club.game.is_real("zebra")
    await club.slash(ann, "stopgame")
    await club.slash(club.mod, "words remove", word="pikachu", theme="animals")
    await club.start(1, theme="animals")
    assert not club.game.is_real("pikachu") and club.game.is_real("mrmime")
    await delete(club, "animals")
    assert club.game.is_real("mrmime")
    await club.slash(ann, "stopgame")
    await delete(club, "animals")
    await club.start(1, theme="animals")
    assert not club.game.is_real("mrmime") and club.game.is_real("zebra")


async def test_allow_names_a_bad_word_and_takes_the_rest(club):
    words = f"pikachu, ox, Lionel Messi, big {a_slur()}, eevee"
    answer = private(await club.slash(club.mod, "words allow", word=words))
    assert "Added 2 words" in answer and a_slur() not in answer
    assert "`ox`. A word under 3 letters" in answer and "`Lionel Messi`. Give single" in answer
    assert "eevee, pikachu" in private(await club.slash(club.mod, "words list"))
