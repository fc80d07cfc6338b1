import pytest

from tests.bot.club import private, text_of


async def test_a_whole_game(club, ann, ben, cat):
    await club.start(3, mode="knockout", lives=2)
    await club.play("gate hat")
    assert club.last.content == (
        f"💔 **Player 2** {ben.mention} loses a life at **word 2**: "
        f"“hat” does not start with **E**. 1 life left.\n{cat.mention}, your letter is **E**"
    )
    await club.play("earth hat")
    assert "**hat** (4)" in club.last.content
    await club.play("ox")
    assert f"**Player 2** {ben.mention} is out at **word 5**" in club.last.content
    assert "Manage Messages" in private(await club.slash(ben, "stopgame"))
    await club.play("tooth hat")
    assert "“hat” was already said as word 4" in club.last.content
    await club.restart()
    await club.play("heart ox")
    assert f"**Player 1** {ann.mention} is out at **word 9**" in club.ending.content
    places = [line.partition(" · ")[0] for line in text_of(club.ending).splitlines()[-3:]]
    assert places == [f"🥇 {cat.mention}", f"🥈 {ann.mention}", f"🥉 {ben.mention}"]


async def test_an_answer_to_the_wrong_word_costs_nothing(club, ann, ben, cat):
    await club.start(3, mode="knockout")
    await club.burst((ann, "gate"), (ben, "hat"), (cat, "tea"))
    assert "“tea” follows a word that did not count" in club.last.content
    assert (list(club.game.lives), club.game.position) == ([1, 3], 3)
    await cat.send(club.channel, "zebra")
    assert f"{cat.mention} is out at **word 3**" in club.ending.content


async def test_it_costs_nothing_even_when_delivered_after_the_announcement(club, ann, ben):
    await club.start(lives=2)
    slip, answer = club.unheard(ann, "ox"), club.unheard(ben, "xi")
    await club.deliver(slip)
    await club.deliver(answer)
    assert club.game.lives == {1: 1, 2: 2}


async def test_a_legal_word_before_the_announcement_counts(club, ann, ben):
    await club.start(lives=2)
    await club.burst((ann, "ox"), (ben, "gate"))
    assert "loses a life at **word 1**" in club.last.content
    assert "**gate** (2)" in club.last.content


@pytest.mark.parametrize("meanwhile", ["what happened", "gate"])
async def test_a_mistake_stored_before_a_crash_is_announced_after_it(club, ben, meanwhile):
    await club.start(lives=2)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.play("ox")
    async with club.downtime():
        await ben.send(club.channel, meanwhile)
    assert "loses a life at **word 1**" in club.last.content


async def test_news_too_long_for_one_message_is_split_and_none_is_lost(club):
    club.people += [club.member(f"guest{number}") for number in range(21)]
    await club.start(25, mode="knockout")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    for person in club.people[:24]:
        await club.slash(person, "leavegame")
    await club.wait(2)
    assert sum(post.content.count("left the game") for post in club.posts()) == 24
    assert f"{club.people[24].mention} wins" in club.ending.content
