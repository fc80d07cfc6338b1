import pytest

from tests.bot.club import labels, private, text_of
from tests.wire.seed import seed_game


async def board(club, person, **options):
    return (await club.slash(person, "leaderboard", **options)).response


async def test_a_classic_game_is_won_by_all_who_are_not_out(club, ann, ben, cat):
    await club.start(3)
    await club.play("gate elephant tqwertyuiopg gas sun nzzg gate")
    loser, winner, masher = [await club.stats(person) for person in (ann, ben, cat)]
    assert int(loser.pop("Rating")) < 1000 < int(winner["Rating"]) == int(masher["Rating"])
    assert loser == {
        "Games": "1",
        "Wins": "0",
        "Losses": "1",
        "Words": "2",
        "Longest word": "gate",
        "Usual mistake": "Repeats (1)",
    }
    assert (winner["Wins"], winner["Longest word"]) == ("1", "elephant")
    assert (masher["Wins"], masher["Words"], masher["Longest word"]) == ("1", "0", "None yet")
    assert f"{cat.name} · 4 words" in text_of(await board(club, ann, by="chains"))


async def test_ratings_follow_the_finishing_order(club):
    await club.start(4, mode="knockout")
    await club.play("bus sun nap pic cat tea ant top ox ox ox")
    ratings = [int((await club.stats(person))["Rating"]) for person in club.people]
    assert ratings == sorted(set(ratings))


async def test_the_mistake_made_most(club, ann):
    await club.start(1, lives=3)
    await club.play("gate ox hat pot")
    assert (await club.stats(ann))["Usual mistake"] == "Wrong letter (2)"


@pytest.mark.parametrize("options", [{"people": 1}, {"people": 2, "computers": 1}])
async def test_solo_games_and_games_with_computers_are_unrated(club, ann, options):
    await club.start(**options)
    await club.play("ox")
    assert (await club.stats(ann))["Rating"] == "Unrated"


async def test_stopping_at_once_concedes_a_game_that_is_too_short_to_rate(club, ann, ben):
    await club.start()
    await club.slash(ann, "stopgame")
    figures = [await club.stats(person) for person in (ann, ben)]
    assert [(f["Wins"], f["Losses"], f["Rating"]) for f in figures] == [
        ("0", "1", "Unrated"),
        ("1", "0", "Unrated"),
    ]


async def test_an_expired_game_is_nobodys_loss(club, ann):
    await club.start()
    await club.wait(3601)
    figures = await club.stats(ann)
    assert (figures["Games"], figures["Losses"], figures["Rating"]) == ("1", "0", "Unrated")


async def test_leaving_is_a_rated_loss_but_not_from_a_lobby(club, ann):
    await club.slash(ann, "startgame", players=2)
    await club.slash(ann, "leavegame")
    assert "has not finished a game" in text_of((await club.slash(ann, "stats")).response)
    await club.start()
    await club.play("gate earth hat top")
    await club.slash(ann, "leavegame")
    figures = await club.stats(ann)
    assert figures["Losses"] == "1"
    assert int(figures["Rating"]) < 1000


async def test_a_game_counts_once_across_a_crash_before_its_announcement(club, ben):
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.play("ox")
    await club.restart()
    await club.restart()
    assert (await club.stats(ben))["Games"] == "1"


@pytest.mark.logs_errors
async def test_an_ending_and_its_totals_are_stored_together_or_not_at_all(club, ann, ben):
    await club.start()
    club.store.db.execute(
        f"CREATE TEMP TRIGGER full BEFORE INSERT ON standings "
        f" WHEN new.person_id = (SELECT id FROM people WHERE user_id = {ben.id})"
        " BEGIN SELECT raise(ABORT, 'full'); END"
    )
    await club.play("ox")
    await club.restart()
    assert await club.stats(ann) == {}
    await club.play("ox")
    assert (await club.stats(ann))["Games"] == "1"


async def test_figures_never_cross_between_servers(club, ann):
    await club.start()
    await club.play("bus sun nap pig gate ox")
    other = club.env.create_guild("Other")
    channel, ann_there = other.create_text_channel("games"), other.add_member(ann.user)
    await club.env.settle()
    assert "has not finished" in text_of((await ann_there.slash(channel, "stats")).response)
    for by in ("rating", "wins", "words", "chains"):
        assert f"{ann.name} " in text_of(await board(club, ann, by=by))
        assert "Nobody" in text_of((await ann_there.slash(channel, "leaderboard", by=by)).response)


async def test_the_leaderboard_is_paged_shares_ranks_and_shows_the_callers_own(club, ann, ben):
    new_id, ids = club.env.backend.snowflake, [club.member(f"p{n}").id for n in range(11)]
    words = ["bus", "sun", "nap", "pig", "gate", "ox"]
    for winner in [ids[0], ids[0], *ids, *ids[1:], ann.id]:
        seed_game(club.store, new_id, 7, [winner, 99], words, guild_id=club.guild.id)
    first = await board(club, ann, by="wins")
    assert "**1.** p0 · 3 wins\n**2.** p1 · 2 wins\n**2.** p2 · 2 wins" in text_of(first)
    assert f"{ann.name}: rank **12** · 1 win" in text_of(first)
    assert club.pinged(first.message) == set()
    assert labels(first.message) == ["Previous", "Next"]

    assert f"{ben.name}: not ranked" in private(await ben.click(first, label="Next"))
    assert "page 1 of 2" in text_of(first)
    await ann.click(first, label="Next")
    assert f"**2.** p10 · 2 wins\n**12.** {ann.name} · 1 win" in text_of(first)
