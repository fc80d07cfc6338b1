import pytest

from tests.bot.club import labels, private, text_of


async def open_lobby(club, players):
    return (await club.slash(club.people[0], "startgame", players=players)).response


async def test_the_card_has_the_rules_and_seats_people_in_order(club, ann, ben, cat):
    card = await open_lobby(club, 3)
    assert "On your turn, a word on its own can be taken for a move" in text_of(card)
    assert "Sentences and remarks" in text_of(card)
    assert labels(card.message) == ["Join", "Leave", "Start now", "Options"]

    await cat.click(card, label="Join")
    assert f"**1.** {ann.name}\n**2.** {cat.name}\n**3.** *open*" in text_of(card)
    await ben.click(card, label="Join")
    assert labels(card.message) == []
    assert f"{ann.mention} → {cat.mention} → {ben.mention}" in club.last.content
    assert f"{ann.mention}, start with any word" in club.last.content


async def test_one_player_starts_at_once_with_the_card_first(club, ann):
    card = await open_lobby(club, 1)
    assert [message.id for message in club.posts()] == [card.id, club.last.id]
    assert "start with any word" in club.last.content


async def test_words_in_a_lobby_are_chat(club, ann):
    await open_lobby(club, 2)
    with club.silence():
        await ann.send(club.channel, "hi")


async def test_only_the_starter_starts_early(club, ann, ben):
    card = await open_lobby(club, 4)
    await ben.click(card, label="Join")
    assert "Only player 1" in private(await ben.click(card, label="Start now"))
    await ann.click(card, label="Start now")
    await club.play("gate earth")
    assert f"{ann.mention}, your letter is **H**" in club.last.content


async def test_a_double_click_takes_one_seat(club, ben):
    card = await open_lobby(club, 3)
    await ben.click(card, label="Join")
    assert "already have a seat" in private(await ben.click(card, label="Join"))
    await ben.click(card, label="Leave")
    assert "not playing" in private(await ben.click(card, label="Leave"))
    assert ben.name not in text_of(card)


@pytest.mark.parametrize(
    ("label", "answer"), [("Join", "already started"), ("Leave", "/leavegame")]
)
async def test_a_press_just_after_the_last_seat_went_is_refused(club, ben, cat, label, answer):
    card = await open_lobby(club, 2)
    copy = (await club.slash(cat, "status")).response
    await ben.click(card, label="Join")
    assert answer in private(await cat.click(copy, label=label))
    assert cat.name not in text_of(card)


async def test_when_the_starter_leaves_the_next_player_takes_over(club, ann, ben):
    card = await open_lobby(club, 3)
    await ben.click(card, label="Join")
    await club.slash(ann, "leavegame")
    assert f"**1.** {ben.name}\n**2.** *open*" in text_of(card)
    warning = await ben.click(card, label="Start now")
    assert "Nobody else has joined" in private(warning)
    await ben.click(warning.response, label="Play alone")
    assert f"{ben.mention}, start with any word" in club.last.content


async def test_an_empty_lobby_closes_and_its_buttons_do_not_touch_the_next(club, ann, ben):
    card = await open_lobby(club, 2)
    old_copy = (await club.slash(ben, "status")).response
    await ann.click(card, label="Leave")
    assert "lobby is closed" in text_of(card)
    new_card = await open_lobby(club, 2)
    assert "game is over" in private(await ben.click(old_copy, label="Join"))
    assert ben.name not in text_of(new_card)


@pytest.mark.parametrize(("command", "options"), [("status", {}), ("startgame", {"players": 9})])
async def test_a_lobby_that_scrolled_away_is_shown_again(club, ben, command, options):
    card = await open_lobby(club, 3)
    result = await club.slash(ben, command, **options)
    assert "A lobby is open" in private(result)
    await ben.click(result.response, label="Join")
    assert f"**2.** {ben.name}" in text_of(card)


async def test_a_lobby_outlives_its_deleted_card(club, ben):
    card = await open_lobby(club, 2)
    await club.mod.delete(card.message)
    await ben.click((await club.slash(ben, "status")).response, label="Join")
    assert "Game on" in club.last.content


@pytest.mark.logs_errors
async def test_the_card_is_posted_even_if_the_command_could_not_be_answered(club, ann):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await club.slash(ann, "startgame", players=2)
    assert labels(club.last) == ["Join", "Leave", "Start now", "Options"]


async def test_a_lobby_closes_after_ten_idle_minutes(club, ben):
    card = await open_lobby(club, 3)
    await club.wait(500)
    await ben.click(card, label="Join")
    await club.wait(599)
    assert "Join" in labels(card.message)
    await club.wait(2)
    assert "lobby is closed" in text_of(card)
    assert not (await open_lobby(club, 2)).ephemeral


async def test_a_second_game_in_a_channel_is_refused(club, cat):
    await club.start()
    assert "already running" in private(await club.slash(cat, "startgame", players=2))


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("read_message_history", "Read Message History"),
        ("view_channel", "View Channel"),
    ],
)
async def test_a_missing_permission_is_named_before_a_lobby_opens(club, ann, permission, name):
    club.deny(**{permission: True})
    assert f"**{name}**" in private(await club.slash(ann, "startgame", players=2))
    assert "no game" in private(await club.slash(ann, "status"))


async def test_rematch_seats_only_those_who_ask(club, ann, ben, cat):
    await club.start(3)
    await club.play("ox")
    card = (await cat.click(club.ending, label="Rematch")).response
    assert f"**1.** {cat.name}\n**2.** *open*\n**3.** *open*" in text_of(card)
    assert "already have a seat" in private(await cat.click(club.ending, label="Rematch"))
    assert "seat 2" in private(await ann.click(club.ending, label="Rematch"))
    assert f"**2.** {ann.name}\n**3.** *open*" in text_of(card)
    await ben.click(club.ending, label="Rematch")
    assert f"{cat.mention}, start with any word" in club.last.content
    assert "already running" in private(await ben.click(club.ending, label="Rematch"))


async def test_commands_are_for_servers_only(club):
    (sync,) = [r for r in club.env.http_requests if r.method == "PUT" and "/commands" in r.path]
    assert {"startgame", "status", "leavegame", "stopgame", "help"} <= {
        c["name"] for c in sync.json
    }
    elsewhere = [
        c["name"] for c in sync.json if (c["contexts"], c["integration_types"]) != ([0], [0])
    ]
    assert elsewhere == ["daily", "forgetme"]


async def rematch(club, *people):
    ending = club.ending
    for person in people:
        await person.click(ending, label="Rematch")


@pytest.mark.parametrize("is_reversed", [False, True])
async def test_rematches_pass_the_first_turn_round_the_whole_table(club, is_reversed):
    people, firsts = club.people[:3], []
    await club.start(3)
    for _ in range(4):
        firsts.append(club.on_turn())
        await club.play("gate ox")
        first, *others = people[::-1] if is_reversed else people
        await rematch(club, first)
        await club.restart()
        await rematch(club, *others)
    assert (set(firsts[:3]), firsts[3]) == (set(people), firsts[0])


@pytest.mark.parametrize("computers", [0, 1])
async def test_a_rematch_keeps_a_place_for_a_latecomer(club, ann, ben, cat, computers):
    await club.start(computers=computers)
    await club.slash(cat, "joingame")
    await club.play("gate ox")
    await rematch(club, ann, ben)
    assert not club.game.started
    await rematch(club, cat)
    assert f"{ben.mention} → {cat.mention} → {ann.mention}" in club.last.content
    assert len(club.game.seats) == 3 + computers
