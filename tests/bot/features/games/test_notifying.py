"""Only someone who has looked away is notified."""

import pytest

from tests.bot.club import endless_words


@pytest.fixture
def notified(club):
    """Gives the people whom the bot has notified since it was last called, once for each time."""
    told = set()

    def notified():
        new = [message for message in club.posts() if message.id not in told]
        told.update(message.id for message in new)
        loud = (message for message in new if not message.flags.suppress_notifications)
        return [user for message in loud for user in sorted(club.pinged(message))]

    return notified


@pytest.mark.parametrize("options", [{}, {"timer": 30}, {"mode": "teams"}, {"mode": "points"}])
async def test_a_brisk_game_notifies_nobody_after_its_first_round(club, notified, options):
    await club.start(4, **options)
    words = endless_words()
    for person in club.people:
        await person.send(club.channel, next(words))
    assert {*notified()} == {person.id for person in club.people}
    with club.requests() as made:
        for _ in range(15):
            await club.wait(9)
            await club.play(next(words))
    assert (notified(), len(made)) == ([], 15)
    assert club.on_turn().id in club.pinged(club.last)


@pytest.mark.parametrize(("timer", "patience"), [(0, 20), (10, 5), (30, 15), (100, 20)])
async def test_someone_who_does_not_answer_is_notified_once(club, notified, ann, timer, patience):
    await club.start(timer=timer)
    await club.play("gate earth")
    notified()
    with club.silence():
        await club.wait(patience - 1)
    await club.wait(2)
    assert notified() == [ann.id]
    assert f"{ann.mention}, your letter is **H**" in club.last.content
    await club.wait(80)
    assert notified() == []


async def test_someone_who_is_talking_is_nudged_only_once_they_stop(club, notified, ann):
    await club.start()
    await club.play("gate earth")
    notified()
    for _ in range(3):
        await club.wait(15)
        await ann.send(club.channel, "let me think about it")
    assert notified() == []
    await club.wait(21)
    assert notified() == [ann.id]


async def test_someone_who_was_away_is_notified_by_the_prompt_alone(club, notified, ann, ben):
    await club.start(timer=300)
    await club.play("gate")
    await club.wait(130)
    notified()
    await ben.send(club.channel, "earth")
    assert notified() == [ann.id]
    with club.silence():
        await club.wait(100)


async def test_a_verdict_spares_its_player_and_calls_the_next(club, notified, ben, cat):
    await club.start(3, lives=2)
    await club.play("gate")
    notified()
    await ben.send(club.channel, "zebra")
    assert notified() == [cat.id]


async def test_one_teammate_who_is_looking_is_enough(club, notified, ann, ben, cat):
    await club.start(4, mode="teams")
    await ann.send(club.channel, "gate")
    notified()
    await ben.send(club.channel, "earth")
    assert notified() == []
    await club.wait(21)
    assert notified() == [ann.id, cat.id]


async def test_the_last_short_turns_of_a_blitz_nudge_nobody(club, notified):
    await club.start(mode="blitz")
    words = endless_words()
    while club.game.seconds > 12:
        await club.play(next(words))
    notified()
    with club.silence():
        await club.wait(club.game.seconds - 1)


async def test_people_who_were_just_talking_are_not_notified_of_the_start(club, notified, ann, ben):
    await ann.send(club.channel, "who wants a game?")
    await ben.send(club.guild.create_text_channel("elsewhere"), "me, in a moment")
    await club.start()
    assert notified() == [ben.id]
    await club.slash(ann, "play", word="gate")
    await club.slash(ben, "play", word="ox")
    await ann.click(club.ending, label="Rematch")
    notified()
    await ben.click(club.with_button("Join"), label="Join")
    assert "Game on" in club.last.content
    assert notified() == []
