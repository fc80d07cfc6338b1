"""An ending shows each rating as it was counted, and fits a phone."""

import re

import pytest

from bot.features.standings import Standings, progress
from bot.store import open_store
from tests.bot.club import DAY, text_of
from tests.bot.db.test_upgrades import ANN_11, BEN_11, GUILD_11, copy_of
from tests.bot.features.games.endings import RATED, answer_round, crowd, line_with, say
from tests.bot.features.privacy.test_privacy import forget

BEN_WINS, ANN_WINS = f"{RATED} ox", f"{RATED} pen ox"


def news(club, person):
    """What follows their name, in their own line."""
    found = re.search(
        rf"^\S+ [<@\d> ]*{person.mention}[<@\d> ]* · (.*)", club.ending.content, re.MULTILINE
    )
    return found[1] if found else ""


async def game(club, words, people=2, **options):
    await club.start(people, **options)
    await club.play(words)


async def test_each_game_shows_its_rating_rank_best_and_streak(club, ann, ben):
    ratings, seen = ["1000", "1000"], []
    for words in (BEN_WINS, BEN_WINS, ANN_WINS, BEN_WINS, ANN_WINS, ANN_WINS):
        await game(club, words)
        before, ratings = ratings, await club.ratings(ann, ben)
        lines = [news(club, person).split(" · ") for person in (ann, ben)]
        assert [line[0] for line in lines] == [*map("{} → {}".format, before, ratings)]
        seen.append([line[1:] for line in lines])
        await club.wait(DAY + 1)
    assert seen == [
        [[], ["rank **1**"]],
        [[], ["⭐ personal best", "🔥 2 wins in a row"]],
        [[], []],
        [[], []],
        [[], []],
        [["rank **1**", "⭐ personal best", "🔥 2 wins in a row"], []],
    ]
    assert "2 wins in a row" in text_of((await club.slash(ann, "stats")).response)


async def test_a_rank_is_the_leaderboards_and_a_low_one_is_left_out(
    club, ben, cat, dan, monkeypatch
):
    await game(club, BEN_WINS)
    club.people[:] = cat, dan, club.people[0]
    await game(club, f"{RATED} pen ox", 3)
    board = text_of((await club.slash(cat, "leaderboard")).response)
    assert "rank **2**" in news(club, cat) and "rank **2**" in board
    monkeypatch.setattr(progress, "LOWEST_RANK", 1)
    club.people[:] = club.member("eve"), club.people[2]
    await game(club, ANN_WINS)
    assert "→" in news(club, club.people[0]) and "rank" not in news(club, club.people[0])


async def test_an_unrated_game_says_why_and_adds_to_a_streak(club, ben):
    for _ in range(2):
        await game(club, "ox")
    assert news(club, ben) == "🔥 2 wins in a row"
    assert "too short to rate" in club.ending.content and "→" not in club.ending.content


async def test_an_ending_that_is_sent_late_shows_its_own_game(club, ann, ben):
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.start()
    await club.play(RATED)
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=503, times=1000)
    await club.play("ox")
    await club.start(channel=elsewhere)
    await club.play(BEN_WINS, elsewhere)
    assert "1105 → " in club.with_button("Rematch", elsewhere).content
    async with club.downtime():
        club.env.backend.faults.clear()
    await club.wait(60)
    assert (news(club, ann), news(club, ben)) == ("1000 → 895", "1000 → 1105 · rank **1**")


async def test_a_pardon_takes_back_the_streak_and_the_best(club, ann, ben):
    await game(club, BEN_WINS)
    await game(club, BEN_WINS)
    first = news(club, ben)
    await ben.click(club.ending, label="That was chat")
    await club.play("ox")
    assert news(club, ben) == first
    assert first.endswith("personal best · 🔥 2 wins in a row")


async def test_forgetme_erases_the_streak_and_nothing_of_an_ending_is_kept(club, ben):
    await game(club, BEN_WINS)
    assert club.store.db.execute("SELECT progress FROM bookmarks").fetchall() == []
    await forget(club, ben)
    await game(club, BEN_WINS)
    assert "in a row" not in club.ending.content and news(club, ben).startswith("1000 → ")


@pytest.mark.parametrize("mode", ["classic", "knockout", "blitz", "points", "teams", "party"])
@pytest.mark.slow
async def test_the_ending_of_25_players_fits_a_phone(club, mode):
    await crowd(club, 25)
    for _ in range(2):
        await club.start(
            25, mode=mode, **{"points": {"rounds": 1}, "party": {"rounds": 1}}.get(mode, {})
        )
        played = club.game
        if mode == "party":
            await answer_round(club, club.people[:5])
        else:
            await club.play(RATED)
        while not played.ended:
            await club.slash(club.on_turn(), "play", word="ox")
        await club.wait(5)
    ending = club.ending.content
    assert len(ending.splitlines()) <= 12 and len(ending) < 1700
    winners = {club.people[seat - 1] for seat in played.ended.winners}
    assert {p for p in club.people if p.mention in line_with(club.ending, "🏆")} == winners
    for part in ("could have said", " → ", "Wins so far"):
        assert part in ending
    told = sum(bool(news(club, person)) for person in club.people)
    assert told == 25 or f"… {25 - told} more …* </stats:" in ending
    assert line_with(club.last, "📊").count("<@") == (0 if mode == "party" else 8)


async def test_a_team_is_named_and_all_of_it_get_the_same_change(club, ann, ben, cat, dan):
    await game(club, BEN_WINS)
    await crowd(club, 5)
    await club.start(5, mode="teams", lives=1)
    await say(club, *zip(club.people, [*RATED.split(), "ox"], strict=True))
    assert f"🏆 🔵 **Team B**: {ben.mention} and {dan.mention} share" in club.ending.content
    assert f"\n🔴 {cat.mention} " in club.ending.content
    pairs = [re.match(r"(\d+) → (\d+)", news(club, p)).groups() for p in club.people]
    assert [after for _, after in pairs] == await club.ratings(*club.people)
    changes = [int(after) - int(before) for before, after in pairs]
    assert changes[0] == changes[2] == changes[4] < 0 < changes[1] == changes[3]


@pytest.mark.parametrize("is_saboteur", [False, True])
async def test_a_latecomer_shares_a_teams_loss_but_not_its_gain(club, ann, ben, dan, is_saboteur):
    await club.start(3, mode="teams")
    await club.play(RATED)
    await club.slash(dan, "joingame")
    await say(club, *([(ann, "pen"), (dan, "ox")] if is_saboteur else [(ann, "ox")]))
    assert await club.ratings(ben, dan) == (["895", "895"] if is_saboteur else ["1105", "Unrated"])


async def test_a_deserter_loses_though_their_team_wins(club, ann, ben, cat, dan):
    await club.start(4, mode="teams", lives=1)
    await say(club, *zip(club.people, RATED.split(), strict=True))
    await club.slash(dan, "leavegame")
    await say(club, (ann, "ox"))
    assert await club.ratings(*club.people) == ["895", "1105", "895", "895"]
    assert [(await club.stats(p))["Losses"] for p in club.people] == ["1", "0", "1", "1"]
    assert dan.mention not in line_with(club.ending, "🏆")


async def test_teammates_have_not_met_and_a_teams_timeout_is_nobodys_mistake(club, ann, cat):
    await club.start(4, mode="teams", lives=1, timer=30)
    await say(club, *zip(club.people, RATED.split(), strict=True))
    await club.wait(40)
    assert {(await club.stats(p))["Usual mistake"] for p in club.people} == {"None yet"}
    club.people[1] = cat
    await game(club, BEN_WINS)
    assert int(*await club.ratings(cat)) - 895 > 90


async def test_a_party_is_rated_among_those_who_began_it(club, ann, ben, cat):
    await club.start(mode="party", rounds=2)
    for _ in range(2):
        await answer_round(club, [cat, ann])
    await club.wait(5)
    assert f"🏆 {cat.mention} wins" in club.ending.content
    assert news(club, cat).endswith("points · joined late, so not rated")
    assert "1000 → 1105" in news(club, ann) and "1000 → 895" in news(club, ben)
    figures = [await club.stats(person) for person in (ann, ben, cat)]
    assert [(each["Wins"], each["Words"], each["Rating"]) for each in figures] == [
        ("0", "2", "1105"),
        ("0", "0", "895"),
        ("1", "2", "Unrated"),
    ]
    assert "· 2 words" in text_of((await club.slash(ann, "leaderboard", by="chains")).response)


async def test_a_party_that_nobody_scored_in_has_no_winner_and_no_loser(club, ann):
    await club.start(mode="party", rounds=1)
    await club.slash(ann, "play", word="ox")
    await club.wait(40)
    assert "Nobody scored" in club.ending.content and "🏆" not in club.ending.content
    figures = await club.stats(ann)
    assert [figures[name] for name in ("Wins", "Losses", "Usual mistake")] == ["0", "0", "None yet"]


def test_after_an_upgrade_a_personal_best_has_to_beat_the_rating_of_then(tmp_path):
    with open_store(copy_of("11-awkward", tmp_path)) as store:
        ann, ben = (Standings(store.db).of(GUILD_11, user) for user in (ANN_11, BEN_11))
    assert (ann.best_rating, ben.best_rating, ann.streak) == (1138, 1000, 0)
