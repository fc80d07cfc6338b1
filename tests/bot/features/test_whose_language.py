"""What one person sees is in their own language, and what the channel sees is in the game's."""

import re

import discord
import pytest

from bot.channel.wording.rules import rules
from bot.platform.i18n import use_locale
from referee.clashes import choices_in
from referee.languages import LANGUAGES
from tests.bot.club import help_pages, labels, private, text_of
from tests.wire.seed import seed_game

CHINESE_NAME = LANGUAGES["zh"].name


def chinese_in(text, *words):
    """Any Chinese besides the language's name and the words of the game."""
    return set(re.findall("[\u3000-\u9fff\uff00-\uffef]", text)) - set(CHINESE_NAME).union(*words)


@pytest.fixture
def speak(monkeypatch):
    """Sets everyone's Discord language."""
    real = discord.Interaction._from_data

    def speak(locale):
        def from_data(self, data):
            real(self, data | {"locale": locale})

        monkeypatch.setattr(discord.Interaction, "_from_data", from_data)

    return speak


async def test_help_tells_the_rules_that_are_played_here_in_the_readers_language(club, ann):
    await club.slash(club.mod, "settings", language="ja")
    first, *_ = (await help_pages(club, ann)).values()
    assert "Say a word of **2+ kana** that starts with the **last kana**" in first
    assert "A word that ends in ん loses." in first


async def test_no_private_answer_is_in_the_servers_language(club, ann):
    answers = [
        private(await club.slash(club.mod, "settings", language="zh")),
        private(await club.slash(club.mod, "words list")),
        private(await club.slash(ann, "status")),
        private(await club.slash(ann, "daily")).partition("📍")[0],
        private(await club.slash(ann, "startgame", players=2, twist="banned")),
        private(await club.slash(ann, "define", word="two words")),
        private(await club.slash(ann, "forgetme")),
        *(await help_pages(club, club.mod)).values(),
    ]
    others = [language.name for language in LANGUAGES.values()]
    assert [chinese_in(text, *others) for text in answers] == [set()] * len(answers)


async def test_an_open_lobby_is_shown_to_you_in_your_language(club, ann, ben):
    await club.slash(club.mod, "settings", language="zh")
    await club.slash(ann, "startgame")
    assert chinese_in(text_of(club.last))
    for command in ("status", "startgame"):
        answer = (await club.slash(ben, command)).response
        assert answer.ephemeral != bool(chinese_in(text_of(answer)))


async def test_a_table_speaks_its_language_to_the_channel_and_yours_to_you(club, begin, ann, ben):
    await begin(language="zh")
    assert chinese_in(text_of(club.posts()[0]))
    await ann.send(club.channel, "银行")
    status = private(await club.slash(ben, "status"))
    assert "starts with the **last character**" in status
    assert not chinese_in(status, "银行")
    assert not chinese_in(private(await club.slash(ann, "hint")))
    assert private(await club.slash(ben, "hint")).startswith("💡 Try **行")


async def test_an_english_game_is_explained_to_a_japanese_reader_in_japanese(club, begin, speak):
    speak("ja")
    await begin()
    assert rules("en") in text_of(club.posts()[0])
    with use_locale("ja"):
        translated = rules("en")
    assert "「ん」" not in translated
    for command in ("status", "help"):
        answer = private(await club.slash(club.mod, command))
        assert translated in answer
        assert "Say a word" not in answer


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_rules_state_each_languages_own_link_and_shortest_word(code):
    language = LANGUAGES[code]
    links = ["none", *({"last-two", *language.links} & {*choices_in(code, "twist")})]
    told = [rules(code, twist) for twist in links]
    assert len(set(told)) == len(links)
    shortest = "**exactly two " if language.parts == 2 else f"**{language.min_letters}+ "
    assert all(shortest in text for text in told)


async def test_your_own_copy_of_a_leaderboard_stays_in_your_language(club, ann, ben):
    words = ["bus", "sun", "nap", "pig", "gate", "ox"]
    for number in range(11):
        players = [club.member(f"p{number}").id, 99]
        seed_game(club.store, club.env.backend.snowflake, 7, players, words, guild_id=club.guild.id)
    await club.slash(club.mod, "settings", language="zh")
    board = (await club.slash(ann, "leaderboard", by="wins")).response
    own = (await ben.click(board, label=labels(board.message)[1])).response
    await ben.click(own, label="Previous")
    assert "page 1 of 2" in text_of(own)
