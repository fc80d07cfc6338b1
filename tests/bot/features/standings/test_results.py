"""What an ending announces is what the standings count."""

import itertools

import pytest

from tests.bot.club import DAY, text_of
from tests.bot.features.privacy.test_privacy import forget

TWO_EACH = "gate earth hat top"
RESET = "moderate reset"
PERIODS = ("all", "week", "month")


async def figure(club, name):
    return [(await club.stats(person)).get(name) for person in club.people[:3]]


def why_unrated(club):
    """The ending's line about ratings, if it has one."""
    return "".join(line for line in club.ending.content.splitlines() if line.startswith("⚖️"))


async def assert_announced_wins_count(club):
    (line,) = [line for line in club.ending.content.splitlines() if "🏆" in line]
    boards = [await club.slash(club.mod, "leaderboard", by="wins", period=p) for p in PERIODS]
    for person in club.people:
        has_won = person.mention in line
        assert (await club.stats(person)).get("Wins", "0") == str(int(has_won))
        assert all((f"{person.name} · 1 win" in text_of(b.response)) == has_won for b in boards)


async def go_out(club, how):
    person = club.on_turn()
    if how == "forgetme":
        await forget(club, person)
    elif how == "giving up":
        await person.click((await club.slash(person, "status")).response, label="Give up")
    elif how == "idling":
        await club.wait(121)
        other = club.people[1] if person is club.people[0] else club.people[0]
        await other.click(club.last, label="Play on without them")
    else:
        await club.slash(person, how)


@pytest.mark.parametrize("mode", ["classic", "knockout", "points"])
@pytest.mark.parametrize("how", ["leavegame", "stopgame", "forgetme", "giving up", "idling"])
async def test_one_who_never_plays_a_word_takes_nothing_from_the_others(club, ann, mode, how):
    await club.start(2, mode=mode, **({"rounds": 1} if mode == "points" else {}))
    await club.play("gate")
    await go_out(club, how)
    assert f"{ann.mention} wins" in club.ending.content
    await assert_announced_wins_count(club)
    assert "too short to rate" in why_unrated(club)
    assert await club.ratings(ann) == ["Unrated"]


@pytest.mark.parametrize("mode", ["classic", "knockout", "points"])
@pytest.mark.parametrize("how", ["leavegame", "stopgame", "forgetme", "giving up", "idling"])
async def test_one_who_goes_out_after_one_word_leaves_the_game_rated(club, ann, mode, how):
    await club.start(3, mode=mode, **({"rounds": 2} if mode == "points" else {}))
    await club.play("grandmother rat top pineapple")
    await go_out(club, how)
    if club.channel.id in club.bot.registry.by_channel:
        await club.play("ox")
    await assert_announced_wins_count(club)
    assert (int(*await club.ratings(ann)) > 1000, why_unrated(club)) == (True, "")


async def test_a_latecomer_who_is_announced_has_won(club, cat):
    await club.start()
    await club.slash(cat, "joingame")
    await club.play("ox")
    assert cat.mention in club.ending.content
    await assert_announced_wins_count(club)


async def test_a_moderator_who_is_out_and_stops_the_game_concedes_it(club):
    club.people[0] = club.mod
    await club.start(3, mode="knockout")
    await club.play(f"{TWO_EACH} pen net ox")
    await club.slash(club.mod, "stopgame")
    assert await figure(club, "Wins") == ["0", "1", "1"]
    await assert_announced_wins_count(club)


@pytest.mark.parametrize(
    ("words", "is_rated"),
    [("gate earth hat ox", False), ("gate earth hat tqzzk ox", False), (f"{TWO_EACH} ox", True)],
)
async def test_a_rating_takes_four_real_words(club, words, is_rated):
    await club.start()
    await club.play(words)
    assert ("Unrated" not in await figure(club, "Rating")) == is_rated
    assert ("too short to rate" not in why_unrated(club)) == is_rated


async def test_the_reason_outlives_a_crash_before_the_ending_is_sent(club):
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.play("ox")
    await club.restart()
    assert "too short to rate" in why_unrated(club)


async def test_a_pardoned_short_game_can_still_be_rated(club, ben):
    await club.start()
    await club.play("ox")
    await ben.click(club.ending, label="That was chat")
    await club.play(f"{TWO_EACH} ox")
    assert (why_unrated(club), await figure(club, "Wins")) == ("", ["0", "1", None])


@pytest.mark.parametrize(
    ("options", "why"), [({"people": 1}, "one player"), ({"computers": 1}, "a computer")]
)
async def test_a_game_alone_or_with_a_computer_says_why_it_is_unrated(club, options, why):
    await club.start(**options)
    await club.play("ox")
    assert why in why_unrated(club)


@pytest.mark.parametrize("how", ["agreed", "idle", "moderator"])
async def test_a_game_with_no_result_says_why_it_is_unrated(club, ann, ben, how):
    await club.start()
    await club.play(TWO_EACH)
    if how == "agreed":
        for person in (ann, ben):
            await club.slash(person, "stopgame", vote=True)
    elif how == "idle":
        await club.wait(3601)
    else:
        await club.slash(club.mod, "stopgame")
    assert "not finished" in why_unrated(club)
    assert await club.ratings(ann, ben) == ["Unrated", "Unrated"]


async def test_a_tie_of_the_whole_table_says_why_it_is_unrated(club, ann, ben):
    await club.start(mode="points", rounds=2)
    await club.play("cat top pen net")
    assert "share one place" in why_unrated(club)
    assert await club.ratings(ann, ben) == ["Unrated", "Unrated"]
    await assert_announced_wins_count(club)


async def test_with_tied_winners_the_last_player_loses_points(club):
    await club.start(4, mode="points", rounds=1)
    await club.play("house earth hand dog")
    first, also_first, third, last = map(int, await club.ratings(*club.people))
    assert first == also_first > 1000 > third > last


async def test_mistakes_are_not_words_played(club):
    await club.start(lives=3)
    await club.play("ox ox ox ox ox")
    assert await figure(club, "Rating") == ["Unrated", "Unrated", None]


async def test_an_early_leaver_is_last_and_spoils_nothing(club, cat):
    await club.start(3, mode="knockout")
    await club.slash(cat, "leavegame")
    await club.play(f"{TWO_EACH} ox")
    loser, winner, leaver = map(int, await figure(club, "Rating"))
    assert winner > loser > leaver
    assert await figure(club, "Wins") == ["0", "1", "0"]


async def test_a_vote_to_stop_does_not_save_a_leaver(club, ann, ben, cat):
    await club.start(3)
    await club.play(f"{TWO_EACH} pen net")
    await club.slash(cat, "leavegame")
    await club.restart()
    for person in (ann, ben):
        await club.slash(person, "stopgame", vote=True)
    *stayed, leaver = await figure(club, "Rating")
    assert (stayed, int(leaver) < 1000) == (["Unrated", "Unrated"], True)
    assert "only those who left are rated" in why_unrated(club)


@pytest.mark.parametrize("mode", ["classic", "knockout", "points"])
async def test_stopping_concedes_the_win(club, ann, ben, mode):
    await club.start(mode=mode)
    await club.play(TWO_EACH)
    await club.slash(ann, "stopgame")
    assert f"{ben.mention} wins" in club.ending.content
    assert await figure(club, "Wins") == ["0", "1", None]


async def test_in_a_game_for_points_only_the_leader_wins_by_a_stop(club, ann):
    await club.start(3, mode="points")
    await club.play("gate elephant top pen newspaper rat")
    await club.slash(ann, "stopgame")
    assert await figure(club, "Wins") == ["0", "1", "0"]


async def test_a_stop_costs_nobody_else_rating_though_they_are_behind(club):
    club.people.append(eve := club.member("eve"))
    await club.env.settle()
    await club.start(5, rounds=2)
    await club.play("elephants sunflowers strawberries sun")
    await club.slash(eve, "stopgame")
    *others, own = [int(rating.split()[0]) for rating in await club.ratings(*club.people)]
    assert own < 1000 < min(others) == max(others)


async def ben_wins(club):
    await club.start()
    await club.play(f"{TWO_EACH} ox")
    return int((await figure(club, "Rating"))[1])


@pytest.mark.slow
async def test_games_between_the_same_people_count_for_less_within_a_day(club, ann, cat):
    ratings = [1000, *[await ben_wins(club) for _ in range(9)]]
    gains = [later - earlier for earlier, later in itertools.pairwise(ratings)]
    assert gains[1] < gains[0] / 2
    assert (gains[-1] <= 1, ratings[-1] - 1000 < 2 * gains[0]) == (True, True)
    assert (gains[-1], "met too often" in why_unrated(club)) == (0, True)
    club.people[0] = cat
    assert await ben_wins(club) > ratings[-1] + 50
    club.people[0] = ann
    before = await ben_wins(club)
    await club.wait(DAY + 1)
    assert await ben_wins(club) > before + 30


async def test_a_pardoned_ending_is_no_meeting(club, ann, ben):
    once = await ben_wins(club)
    await ben.click(club.with_button("That was chat"), label="That was chat")
    await club.play("ox")
    assert int((await figure(club, "Rating"))[1]) == once


async def test_a_rating_is_provisional_until_it_rests_on_five_games(club, ben):
    shown = []
    for _ in range(5):
        await ben_wins(club)
        texts = [
            text_of((await club.slash(ben, name)).response) for name in ("stats", "leaderboard")
        ]
        shown.append(["provisional" in text for text in texts])
    assert shown == [[True, True]] * 4 + [[False, False]]


async def test_a_loser_who_is_forgotten_after_each_game_is_still_the_same_opponent(club, ann):
    ratings = []
    for _ in range(6):
        ratings.append(await ben_wins(club))
        await forget(club, ann)
    assert ratings[-1] - ratings[-2] < 10


async def test_nor_are_losers_who_are_forgotten_in_mid_game_fresh_opponents(club, ben, cat):
    ratings = []
    for _ in range(7):
        await club.start(3, mode="knockout")
        await forget(club, cat)
        await club.play(f"{TWO_EACH} ox")
        ratings.append(int(*await club.ratings(ben)))
    assert ratings[-1] - ratings[-2] < 3


@pytest.mark.parametrize("ending", ["ox", "pen ox"])
async def test_an_opponents_forgetme_changes_no_later_game(club, ann, cat, dan, ending):
    """Ben wins or loses against a newcomer, once after Ann's /forgetme and once without it."""
    outcomes = []
    for is_forgotten, newcomer in ((False, cat), (True, dan)):
        club.people[:2] = ann, club.member(f"regular{is_forgotten}")
        for _ in range(3):
            await ben_wins(club)
        await (forget(club, ann) if is_forgotten else club.slash(club.mod, RESET, member=ann))
        club.people[0] = newcomer
        await club.start()
        await club.play(f"{TWO_EACH} {ending}")
        outcomes.append(await club.ratings(*club.people[:2]))
    assert outcomes[0] == outcomes[1]
    assert abs(int(outcomes[1][0]) - 1000) > 50


@pytest.mark.parametrize("command", ["moderate remove", "moderate ban"])
@pytest.mark.parametrize("mode", ["classic", "knockout", "points"])
async def test_a_moderator_wins_nothing_by_taking_out_the_opponent(club, ben, command, mode):
    club.people[0] = club.mod
    await club.start(mode=mode)
    await club.play("thunderstorm map pomegranate egg")
    await club.slash(club.mod, command, member=ben)
    assert ("🏆" in club.ending.content, "Not rated" in why_unrated(club)) == (False, True)
    for name, value in {"Wins": "0", "Losses": "0", "Rating": "Unrated"}.items():
        assert await figure(club, name) == [value, value, None]


@pytest.mark.parametrize("command", ["moderate remove", "moderate ban"])
async def test_a_moderator_who_is_behind_cannot_take_the_leaders_win_away(club, ben, command):
    club.people[0] = club.mod
    await club.start(mode="points")
    await club.play("cat thunderstorm map pomegranate")
    await club.slash(club.mod, command, member=ben)
    assert await figure(club, "Rating") == ["895", "1105", None]
    await assert_announced_wins_count(club)


@pytest.mark.parametrize(
    ("ending", "ratings"),
    [("ox", ["1000", "895", "Unrated"]), ("pen ox", ["895", "1105", "Unrated"])],
)
async def test_a_moderator_who_takes_out_one_opponent_can_only_lose(club, cat, ending, ratings):
    club.people[0] = club.mod
    await club.start(3, mode="knockout")
    await club.play(TWO_EACH)
    await club.slash(club.mod, "moderate remove", member=cat)
    await club.restart()
    await club.play(ending)
    assert await figure(club, "Rating") == ratings


@pytest.mark.parametrize("removes_self", [False, True])
async def test_any_other_removal_is_as_if_they_had_left(club, removes_self):
    if removes_self:
        club.people[0] = club.mod
    await club.start()
    await club.play(TWO_EACH)
    await club.slash(club.mod, "moderate remove", member=club.people[0])
    assert await figure(club, "Rating") == ["895", "1105", None]


async def test_meetings_are_kept_for_a_day_and_no_longer(club):
    await ben_wins(club)
    kept = []
    for seconds in (DAY - 60, 2 * 3600):
        await club.wait(seconds)
        kept += club.store.db.execute("SELECT count(*) FROM meetings").fetchone()
    assert kept == [2, 0]
