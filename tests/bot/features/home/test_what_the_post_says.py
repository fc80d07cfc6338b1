import discord
import pytest
from simcord.backend.models import Overwrite

from bot.db.days import day_of
from bot.features.daily import DailyStore
from bot.features.home.poster import Poster
from bot.times import DAY, HOUR
from referee.daily.puzzle import Puzzle
from referee.languages import LANGUAGES
from tests.bot.club import labels, private, text_of
from tests.bot.features.daily.places import elsewhere
from tests.bot.features.home.mornings import OVER_PAR, STOPS, UNDER_PAR, ZONE, Calendar

ROUTE = "**zebra** → ark → **kiwi** → idol"


def line_with(sign, text):
    (line,) = (line for line in text.splitlines() if line.startswith(sign))
    return line


async def test_it_has_yesterdays_scores_and_todays_words(club, days, ann, ben, cat):
    await days.play(ben, OVER_PAR)
    await days.play(ann, UNDER_PAR)
    await days.play(cat, UNDER_PAR)
    text = await days.next_post()
    assert line_with("👑", text) == "👑 **ann and cat** · 12 letters"
    assert "ben · 15 letters" in text and "par 13" in text and "2027-01-14" in text
    assert " · ".join(f"**{stop}**" for stop in STOPS) in text
    assert ROUTE in line_with("⛳", text) and "🏆" not in text and "🔥" not in text
    assert not club.pinged(club.last) and club.last.flags.suppress_notifications


async def test_play_opens_the_puzzle_of_the_day_on_which_it_is_pressed(club, days, ann):
    text = await days.next_post()
    (post,) = days.posts()
    await days.next_post()
    await club.restart()
    assert "2027-01-15" in private(await ann.click(post, label="Play"))
    assert text_of(days.posts()[0]) == text


async def test_par_is_shown_only_once_nobody_can_still_play(club, days, ann, ben):
    await days.play(ann, OVER_PAR)
    await days.play(ben, "zebra ask")
    assert "idol" not in await days.next_post()
    await days.play(ann, OVER_PAR)
    await club.slash(club.people[2], "daily")
    assert f"on 2027-01-13: {ROUTE}" in await days.next_post()
    assert "on 2027-01-14" in await days.next_post()
    assert "⛳" not in await days.next_post()


async def test_a_score_that_comes_after_the_post_is_edited_in(club, days, ann, ben):
    await days.go_to(2027, 1, 17, 12)
    await days.play(ann, OVER_PAR)
    late = await days.play(ben, "zebra ask")
    assert "**ann**" in line_with("🏆", await days.next_post())
    await club.restart()
    before = len(club.posts())
    form = await ben.click(late, label="Add words")
    await ben.submit_modal(form, {"words": UNDER_PAR})
    text = text_of(club.last)
    assert "**ben**" in line_with("👑", text) and "**ben**" in line_with("🏆", text)
    assert len(club.posts()) == before and labels(club.last)[0] == "Play"


async def test_the_score_of_an_earlier_try_takes_the_crown(club, days, ann, ben):
    await ann.click(await days.play(ann, OVER_PAR), label="Try again")
    await days.play(ann)
    await days.play(ben)
    assert "👑 **ben** · 13 letters\nann · 13 letters · 2 tries" in await days.next_post()


async def test_par_waits_for_a_server_that_is_still_on_that_date(club, ann):
    days = Calendar(club, "Pacific/Auckland")
    await days.go_to(2027, 1, 13, 12)
    await days.set_up()
    days.serve(3)
    await days.play(ann, OVER_PAR)
    assert "idol" not in await days.next_post()
    assert f"on 2027-01-13: {ROUTE}" in await days.next_post()


async def test_the_groups_streak_needs_only_one_of_them_a_day(club, days, ann, ben):
    for person in (ann, ben, ann):
        await days.play(person)
        text = await days.next_post()
    assert line_with("🔥", text) == "🔥 This server's streak: 3 days"
    assert "3 days · Finish today's puzzle to keep it." in await days.next_post()


async def test_it_gives_the_chains_length_and_letter(club, days):
    await club.slash(club.mod, "endless start")
    assert "🔗" not in await days.next_post()
    await club.chain("apple earth hotel")
    await club.restart()
    assert line_with("🔗", await days.next_post()) == (
        f"🔗 <#{club.channel.id}> · 3 words · The next word starts with **L**"
    )
    await club.chain("lemon")
    assert club.counted()[-1] == "lemon"


async def test_monday_names_the_weeks_champions_by_the_servers_own_clock(club, days, ann, ben, cat):
    await days.play(cat)
    await days.go_to(2027, 1, 17, 23)  # It is Monday in UTC.
    assert "🏆" not in text_of(days.posts()[-1])
    await club.start(2)
    await club.play("apple earth hotel ox")
    await days.until(1)
    await days.play(ben, UNDER_PAR)
    text = await days.next_post()
    assert "Last week's champions" in text and "month" not in text
    assert "🏆 **cat** · 10 points · Daily puzzle\n🏆 **ann** · 1 win · Games" in text
    assert "🏆" not in await days.next_post()


async def test_the_first_of_the_month_names_the_months(club, days, ann, ben):
    await days.play(ann, UNDER_PAR)
    await days.go_to(2027, 1, 31, 12)
    await days.play(ben)
    week, month = (await days.next_post()).split("Last month's champions")
    assert "**ben**" in line_with("🏆", week) and "**ann**" in line_with("🏆", month)


async def test_champions_are_named_on_tuesday_if_monday_was_missed(club, days, ann):
    await days.play(ann)
    await days.go_to(2027, 1, 19, 10)
    (post,) = days.posts()
    assert "**ann**" in line_with("🏆", text_of(post))


async def test_someone_who_has_left_is_not_crowned(club, days, ann, ben):
    await days.play(ann, UNDER_PAR)
    await days.play(ben)
    club.env.backend.remove_member(club.guild.id, ann.id)
    text = await days.next_post()
    assert "**ben**" in line_with("👑", text) and "ann" not in text


async def test_a_crowd_of_long_names_fits_one_message(club, days):
    await days.go_to(2027, 1, 31, 12)
    for number in range(12):
        person = club.member(f"@everyone {number}_" + "w" * 18)
        await days.play(person)
        await club.slash(person, "daily", language="de")
        route = DailyStore(club.store).puzzle(day_of(days.now.timestamp(), days.zone), "de").route
        await club.slash(person, "daily", language="de", word=" ".join(route))
    text = await days.next_post()
    assert "…" in line_with("👑", text) and "zebra" in text and "@everyone" not in text


@pytest.mark.slow
@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en", "vi"}))
async def test_it_is_in_the_servers_language(club, days, ann, code):
    await days.set_up(language=code)
    await days.until(9)
    post = club.last
    assert "Today" not in text_of(post) and "Play" not in labels(post)
    words = text_of(post).splitlines()[-2]
    assert words in private(await ann.click(post, label=labels(post)[0]))


async def test_a_language_with_no_puzzle_gets_a_post_only_with_other_news(club, days, ann):
    assert "no daily puzzle" in private(await days.set_up(language="vi"))
    await days.until(9)
    assert not club.posts()
    other = club.guild.create_text_channel("chain")
    await club.mod.slash(other, "endless start")
    await ann.send(other, "học sinh")
    await days.until(9)
    post = club.last
    assert f"<#{other.id}>" in text_of(post)
    await ann.click(post, label=labels(post)[0])
    assert club.game.options.language == "vi"


async def test_a_champion_who_has_left_gives_way_to_the_next(club, days, ann, ben):
    await days.go_to(2027, 1, 17, 12)
    await days.play(ann, UNDER_PAR)
    await days.play(ben)
    club.env.backend.remove_member(club.guild.id, ann.id)
    assert "**ben**" in line_with("🏆", await days.next_post())


async def test_a_blocked_word_is_masked(club, days, ann):
    await club.slash(club.mod, "words block", word="zebra, idol")
    await days.play(ann, UNDER_PAR)
    text = await days.next_post()
    assert "zebra" not in text and "idol" not in text and "·····" in line_with("⛳", text)


async def test_an_edit_changes_nothing_but_the_scores(club, days, ann, ben, cat):
    await days.play(ann, OVER_PAR)
    await days.play(ben, "zebra ask")
    await days.next_post()
    await days.play(ann, OVER_PAR)
    await days.play(cat, "zebra ask")
    before = await days.next_post()
    await days.set_up(home=club.guild.create_text_channel("new"), language="de")
    await club.slash(cat, "daily", word=UNDER_PAR)
    after = text_of(days.posts()[-1])
    assert "**cat**" in line_with("👑", after) and after.split("⛳")[1] == before.split("⛳")[1]


async def test_a_score_that_comes_while_the_post_is_on_its_way(club, days, ann, ben, monkeypatch):
    async def slowly(*arguments):
        await club.timers.sleep(30)
        return await send(*arguments)

    send = Poster._send_once
    monkeypatch.setattr(Poster, "_send_once", slowly)
    await days.play(ann, OVER_PAR)
    await days.play(ben, "zebra ask")
    await days.until(9)
    await club.slash(ben, "daily", word=UNDER_PAR)
    await club.wait(60)
    assert "**ben**" in line_with("👑", text_of(club.last))


async def test_a_puzzle_whose_answer_is_out_is_not_offered(club, ann, ben):
    days = Calendar(club, "UTC")
    await days.go_to(2027, 1, 13, 12)
    await days.set_up(0)
    days.serve(3)
    await days.play(ann)
    await days.until(0, 30)
    west = await elsewhere(club, ben, ZONE)
    await west.slash("settings", home=west.channel, hour=18)
    await club.wait(2 * 3600)
    assert not any("Play" in labels(message) for message in west.channel.history())


async def test_clearing_the_standings_ends_the_groups_streak(club, days, ann):
    await days.play(ann)
    await days.next_post()
    await days.play(ann)
    shown = (await club.slash(club.mod, "settings")).response
    await club.mod.click(shown, label="Clear standings")
    await club.mod.click(shown, label="Clear all standings")
    assert "🔥" not in await days.next_post()


async def test_a_typo_in_the_posts_words_does_not_lead_to_yesterdays_puzzle(club, days, ann):
    await club.slash(ann, "daily")
    await days.next_post()
    assert "2027-01-14" in private(await club.slash(ann, "daily", word="zebar"))


async def test_par_is_shown_for_each_day_that_was_played_here_and_no_other(club, days, ann, ben):
    await days.next_post()
    await days.play(ben, "zebra ask")
    assert "⛳" not in await days.next_post()
    await days.play(ann, UNDER_PAR)
    yesterday, older, _ = (await days.next_post()).split("\n\n")
    assert f"par: {ROUTE}" in yesterday and f"on 2027-01-14: {ROUTE}" in older


async def test_a_route_is_that_of_the_language_that_was_played(club, days, ann):
    route = ("zebra", "ast", "tiger", "ring", "garten", "nase", "ente")
    today = day_of(days.now.timestamp(), days.zone)
    stops = ("zebra", "tiger", "ring", "garten", "ente")
    DailyStore(club.store).keep(Puzzle(today, "de", stops, route))
    await club.slash(ann, "daily", language="de")
    await club.slash(ann, "daily", language="de", word=" ".join(route))
    shown = line_with("⛳", await days.next_post()).lower()
    assert "ast" in shown and "nase" in shown and shown.endswith("(deutsch)")


async def test_words_from_an_outage_count_in_the_week_in_which_they_were_said(club, days, cat, dan):
    await days.go_to(2027, 1, 17, 20)
    await club.slash(club.mod, "endless start")
    await club.chain("apple egg")
    async with club.downtime():
        for person, word in zip((cat, dan, cat), ("goat", "tiger", "rabbit"), strict=True):
            await club.env.advance_time(30)
            await person.send(club.channel, word)
        await club.env.advance_time(14 * HOUR)
    await club.wait(60)
    assert "**cat** · 2 words" in line_with("🏆", text_of(days.posts()[-1]))


@pytest.mark.parametrize("other", ["hidden", "empty"])
async def test_it_tells_of_a_chain_that_has_words_and_that_all_can_see(club, days, other):
    await club.slash(club.mod, "endless start")
    await club.chain("apple earth hotel")
    await club.wait(60)
    office = club.guild.create_text_channel("office")
    await club.mod.slash(office, "endless start")
    if other == "hidden":
        await club.mod.send(office, "secret")
        hidden = discord.Permissions(view_channel=True).value
        club.env.backend.set_overwrite(office.id, Overwrite(club.guild.id, 0, 0, hidden))
        bot_id = club.env.backend.bot_user.id
        club.env.backend.set_overwrite(office.id, Overwrite(bot_id, 1, hidden, 0))
    assert f"<#{club.channel.id}> · 3 words" in line_with("🔗", await days.next_post())


async def test_nobody_is_asked_to_save_a_streak_that_is_safe(club, days, ann):
    await days.set_up(20)
    await days.play(ann)
    await club.wait(2 * DAY)
    await days.play(ann)
    await days.until(21)
    assert line_with("🔥", text_of(days.posts()[-1])) == "🔥 This server's streak: 2 days"


async def test_it_says_when_the_words_link_by_syllable(club, days):
    await days.set_up(language="it")
    await days.until(9)
    assert "sillaba" in text_of(club.last)
