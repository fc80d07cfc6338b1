import re

import discord
import pytest

from bot.cli.host_words import load_host_words
from bot.errors import SetupError
from referee import word_lists
from referee.languages import LANGUAGES
from tests.bot.club import labels, private, text_of

# Four legal words, one with the wrong start, and some talk.
GAMES = {
    "en": ("gate,earth,house,eagle", "zebra", "nice,hahaha"),
    "vi": ("Học sinh,sinh viên,viên chức,chức năng", "hoa hồng", "hay quá,ha ha,cảm ơn"),
    "ja": ("しりとり,林檎,ゴリラ,らっぱ", "ねこ", "www,草,まって,これはむずかしいね"),
    "ko": ("노력,역사,사과,과자", "바나나", "ㅋㅋ,잠깐만요,대박"),
    "zh": ("學生,生活,活动,动物", "天空", "哈哈哈,等一下,我想想看,好"),
    "id": ("makan,nasi,ikan,nanas", "kuda", "wkwk,mantap"),
    "tr": ("KAPI,ırmak,kedi,İnek", "elma", "sjsj,tamam"),
    "ru": ("арбуз,зебра,аист,трава", "слон", "ахах,погоди,ok"),
    "uk": ("кінь,ніс,сонце,екран", "трава", "ахах,зачекай"),
    "es": ("casa,árbol,luna,agua", "perro", "jajaja,¡vale!"),
    "de": ("Haus,Sonne,Esel,Lampe", "Baum", "ähm,warte"),
    "fr": ("chat,table,école,enfant", "arbre", "mdr,attends"),
    "pt": ("casa,água,amor,rato", "gato", "kkkk,rsrs,espera"),
    "it": ("città,albero,orso,oliva", "sale", "ahahah,boh"),
}


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_whole_game_with_chat_and_a_restart(club, ann, code):
    words, wrong, talk = (part.split(",") for part in GAMES[code])
    card = (await club.slash(ann, "startgame", players=2, language=code)).response
    await club.people[1].click(card, label=labels(card.message)[0])
    for number, word in enumerate(words, 1):
        with club.requests() as made:
            await club.on_turn().send(club.channel, word)
        assert (
            len(made),
            bool(re.search(rf"\*\*{word}(（.+）)?\*\* \({number}\)", club.last.content)),
        ) == (1, True)
        if number == 2:
            await club.restart()
    with club.silence():
        await club.burst(*((ann, text) for text in talk))
    await ann.send(club.channel, wrong[0])
    verdict, recap = club.posts()[-2:]
    assert re.match(rf"❌.*{ann.mention}.*5.*{wrong[0]}", verdict.content)
    assert len(recap.attachments) == 1
    said = "\n".join(text_of(post) + str(labels(post)) for post in club.posts())
    said = re.sub(r"(?m)^📖.*", "", said)  # A suggested word comes with its English meaning.
    assert bool(re.search(r"\b(word|your|Rematch|chain)\b", said)) == (code == "en")


async def open_solo(club, **options):
    result = await club.slash(
        club.people[0], "startgame", players=1 + options.get("computers", 0), **options
    )
    assert not result.response.ephemeral


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_dictionary_computers_and_hints(club, ann, code, level):
    await open_solo(club, language=code, computers=1, dictionary=True, difficulty=level)
    await ann.send(club.channel, GAMES[code][0].split(",")[0])
    await club.wait(2)
    assert (club.game.position, club.game.asked[0]) == (3, 1)
    assert "💡" in private(await club.slash(ann, "hint"))


async def test_the_prompt_shows_every_start(club):
    await open_solo(club, language="ko")
    await club.play("노력")
    assert re.search(r"\*\*력\*\*.*\*\*역\*\*", club.last.content)


async def test_japanese_endings_and_kanji(club):
    await open_solo(club, language="ja")
    await club.play("すいか 可笑")
    assert club.last.content.startswith("💡")
    await club.play("カーテン")
    assert re.match("❌.*カーテン.*ん", club.last.content)


@pytest.mark.parametrize(
    "options",
    [
        {"language": "vi", "twist": "sound"},
        {"language": "ja", "twist": "banned"},
        {"language": "de", "theme": "idioms"},
    ],
)
async def test_what_a_language_lacks_is_named(club, ann, options):
    refusal = private(await club.slash(ann, "startgame", **options))
    assert f"Not available in {LANGUAGES[options['language']].name}" in refusal


async def test_a_default_gives_way_to_a_language_that_lacks_it(club, ann):
    await club.slash(club.mod, "settings", theme="food", twist="last-two")
    await open_solo(club, language="vi")
    assert (club.game.options.theme, club.game.options.twist) == ("food", "none")


async def test_a_host_can_add_a_list(club, ann, monkeypatch, request):
    monkeypatch.setattr(word_lists, "_from_the_host", {})
    request.addfinalizer(word_lists.lists_of.cache_clear)
    (folder := club.path.parent / "words").mkdir()
    (folder / "vi.txt").write_bytes("\ufeffHọc zinh\r\nzinh viên \r\n\r\nmột\r\n".encode())
    assert "adds 2 words; 1 other" in load_host_words(club.path)[0]
    await open_solo(club, language="vi", computers=1, dictionary=True)
    await ann.send(club.channel, "học zinh")
    await club.wait(2)
    assert "**zinh viên** (2)" in club.last.content


def test_a_hosts_list_over_the_limit_is_refused_unread(tmp_path):
    (folder := tmp_path / "words").mkdir()
    (folder / "vi.txt").write_bytes(b"\xff" * (4 * 2**20 + 1))
    with pytest.raises(SetupError, match="over the limit of 4 MB"):
        load_host_words(tmp_path / "games.db")


async def test_words_and_records_belong_to_a_language(club, ann):
    await club.slash(club.mod, "words block", word="Sonne", language="de")
    await open_solo(club, language="de")
    await club.play("Haus SONNE Straße ei")
    await open_solo(club)
    await club.play("sonne eagle ox")
    assert "sonne → eagle" in text_of(club.ending)
    assert (await club.stats(ann))["Longest word"] == "Straße (de)\neagle (en)"
    for code, length in (("de", "2 words"), ("en", "1 word")):
        board = await club.slash(ann, "leaderboard", by="chains", language=code)
        assert text_of(board.response).count(length) == 2


async def test_an_endless_chain_takes_the_servers_language(club, ann):
    await club.slash(club.mod, "settings", language="ru")
    await club.slash(club.mod, "endless start")
    await club.chain("конь нос слон")
    await club.restart()
    await club.chain("Нос")
    assert re.match("❌.*4.*Нос", club.last.content)
    assert club.store.chains.karma.of(club.guild.id, ann.id).karma > 0


async def test_private_answers_follow_the_person_and_the_channel_the_game(club, ann, monkeypatch):
    real = discord.Interaction._from_data

    def from_spain(self, data):
        real(self, data | {"locale": "es-ES"})

    monkeypatch.setattr(discord.Interaction, "_from_data", from_spain)
    assert "No hay partida" in private(await club.slash(ann, "status"))
    card = (await club.slash(ann, "startgame", players=2, language="de")).response
    assert "Ya tienes puesto" in private(await ann.click(card, label="Mitmachen"))
    await club.people[1].click(card, label="Mitmachen")
    assert "Los geht's" in club.last.content


async def test_without_the_cjk_font_the_recap_is_text(club, monkeypatch):
    monkeypatch.setattr("bot.picture.find_spec", lambda name: None)
    await open_solo(club, language="ko")
    await club.play("노력 역사 사과 바나나")
    assert (club.last.content[0], club.last.attachments) == ("📊", [])
