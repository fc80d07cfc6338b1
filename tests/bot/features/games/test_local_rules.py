"""Each country's own game: linking by syllable or by sound, idioms and cities."""

import pytest

from tests.bot.club import private, text_of


async def solo(club, language, **options):
    players = 1 + options.get("computers", 0)
    result = await club.slash(
        club.people[0], "startgame", players=players, language=language, **options
    )
    assert not result.response.ephemeral, text_of(result.response)


async def say(club, words):
    for word in words.split(","):
        await club.people[0].send(club.channel, word)


@pytest.mark.parametrize(
    ("code", "twist", "words", "asked", "wrong"),
    [
        ("es", "syllable", "camisa,sapo,pollo", "**LLO**", "oso"),
        ("es", "syllable", "día,árbol,bolsa", "**SA**", "agua"),
        ("it", "syllable", "casa,sale,letto", "**TO**", "orso"),
        ("pt", "syllable", "cabeça,casa,sapato", "**TO**", "ovo"),
        ("id", "syllable", "makan,kantor,torpedo", "**DO**", "obat"),
        ("zh", "sound", "老师,失败,白菜", "**cai**", "天空"),
        ("zh", "sound", "银行,航空,空气", "**qi**", "天空"),
        ("ja", "sound", "りんご,こあら,らっぱ,はさみ,みかづき", "**ぎ**", "ねこ"),
    ],
)
async def test_a_twist_changes_the_link_and_the_prompt_shows_it(
    club, code, twist, words, asked, wrong
):
    await solo(club, code, twist=twist)
    await say(club, words)
    assert asked in club.last.content
    await club.restart()
    await say(club, wrong)
    verdict = next(post.content for post in club.posts() if post.content.startswith("❌"))
    assert asked in verdict
    assert str(words.count(",") + 2) in verdict.partition(">")[2]


async def test_a_character_is_read_as_in_its_word(club):
    await solo(club, "zh", twist="sound")
    await say(club, "银行")
    assert "**hang**" in club.last.content
    assert club.game.check("星期")
    assert not club.game.check("行动")


@pytest.mark.parametrize("reply", ["nube", "cionete"])
async def test_a_syllable_that_starts_no_word_falls_back_to_the_last_letter(club, reply):
    await solo(club, "es", twist="syllable")
    await say(club, "canción")
    assert "**N**" in club.last.content
    await say(club, reply)
    assert club.game.chain.length == 2


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    ("code", "options", "first"),
    [
        ("es", {"twist": "syllable"}, "camisa"),
        ("it", {"twist": "syllable"}, "casa"),
        ("pt", {"twist": "syllable"}, "casa"),
        ("id", {"twist": "syllable"}, "makan"),
        ("zh", {"twist": "sound"}, "老师"),
        ("ja", {"twist": "sound"}, "りんご"),
        ("zh", {"theme": "idioms"}, "一心一意"),
        ("zh", {"theme": "idioms", "twist": "sound"}, "一心一意"),
        ("ru", {"theme": "cities"}, "Нижний Новгород"),
        ("uk", {"theme": "cities"}, "Кривий Ріг"),
    ],
)
async def test_computers_and_hints_keep_to_them(club, ann, code, options, first, level):
    await club.wait(1)  # The game's seed is its id, which then depends on the time alone.
    await solo(club, code, computers=1, difficulty=level, **options)
    await say(club, first)
    assert not club.game.demand.relaxed
    await club.wait(2)
    assert club.game.chain.length == 2
    assert club.game.is_real(club.game.chain.last)
    assert "💡" in private(await club.slash(ann, "hint"))


@pytest.mark.parametrize(
    ("code", "options", "words"),
    [
        ("es", {"twist": "syllable"}, ["camisa", "sapo", "pollo"]),
        ("ja", {"twist": "sound"}, ["りんご", "こあら"]),
        ("zh", {"theme": "idioms", "twist": "sound"}, ["一心一意", "义无反顾"]),
        ("zh", {"theme": "idioms"}, ["一不做，二不休", "休养生息"]),
        ("ru", {"theme": "cities"}, ["Нижний Новгород", "Дубна", "Астрахань", "Нью-Йорк"]),
    ],
)
async def test_they_work_in_a_chain(club, code, options, words):
    await club.slash(club.mod, "endless start", language=code, **options)
    for person, word in zip(club.people, words, strict=False):
        await club.wait(6)
        with club.requests() as made:
            await person.send(club.channel, word)
        assert len(made) == 1
        await club.restart()
    assert club.counted() == words


async def test_in_a_chain_another_division_of_the_word_is_forgiven(club, ann, ben):
    await club.slash(club.mod, "endless start", language="es", twist="syllable")
    await club.chain("libro")
    await club.wait(6)
    await ben.send(club.channel, "rosa")
    assert club.last.content.startswith("💡")
    assert "**BRO**" in club.last.content
    assert club.game.chain.length == 1


@pytest.mark.parametrize(
    ("options", "instead", "where"),
    [
        ({"twist": "syllable"}, "`twist:last-two`", "Español"),
        ({"twist": "banned", "language": "ja"}, "`twist:sound`", "English"),
        ({"theme": "idioms", "language": "de"}, "`theme:cities`", "中文"),
    ],
)
async def test_a_refusal_says_what_to_type_instead(club, ann, options, instead, where):
    refusal = private(await club.slash(ann, "startgame", **options))
    name, value = next(iter(options.items()))
    assert all(part in refusal for part in (f"`{name}:{value}`", instead, where))


async def test_the_usual_way_round_a_syllable_that_starts_no_word_is_forgiven(club):
    await solo(club, "es", twist="syllable")
    await say(club, "perro,ropa")
    assert (club.last.content[0], club.game.ended) == ("💡", None)
