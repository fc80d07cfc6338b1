"""`/define` leads with the everyday sense, and an ending quotes a noun as a noun."""

import pytest

from tests.bot.features.games.endings import block, everyday


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("make", "📖 **make** (verb): create or produce"),
        ("threw", "📖 **threw** (verb, from throw): propel"),
        ("Shorts", "(noun): trousers"),
        ("charger", "📖 **charger** (noun): a device"),
    ],
)
async def test_define_leads_with_the_everyday_sense(club, ann, word, line):
    await club.slash(ann, "define", word=word)
    assert line in club.last.content.splitlines()[0]


async def test_an_ending_quotes_the_noun_of_a_word_that_leads_with_its_verb(club, ann):
    await club.slash(ann, "define", word="zoom")
    assert "(verb)" in club.last.content.splitlines()[0]
    await block(club, ", ".join(word for word in everyday("z") if word != "zoom"))
    await club.start()
    await club.play("quiz tower")
    assert "could have said **zoom**: a lens" in club.ending.content
