import json
import re
from datetime import UTC, datetime

import discord
import pytest

from bot.cli import main
from bot.features.daily.store import DailyStore
from referee.daily.puzzle import PUZZLE_LANGUAGES, puzzle_for
from tests.bot.club import DAY, a_slur, labels, private, text_of
from tests.bot.features.privacy.test_privacy import forget, on_disk

STOPS = ("zebra", "kiwi", "lamp", "tiger", "duck")
PAR_ROUTE = "zebra ark kiwi idol lamp pot tiger rod duck"
UNDER_PAR = "zebra ask kiwi ill lamp pot tiger rod duck"
OVER_PAR = "zebra attack kiwi ill lamp pot tiger rod duck"


def today(club):
    return int(club.env.now().timestamp() // DAY)


def solution(club, code="en"):
    return " ".join(DailyStore(club.store).puzzle(today(club), code).route)


async def until(club, hour):
    """Wait for the next time that it is this hour in UTC."""
    await club.wait((hour * 3600 - club.env.now().timestamp() - 1) % DAY + 1)


async def daily(club, person, word=None, **options):
    return await club.slash(person, "daily", **options, **({"word": word} if word else {}))


async def solve(club, person, **options):
    await daily(club, person, **options)
    return private(await daily(club, person, solution(club, options.get("language", "en"))))


async def board(club, person, channel=None, **options):
    result = await person.slash(channel or club.channel, "leaderboard", by="daily", **options)
    return text_of(result.response)


async def test_the_bot_and_the_command_line_have_the_same_puzzle(club, ann, capsys):
    day = datetime.fromtimestamp(today(club) * DAY, UTC).date().isoformat()
    assert main(["daily", "--date", day, "--solve"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["date", "language", "stops", "par", "route"]
    shown = private(await daily(club, ann))
    assert " · ".join(f"**{stop}**" for stop in printed["stops"]) in shown
    assert day in shown and f"<t:{(today(club) + 1) * DAY}:R>" in shown
    result = private(await daily(club, ann, ", ".join(printed["route"])))
    assert f"**{printed['par']} letters** · par {printed['par']} · You made par!" in result
    assert club.posts() == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--date 31.1.2027", "YYYY-MM-DD"),
        ("--date 2027-02-30", "is no date"),
        ("--language xx", "unknown language"),
        ("--language vi", "no puzzle in vi"),
    ],
)
def test_the_command_line_names_what_is_wrong(capsys, arguments, cause):
    assert main(["daily", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


async def test_a_route_by_command_box_and_undo_through_a_restart(club, ann, served):
    shown = (await daily(club, ann, "Zebra attack")).response
    assert "**zebra** → attack" in shown.content and "starts with **K**" in shown.content
    assert "~~zebra~~ · **kiwi**" in shown.content and "so far is 6" in shown.content
    await ann.click(shown, label="Undo")
    assert "starts with **A**" in shown.content and "attack" not in shown.content
    box = await ann.click(shown, label="Add words")
    await club.restart()
    await ann.submit_modal(box, {"words": "ask, kiwi ill"})
    assert "**kiwi** → ill" in shown.content and "idol" not in shown.content
    result = private(await daily(club, ann, "lamp pot tiger rod duck"))
    assert "**12 letters** · par 13 (−1) · You beat par!" in result
    assert "idol" not in result and "Streak: 1 day" in result


async def test_a_refused_word_has_its_reason_and_costs_nothing(club, ann, served):
    await club.slash(club.mod, "words allow", word="azk")
    assert "“apple” is not one of the five words" in private(await daily(club, ann, "apple"))
    await daily(club, ann, "zebra area")
    for text, reason in {
        "at": "“at” has fewer than 3 letters",
        "kiwi": "“kiwi” does not start with **A**",
        "area ask": "“area” was already said as word 2",
        "azk": "“azk” is not in my dictionary",
        "?! ,": "no word",
        "@everyone": "no word",
        "a1k": "no word",
        "арбуз": "no word",
        "ask " * 1400: "too long",
        a_slur(): "I do not take that word",
    }.items():
        shown = private(await daily(club, ann, text))
        assert reason in shown and "**zebra** → area\n" in shown
        assert a_slur() not in shown and "everyone" not in shown
    shown = private(await daily(club, ann, "ask kiwi ox ill"))
    assert "→ ask → **kiwi**\n" in shown and "left out what came after it" in shown
    assert "“zebra” was already said" in private(await daily(club, ann, "zebra ark"))


async def test_a_finished_route_is_not_changed_by_words_or_undo(club, ann, served):
    begun = (await daily(club, ann, "zebra")).response
    await daily(club, ann, OVER_PAR)
    assert "takes no more words" in private(await daily(club, ann, UNDER_PAR))
    await ann.click(begun, label="Undo")
    assert "**15 letters** · par 13 (+2)" in begun.content
    assert labels(begun.message) == ["Share", "Try again", "Show par"]
    assert f"**1.** {ann.name} · 15 letters · 🔥 1" in await board(club, ann)


async def test_it_leaves_a_game_in_the_channel_alone(club, ann, served):
    await club.start()
    await ann.click((await daily(club, ann, PAR_ROUTE)).response, label="Share")
    await club.restart()
    await club.play("gate")
    assert list(club.game.chain.positions) == ["gate"]


async def test_it_works_in_a_direct_message_and_on_a_persons_own_account(club, ann, served):
    assert "**zebra** → ask" in private(await ann.user.slash("daily", word="zebra ask"))
    result = await ann.user.slash("daily", word=UNDER_PAR)
    assert "🟩🟩🟩🟩" in (await ann.user.click(result.response, label="Share")).response.content
    (sync,) = [r for r in club.env.http_requests if r.method == "PUT" and "/commands" in r.path]
    reach = {each["name"]: (each["integration_types"], each["contexts"]) for each in sync.json}
    assert reach["daily"] == ([0, 1], [0, 1, 2])


async def test_play_elsewhere_shows_only_after_daily_is_used_here(club, ann, ben, cat, served):
    await ann.user.slash("daily", word=UNDER_PAR)
    await daily(club, ben, OVER_PAR)
    await daily(club, cat, "zebra")
    assert ann.name not in await board(club, ben)
    await daily(club, ann)
    await daily(club, ann)
    await cat.user.slash("daily", word=PAR_ROUTE)
    ranked = re.findall(r"\*\*(\d)\.\*\* (\w+) · (\d+)", await board(club, ben))
    assert ranked == [("1", ann.name, "12"), ("2", cat.name, "13"), ("3", ben.name, "15")]
    for period in ("week", "month", "all"):
        points = re.findall(r"\.\*\* \S+ · (\d+) points", await board(club, ben, period=period))
        assert points == ["11", "10", "8"]
    await until(club, 12)
    await club.wait(DAY)
    assert "Nobody is on this board" in await board(club, ben)


async def test_someone_who_is_banned_or_muted_plays_only_for_themselves(club, ann, ben, served):
    await daily(club, ann)
    await club.slash(club.mod, "moderate ban", member=ann)
    result = (await daily(club, ann, PAR_ROUTE)).response
    assert "banned" in private(await ann.click(result, label="Share"))
    assert ann.name not in await board(club, ben)
    overwrites = {ben: discord.PermissionOverwrite(send_messages=False)}
    quiet = club.guild.create_text_channel("quiet", overwrites=overwrites)
    result = (await ben.slash(quiet, "daily", word=PAR_ROUTE)).response
    assert "may not send messages" in private(await ben.click(result, label="Share"))


async def test_a_streak_grows_across_servers_and_languages_and_breaks(club, ann):
    await until(club, 12)
    await solve(club, ann)
    assert "Streak: 1 day\n" in await solve(club, ann, language="de")
    await club.wait(DAY)
    assert "Streak: 1 day\n" in private(await ann.user.slash("daily", language="ja"))
    assert "Streak: 2 days" in private(await ann.user.slash("daily", word=solution(club, "ja")))
    await club.wait(3 * DAY)
    assert "Streak" not in private(await daily(club, ann))
    assert "Streak: 1 day · Best streak: 2 days\n" in await solve(club, ann)


@pytest.mark.parametrize("begun", [0, 2])
async def test_a_route_from_before_midnight_is_finished_after_it(club, ann, begun):
    await until(club, 23)
    await daily(club, ann)
    words = solution(club).split()
    await daily(club, ann, " ".join(words[:begun]))
    await until(club, 1)
    await club.restart()
    if begun:
        assert "This is yesterday's puzzle" in private(await daily(club, ann))
    result = await daily(club, ann, " ".join(words[begun:]))
    assert "You made par" in private(result) and "yesterday's puzzle" in private(result)
    assert "Nobody is on this board" in await board(club, ann)
    await ann.click(result.response, label="Today's puzzle")
    assert "Streak: 2 days" in private(await daily(club, ann, solution(club)))


async def test_yesterdays_route_can_wait_for_todays_and_still_join_the_streak(club, ann):
    await until(club, 12)
    await solve(club, ann)
    await club.wait(2 * DAY)
    await daily(club, ann)
    first, *rest = solution(club).split()
    old = (await daily(club, ann, first)).response
    await club.wait(DAY)
    todays = await daily(club, ann, " ".join(puzzle_for(today(club), "en").route))
    assert "Streak: 1 day\n" in private(todays)
    await ann.click(todays.response, label="Yesterday's puzzle")
    assert "Streak: 3 days" in private(await daily(club, ann, " ".join(rest)))
    await club.wait(DAY)
    assert "That puzzle is over" in private(await ann.click(old, label="Undo"))


async def test_words_go_to_the_puzzle_that_was_last_shown(club, ann, served):
    await daily(club, ann, "zebra")
    await club.wait(DAY)
    assert "finish yesterday's route: **zebra**" in private(await daily(club, ann))
    assert "“aardvark” is not one of the five words" in private(await daily(club, ann, "aardvark"))


async def test_every_language_is_played_or_says_why_not(club, ann):
    for code in PUZZLE_LANGUAGES:
        assert "You made par" in await solve(club, ann, language=code)
        assert ann.name + " ·" in await board(club, ann, language=code)
    assert "no daily puzzle in Tiếng Việt" in private(await daily(club, ann, language="vi"))


async def test_the_servers_language_is_the_default_and_a_route_keeps_its_own(club, ann):
    await club.slash(club.mod, "settings", language="vi")
    assert "no daily puzzle" in private(await daily(club, ann))
    await daily(club, ann, language="fr")
    first, *rest = solution(club, "fr").split()
    await daily(club, ann, first)
    assert "Français" in private(await daily(club, ann))
    await daily(club, ann, " ".join(rest))
    assert "Français" in await board(club, ann)


async def test_forgetme_erases_the_route_the_streak_and_the_boards(club, ann, ben, served):
    for person in (ann, ben):
        await daily(club, person, PAR_ROUTE)
    await club.wait(2 * 3600)
    await forget(club, ann)
    assert not on_disk(club.path, ann.id)
    for table in ("routes", "streaks", "visits", "seasons", "solvers", "last_servers"):
        query = f"SELECT DISTINCT user_id FROM {table} LEFT JOIN people ON id = person_id"
        assert club.store.db.execute(query).fetchall() == [(ben.id,)]
    assert "Streak" not in private(await daily(club, ann))


async def test_someone_who_only_began_a_route_in_direct_messages_is_erased(club, ann, served):
    await ann.user.slash("daily", word="zebra")
    await club.wait(DAY)
    assert on_disk(club.path, ann.id)
    await club.wait(4 * DAY)
    assert not on_disk(club.path, ann.id)


@pytest.mark.logs_errors
async def test_a_full_disk_changes_nothing(club, ann, served):
    await daily(club, ann, "zebra")
    with club.disk_full():
        assert "could not save" in private(await daily(club, ann, "ask"))
    assert "starts with **A**" in private(await daily(club, ann))
