"""Wins so far belongs to a channel's evening."""

import pytest

from tests.bot.features.daily.test_reset_scores import clear
from tests.bot.features.games.endings import answer_round, crowd, line_with, say
from tests.bot.features.privacy.test_privacy import forget

HOUR = 3600


def score(club, message=None):
    text = line_with(message or club.ending, "Wins so far").partition(": ")[2]
    for person in club.people:
        text = text.replace(person.mention, person.name)
    return text


async def ben_wins(club, channel=None, **options):
    await club.start(channel=channel, **options)
    await club.play("ox", channel)


async def test_it_runs_across_modes_and_fresh_games_and_a_restart(club, ann, ben, cat):
    await ben_wins(club)
    assert score(club) == ""
    card = await club.start(4, mode="teams", lives=1)
    assert score(club, card) == "ben 1, ann 0"
    await say(club, (ann, "ox"))
    await club.start(3, mode="party", rounds=1)
    await club.restart()
    await club.wait(5)
    await answer_round(club, [cat, ann, ben])
    await club.wait(5)
    assert score(club) == "ben 2, cat 1, dan 1, ann 0"


async def test_an_older_rematch_button_does_not_roll_it_back(club, ann):
    await ben_wins(club)
    first = club.ending
    await ben_wins(club)
    card = (await ann.click(first, label="Rematch")).response
    assert score(club, card) == "ben 2, ann 0"


@pytest.mark.parametrize(("hours", "left"), [(11, "ben 3, ann 0"), (13, "")])
async def test_twelve_hours_with_no_game_end_it(club, hours, left):
    for pause in (0, 11, hours):
        await club.wait(pause * HOUR)
        await ben_wins(club)
    assert score(club) == left
    await ben_wins(club)
    assert score(club) == ("ben 4, ann 0" if left else "ben 2, ann 0")


async def test_another_channel_has_its_own(club):
    await ben_wins(club, club.guild.create_text_channel("elsewhere"))
    await ben_wins(club)
    assert score(club) == ""


async def test_games_in_threads_count_for_their_channel(club):
    await club.start(thread=True)
    (thread,) = club.channel.threads
    await club.play("ox", thread)
    await ben_wins(club, thread)
    await ben_wins(club)
    assert score(club) == "ben 3, ann 0"


@pytest.mark.parametrize(("earlier", "left"), [(0, ""), (1, "ann 1, ben 1")])
async def test_a_pardon_takes_its_win_back(club, ben, earlier, left):
    for _ in range(earlier + 1):
        await ben_wins(club)
    await ben.click(club.ending, label="That was chat")
    await club.play("gate ox")
    assert score(club) == left


@pytest.mark.parametrize("how", ["forgetme", "reset"])
async def test_someones_wins_go_with_their_figures(club, ann, ben, cat, how):
    await ben_wins(club)
    club.people[1] = cat
    await club.start()
    await (
        forget(club, ben)
        if how == "forgetme"
        else club.slash(club.mod, "moderate reset", member=ben)
    )
    await club.play("ox")
    assert score(club) == "cat 1, ann 0"


async def test_clearing_the_servers_scores_ends_it(club):
    await ben_wins(club)
    await clear(club, club.people[0])
    await ben_wins(club)
    assert score(club) == ""


async def test_a_crowd_shows_only_its_leaders(club):
    await crowd(club, 10)
    await club.start(10, mode="knockout")
    await club.play("ox " * 9)
    assert score(club, await club.start(10)) == "guest9 1"
    await club.play("ox")
    assert (score(club).count(", "), score(club)[-1]) == (8, "…")


async def test_no_query_of_an_ending_reads_a_whole_table(club):
    await ben_wins(club)
    queries = []
    club.store.db.set_trace_callback(queries.append)
    await ben_wins(club)
    club.store.db.set_trace_callback(None)
    own = {query for query in queries if "evenings" in query or "home_id !=" in query}
    plans = [step[3] for q in own for step in club.store.db.execute(f"EXPLAIN QUERY PLAN {q}")]
    assert plans and [step for step in plans if "SCAN" in step or "TEMP" in step] == []


async def test_an_evening_that_is_over_is_erased(club):
    await ben_wins(club)
    await club.wait(11 * HOUR)
    assert len(club.store.db.execute("SELECT * FROM evenings").fetchall()) == 2
    await club.wait(3 * HOUR)
    assert club.store.db.execute("SELECT * FROM evenings").fetchall() == []


async def test_there_is_no_score_before_a_win(club):
    await club.start()
    await club.slash(club.mod, "stopgame")
    assert score(club, await club.start()) == ""
