import pytest

from referee.word_lists import word_list
from tests.bot.club import private


def legal_word(game):
    return next(word for word in word_list().starting(game.link) if not game.check(word))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
async def test_a_computer_answers_after_a_pause(club, ann, difficulty):
    await club.start(1, computers=1, difficulty=difficulty)
    await club.play("gate")
    assert "🤖 Computer is thinking" in club.last.content
    with club.requests() as made:
        await club.wait(2)
    assert len(made) == 1
    assert club.last.content.startswith("🤖 **e")
    assert club.pinged(club.last) == {ann.id}
    await club.play(legal_word(club.game))
    assert "(3)" in club.last.content


async def test_a_word_sent_before_the_computers_was_shown_is_no_move(club, ann):
    await club.start(1, computers=1)
    await club.play("gate")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.wait(1.6)
    await ann.send(club.channel, "ok")
    await club.wait(2)
    assert (club.game.asked[0], club.game.position) == (1, 3)


async def test_a_person_can_beat_easy(club, ann):
    await club.start(1, computers=1, difficulty="easy")
    game = club.game
    while not game.ended:
        await club.play(legal_word(game))
        await club.wait(2)
    assert "**Player 2** 🤖 Computer is out" in club.ending.content
    assert f"{ann.mention} wins" in club.ending.content


async def test_a_game_ends_when_no_person_is_left(club):
    await club.start(1, computers=3, mode="knockout")
    await club.play("ox")
    assert "🤖 Computer 1, 🤖 Computer 2 and 🤖 Computer 3 share the win" in club.ending.content


async def test_a_computers_turn_survives_a_restart(club, ann):
    await club.start(1, computers=2)
    await club.play("gate")
    await club.restart()
    await club.wait(2)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.wait(1.5)
    await club.restart()
    assert f"(3) · {ann.mention}, your letter" in club.last.content
    await club.play(legal_word(club.game))
    assert "(4)" in private(await club.slash(ann, "status"))


@pytest.mark.logs_errors
async def test_a_computer_waits_out_a_full_disk(club):
    await club.start(1, computers=1)
    await club.play("gate")
    with club.disk_full():
        await club.wait(100)
    assert sum("cannot save" in post.content for post in club.posts()) == 1
    await club.wait(31)
    assert club.game.position == 3
