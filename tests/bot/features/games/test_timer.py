import pytest

from tests.bot.club import pick, private

HISTORY = ("GET", "/channels/*/messages")


async def test_running_out_is_a_mistake_at_the_position_that_was_due(club, ben):
    await club.start(timer=30)
    await club.wait(20)
    with club.requests() as made:
        await club.play("gate")
    assert len(made) == 1
    assert f"⏱️ 30 s, ends <t:{round(club.env.now().timestamp()) + 30}:R>" in club.last.content
    with club.silence():
        await club.wait(30)
    await club.wait(1)
    assert f"**Player 2** {ben.mention} is out at **word 2**: time ran out" in club.ending.content


async def test_in_knockout_the_turn_passes_with_a_fresh_clock(club, ben):
    await club.start(timer=10, lives=2)
    await club.wait(11)
    assert "loses a life at **word 1**: time ran out" in club.last.content
    await club.wait(9)
    await ben.send(club.channel, "gate")
    assert "**gate** (1)" in club.last.content


async def test_the_clock_starts_when_the_prompt_is_posted(club):
    await club.start(timer=10)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=5)
    await club.play("gate")
    await club.wait(31 + 9)
    assert f"<t:{round(club.env.now().timestamp()) + 1}:R>" in club.last.content
    await club.play("earth")
    assert "**earth** (2)" in club.last.content


async def test_a_word_that_was_sent_in_time_but_not_delivered_counts(club, ann, ben):
    await club.start(timer=10)
    await club.wait(9.9)
    word = club.unheard(ann, "gate")
    club.unheard(ben, "hello")
    await club.wait(1)
    await club.deliver(word)
    assert (list(club.game.chain.positions), club.game.asked[0]) == (["gate"], 2)


async def test_an_undelivered_illegal_word_is_judged_as_live(club, ann):
    await club.start(timer=10)
    club.unheard(ann, "ox")
    await club.wait(11)
    assert "“ox” has fewer than 3 letters" in club.ending.content


async def test_a_word_stamped_after_the_deadline_is_late(club, ann):
    await club.start(timer=10)
    await club.wait(10.1)
    await ann.send(club.channel, "gate")
    await club.wait(1)
    assert "time ran out" in club.ending.content


async def test_if_the_bot_cannot_look_the_clock_starts_again(club):
    await club.start(timer=10)
    club.env.inject_error(*HISTORY, status=503)
    await club.wait(11)
    assert "clock starts again" in club.last.content
    await club.wait(9)
    await club.play("gate")
    assert "**gate** (1)" in club.last.content


async def test_without_history_nobody_is_timed_out(club):
    await club.start(timer=10)
    club.deny(read_message_history=True)
    await club.wait(11)
    assert "nobody out" in club.ending.content


async def test_a_restart_never_runs_out_a_clock(club, ann, ben):
    await club.start(timer=10)
    async with club.downtime():
        await club.wait(300)
        await ann.send(club.channel, "gate")
        await club.wait(300)
    assert f"{ben.mention}, your letter is **E** · ⏱️ 10 s" in club.last.content
    await club.wait(9)
    await club.restart()
    await club.wait(9)
    assert club.game.lives == {1: 1, 2: 1}
    await club.wait(2)
    assert "time ran out" in club.ending.content


@pytest.mark.logs_errors
async def test_a_full_disk_never_runs_out_a_clock(club):
    await club.start(timer=10)
    with club.disk_full():
        await club.wait(25)
    await club.play("gate")
    assert "**gate** (1)" in club.last.content


async def test_a_long_clock_gets_no_reminder(club):
    await club.start(timer=300)
    with club.silence():
        await club.wait(299)


@pytest.mark.parametrize("options", [{"timer": 15}, {"timer": 60, "twist": "faster"}])
async def test_a_timer_that_slow_mode_makes_impossible_is_refused(club, ann, options):
    club.env.backend.edit_channel(club.channel.id, {"rate_limit_per_user": 15})
    assert "Slow mode" in private(await club.slash(ann, "startgame", players=2, **options))
    await club.start(timer=20)


async def test_so_is_a_preset_with_such_a_timer(club, ann):
    await club.slow_mode(30)
    card = (await club.slash(ann, "startgame")).response
    assert "Slow mode" in private(await pick(ann, card, "Knockout"))


async def test_endless_talk_in_slow_mode_still_runs_out(club, ann):
    await club.slow_mode(5)
    await club.start(timer=20)
    for _ in range(6):
        await club.wait(6)
        await ann.send(club.channel, "wait, I nearly have it")
    with club.requests() as made:
        await club.wait(10)
    assert "time ran out" in club.ending.content
    assert [request.method for request in made].count("GET") == 1
