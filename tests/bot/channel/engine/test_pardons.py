"""That was chat: people have the last word."""

import pytest

from tests.bot.club import labels, private, text_of
from tests.bot.features.endless.test_chains import holders, with_roles
from tests.bot.features.privacy.test_privacy import forget

CHAT = "That was chat"


async def pardon(club, person, channel=None):
    return await person.click(club.with_button(CHAT, channel), label=CHAT)


async def figures(club):
    boards = [
        text_of((await club.slash(club.mod, "leaderboard", by=board)).response)
        for board in ("rating", "wins", "words", "chains", "karma")
    ]
    return boards, [await club.stats(person) for person in club.people]


def said(club, channel=None):
    return "\n".join(map(text_of, club.posts(channel)))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("has_played", [False, True])
async def test_a_game_that_ended_goes_on_with_nothing_left_standing(
    club, ann, ben, restarts, has_played
):
    if has_played:
        await club.start()
        await club.play("gate eat tea ox")
    before, earlier = await figures(club), len(club.posts())
    await club.start()
    await club.play("apple earth house elephant tiger coffee")
    assert labels(club.ending) == ["Rematch", CHAT]
    if restarts:
        await club.restart()
    await pardon(club, ann)
    if restarts:
        await club.restart()
    assert club.last.content == (
        f"🕊️ {ben.mention} was only chatting, so play goes on from before that.\n"
        f"{ben.mention}, your letter is **R**"
    )
    posts = club.posts()[earlier:]
    assert not any(post.attachments or labels(post) or "❌" in post.content for post in posts)
    assert await figures(club) == before

    await club.play("rabbit tiger")
    assert f"{ann.mention} is out at **word 7**" in club.ending.content
    assert "coffee" not in text_of(club.ending)
    assert club.last.attachments
    assert (await club.stats(ben))["Games"] == str(1 + has_played)
    await club.restart()
    assert sum("Rematch" in labels(post) for post in club.posts()[earlier:]) == 1


@pytest.mark.parametrize(
    "options",
    [{"lives": 2}, {"lives": 1, "mode": "knockout"}, {"rounds": 2}, {"lives": 2, "timer": 30}],
)
async def test_lives_points_and_the_round_are_as_they_were(club, ben, cat, options):
    await club.start(3, **options)
    await club.play("gate")
    before = private(await club.slash(cat, "status"))
    await club.play("coffee")
    await club.restart()
    await pardon(club, cat)
    assert private(await club.slash(cat, "status")).split("⏱️")[0] == before.split("⏱️")[0]
    assert "coffee" not in said(club)
    await ben.send(club.channel, "earth")
    assert "**earth** (2)" in club.last.content


async def test_only_another_person_in_the_game_may_press_it(club, ben, dan):
    await club.start(3)
    await club.play("gate coffee")
    for person in (ben, dan, club.mod):
        assert "someone else who has played" in private(await pardon(club, person))
    assert club.store.open_records() == []


async def test_someone_who_is_out_cannot_take_the_win_away(club, ben):
    await club.start(3, mode="knockout")
    await club.play("gate coffee")
    await club.wait(6)
    await club.play("earth zebra")
    assert "is not out" in private(await pardon(club, ben))
    assert club.store.open_records() == []


async def test_it_works_as_often_as_it_is_needed(club, ann):
    await club.start()
    await club.play("gate")
    for _ in range(3):
        await club.play("coffee")
        await pardon(club, ann)
        await club.restart()
    await club.play("earth")
    assert "**earth** (2)" in club.last.content


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("how", ["rematch", "rematch of a thread", "startgame"])
async def test_a_lobby_that_was_opened_since_is_closed(club, ann, ben, cat, how, restarts):
    await club.start(3, thread="thread" in how)
    (place,) = club.channel.threads or [club.channel]
    await club.play("gate coffee", place)
    if how == "startgame":
        opened = await club.slash(cat, "startgame")
    else:
        opened = await cat.click(club.ending, label="Rematch")
    if restarts:
        await club.restart()
    assert "someone else who has played" in private(await pardon(club, ben, place))
    assert "Join" in labels(opened.response.message)
    await pardon(club, ann, place)
    assert "lobby is closed" in text_of(opened.response.message)
    await club.restart()
    await club.play("earth ox", place)
    assert f"{cat.mention} is out at **word 3**" in said(club, place)


async def test_two_presses_are_one_pardon(club, ann, cat):
    await club.start(3, lives=2)
    await club.play("gate coffee")
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50013)
    await pardon(club, ann)
    assert "moved on" in private(await pardon(club, cat))
    assert said(club).count("only chatting") == 1


async def test_the_button_goes_after_a_minute_and_is_refused_if_it_stays(club, ann):
    await club.start()
    await club.play("gate coffee")
    await club.wait(59)
    assert labels(club.ending) == ["Rematch", CHAT]
    await club.wait(2)
    assert labels(club.ending) == ["Rematch"]
    await club.start()
    await club.play("gate coffee")
    await club.restart()
    await club.wait(61)
    assert "over a minute ago" in private(await pardon(club, ann))


@pytest.mark.parametrize("then", ["word", "mistake", "leave", "stop"])
async def test_it_is_refused_once_play_has_moved_on(club, ann, cat, then):
    await club.start(3, lives=2)
    await club.play("gate coffee")
    verdict = club.last
    if then in ("word", "mistake"):
        await club.play("earth" if then == "word" else "zebra")
    else:
        await club.slash(cat, f"{then}game")
    assert "moved on" in private(await ann.click(verdict, label=CHAT))


@pytest.mark.parametrize("then", ["rematch", "another game ends", "forgetme", "ban"])
async def test_an_ending_stands_once_something_rests_on_it(club, ann, ben, then):
    await club.start()
    await club.play("gate coffee")
    if then == "rematch":
        for person in (ann, ben):
            await person.click(club.ending, label="Rematch")
    elif then == "forgetme":
        await forget(club, ben)
    elif then == "ban":
        await club.slash(club.mod, "moderate ban", member=ben)
    else:
        await club.start(channel=(other := club.guild.create_text_channel("other")))
        await club.play("gate earth ox", other)
    assert "moved on" in private(await pardon(club, ann))


async def test_figures_that_were_reset_meanwhile_stay_reset(club, ann, ben):
    for _ in range(2):
        await club.start()
        await club.play("gate earth coffee")
    await club.slash(club.mod, "moderate reset", member=ann)
    await pardon(club, ben)
    assert (await club.stats(ann), (await club.stats(ben))["Games"]) == ({}, "1")


@pytest.mark.parametrize("lives", [1, 2])
async def test_alone_with_computers_you_pardon_yourself_and_set_no_record(club, ann, lives):
    await club.start(1, computers=1, lives=lives)
    await club.play("elephant")
    await club.wait(2)
    link = club.game.link
    await club.slash(ann, "play", word="ox")
    await club.wait(2)
    await pardon(club, ann)
    assert "sets no record" in club.last.content
    assert (club.game.position, club.game.link, club.game.lives[1]) == (3, link, lives)
    await club.restart()
    await club.slash(ann, "stopgame")
    assert (await club.stats(ann))["Longest word"] == "None yet"
    assert "Nobody" in text_of((await club.slash(ann, "leaderboard", by="chains")).response)


async def test_the_result_of_a_thread_goes_too(club, ann):
    await club.start(thread=True)
    (thread,) = club.channel.threads
    await club.play("gate coffee", thread)
    await club.restart()
    await pardon(club, ann, thread)
    assert "wins" not in said(club) + said(club, thread)
    await club.play("earth ox", thread)
    assert said(club).count("wins") == 1


async def test_a_deletion_that_fails_is_made_after_a_restart(club, ann):
    await club.start()
    await club.play("gate coffee")
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await pardon(club, ann)
    assert "is out" in said(club)
    await club.restart()
    assert "is out" not in said(club)
    assert said(club).count("only chatting") == 1


async def test_an_ending_can_be_taken_back_while_its_table_still_has_work_to_do(club, ann, ben):
    await club.start()
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=503, times=2)
    await club.play("gate coffee")
    await pardon(club, ann)
    await club.play("earth coffee")
    assert club.bot.registry.tables
    await pardon(club, ben)
    await club.wait(10)
    assert "is out" not in said(club)
    await club.play("house")
    assert "**house** (3)" in club.last.content


@pytest.mark.logs_errors
async def test_a_pardon_that_cannot_be_saved_changes_nothing(club, ann):
    await club.start()
    await club.play("gate coffee")
    with club.disk_full():
        assert "could not save" in private(await pardon(club, ann))
    assert "is out" in said(club)
    await pardon(club, ann)
    await club.wait(2)
    await club.restart()
    await club.play("earth")
    assert "**earth** (2)" in club.last.content


async def test_a_chain_comes_back_with_its_words_karma_and_roles(club, ann, ben, cat, dan):
    await club.slash(club.mod, "endless start")
    _, breaker = await with_roles(club)
    await club.chain("apple ox apple eagle edge")
    before = await figures(club), private(await club.slash(ann, "status"))
    await club.wait(6)
    await (new := club.member("eve")).send(club.channel, "coffee")
    await club.restart()
    for person in (new, club.mod):
        assert "someone else who has played" in private(await pardon(club, person))
    await pardon(club, dan)
    await club.restart()
    assert (await figures(club), private(await club.slash(ann, "status"))) == before
    assert (holders(club, breaker), await club.stats(new)) == ([ben], {})
    assert "coffee" not in said(club)

    await ann.send(club.channel, "east")
    assert "someone else has to go next" in club.last.content
    await club.wait(6)
    await cat.send(club.channel, "eagle")
    assert "at word 4: “eagle” was already said as word 2" in club.last.content
    await club.chain("lemon nest tiger")
    assert "moved on" in private(await pardon(club, dan))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("since", ["brutal", "eel lemon"])
async def test_a_break_can_be_pardoned_after_a_shorter_chain_has_begun(
    club, ann, ben, cat, dan, since, restarts
):
    await club.slash(club.mod, "endless start")
    _, breaker = await with_roles(club)
    await club.chain("apple eagle earth house")
    before = await figures(club)
    await club.chain(f"coffee {since}")
    assert (club.game.chain.length, holders(club, breaker)) == (len(since.split()), [ann])
    if restarts:
        await club.restart()
    for person in (ann, club.mod):
        assert "someone else who has played" in private(await pardon(club, person))
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50013)
    await pardon(club, dan)
    assert "restored at 4 words, with no penalty" in club.last.content
    assert "moved on" in private(await pardon(club, cat))
    await club.restart()
    assert (await figures(club), holders(club, breaker)) == (before, [])
    await club.wait(6)
    await ben.send(club.channel, "eel")
    assert (club.game.chain.last, club.game.chain.length) == ("eel", 5)


async def test_a_second_break_does_not_rule_out_the_pardon_of_the_first(club, dan):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth house coffee")
    verdict = club.last
    await club.chain("brutal egg")
    assert said(club).count("broke the chain") == 2
    await dan.click(verdict, label=CHAT)
    assert (club.game.chain.last, "coffee" in said(club)) == ("house", False)


async def test_nor_does_the_pardon_of_the_second(club, dan):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth house coffee")
    verdict = club.last
    await club.chain("lemon nest pizza tiger")
    await pardon(club, club.people[0])
    assert club.game.chain.last == "nest"
    await dan.click(verdict, label=CHAT)
    assert club.game.chain.last == "house"


@pytest.mark.parametrize("restarts", [False, True])
async def test_nobody_is_blamed_for_following_the_word_that_was_dropped(club, cat, dan, restarts):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth house coffee lemon")
    await pardon(club, dan)
    if restarts:
        await club.restart()
    await club.wait(20)
    await cat.send(club.channel, "nest")
    assert "follows a word that did not count" in club.last.content
    assert club.game.chain.last == "house"


@pytest.mark.parametrize("then", ["import", "stop", "a minute"])
async def test_a_break_stands_once_a_moderator_has_acted_or_the_minute_is_over(club, dan, then):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth house coffee lemon")
    await club.restart()
    if then == "import":
        await club.slash(club.mod, "endless import", file=("words.txt", b"cat\ntiger"))
    elif then == "stop":
        await club.slash(club.mod, "endless stop")
    else:
        await club.wait(60)
    refusal = "over a minute ago" if then == "a minute" else "moved on"
    assert refusal in private(await pardon(club, dan))


async def test_a_chain_pardons_one_person_again_and_again(club, ann, ben):
    await club.slash(club.mod, "endless start")
    await ann.send(club.channel, "apple")
    for _ in range(3):
        await club.wait(6)
        await ben.send(club.channel, "coffee")
        await pardon(club, ann)
        await club.restart()
    assert club.game.chain.last == "apple"


@pytest.mark.parametrize("restarts", [False, True])
async def test_remarks_on_a_break_do_not_begin_the_next_chain(club, ann, ben, cat, restarts):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle coffee")
    for person, remark in [(cat, "oops"), (ben, "rip"), (cat, "sorry"), (ben, "nooooo")]:
        await person.send(club.channel, remark)
    if restarts:
        await club.restart()
    await pardon(club, ann)
    assert list(club.game.chain.positions) == ["apple", "eagle"]


@pytest.mark.parametrize("word", ["melon", "house"])
async def test_a_word_that_crossed_with_the_break_leaves_the_pardon_open(club, ann, word):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth melon")
    await club.wait(1)
    await club.member("eve").send(club.channel, word)
    assert "costs nothing" in club.last.content
    await pardon(club, ann)
    assert list(club.game.chain.positions) == ["apple", "eagle", "earth"]


async def test_a_remark_may_begin_a_chain_once_the_pardon_is_past(club):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle coffee")
    await club.chain("hello", pause=61)
    assert club.game.chain.last == "hello"


@pytest.mark.parametrize("word", ["cool", "aaaaba"])
async def test_a_player_who_is_asked_for_any_word_may_give_a_remark(club, ann, ben, word):
    await club.start(lives=2)
    await ann.send(club.channel, "ox")
    await ben.send(club.channel, word)
    assert club.game.chain.last == word
