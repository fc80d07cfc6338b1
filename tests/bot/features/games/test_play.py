import itertools

import discord
import pytest

from tests.bot.club import endless_words, labels, private, text_of
from tests.referee.words.test_reading_a_message import CASES


@pytest.mark.parametrize(
    ("words", "players", "seat", "verdict"),
    [
        ("stone emu urn nest tree EMU", 2, 2, "**word 6**: “emu” was already said as word 2."),
        ("gate earth tower", 3, 3, "**word 3**: “tower” does not start with **H**."),
        ("Lamp pillow WINDOW wall lo", 4, 1, "**word 5**: “lo” has fewer than 3 letters."),
    ],
)
async def test_a_whole_game(club, words, players, seat, verdict):
    await club.start(players)
    await club.play(words)
    loser = club.people[seat - 1]
    assert f"❌ **Player {seat}** {loser.mention} is out at {verdict}" in club.ending.content
    assert club.pinged(club.ending) == {loser.id}
    *legal, illegal = words.lower().split()
    as_text = " → ".join([*legal, f"~~{illegal}~~"]) in text_of(club.ending)
    pictures = [file.description for post in club.posts() for file in post.attachments]
    assert as_text + sum(", ".join(legal) in each for each in pictures) == 1
    with club.silence():
        await club.people[0].send(club.channel, "uncle")


async def test_a_legal_word_costs_one_request_and_pings_the_next_player(club, ben):
    await club.start()
    with club.requests() as made:
        await club.play("**Nest!**")
    assert len(made) == 1
    assert club.last.content == f"✅ **nest** (1) · {ben.mention}, your letter is **T**"
    assert club.pinged(club.last) == {ben.id}


@pytest.mark.slow
async def test_the_message_table_through_the_bot(club, ann):
    for case in filter(lambda case: case["text"] not in ("", "ok", "I"), CASES):
        await club.start(1)
        await ann.send(club.channel, case["text"])
        if case["word"] and len(case["word"]) < 3:
            assert f"“{case['word']}” has fewer" in club.last.content
            continue
        assert list(club.game.chain.positions) == [case["word"]] * bool(case["word"]), case
        await club.slash(ann, "stopgame")


async def test_words_that_arrive_together_are_judged_in_order(club, ann, ben):
    await club.start()
    await club.burst((ann, "gate"), (ben, "earth"), (ann, "hat"))
    assert club.last.content == (
        f"✅ **gate** (1) → **earth** (2) → **hat** (3) · {ben.mention}, your letter is **T**"
    )
    await club.burst((ben, "tea"), (ann, "pear"), (ben, "rose"))
    assert "is out at **word 5**" in club.ending.content


async def test_words_delivered_out_of_order_are_judged_as_sent(club, ann, ben):
    await club.start()
    first = club.unheard(ann, "gate")
    await ben.send(club.channel, "earth")
    await club.deliver(first)
    assert list(club.game.chain.positions) == ["gate", "earth"]


async def test_a_word_sent_before_the_turn_is_never_played_later(club, ann, ben):
    await club.start()
    await club.burst((ben, "earth"), (ann, "gate"))
    assert list(club.game.chain.positions) == ["gate"]


async def test_a_message_delivered_twice_counts_once(club):
    await club.start(1)
    message = await club.play("eagle")
    with club.silence():
        await club.deliver(message)


async def test_only_a_seated_persons_own_words_move(club, ann, cat):
    elsewhere = club.guild.create_text_channel("elsewhere")
    original = await ann.send(elsewhere, "ox")
    await club.start()
    with club.silence():
        await cat.send(club.channel, "ox")
        await ann.forward(original, club.channel)
        await club.guild.create_webhook(club.channel).send("ox")
        notice = discord.MessageType.thread_created.value
        club.env.backend.create_message(club.channel.id, ann.id, "ox", message_type=notice)
        await club.env.settle()
    await ann.send(club.channel, "gate", reply_to=club.last)
    assert "**gate** (1)" in club.last.content


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("east?", "without the question mark"),
        ("E?", "A question is chat. <@"),
        ("earth (the planet)", "one word on its own"),
        ("*ox", "counts only if it is legal"),
        ("electric eel", "one word on its own"),
        ("ель", "A to Z"),
        ("e" * 65, "64 letters"),
    ],
)
async def test_a_near_miss_earns_one_hint_a_turn(club, ben, text, hint):
    await club.start()
    await club.play("gate")
    await ben.send(club.channel, text)
    assert hint in club.last.content
    assert "your letter is **E**" in club.last.content
    with club.silence():
        await ben.send(club.channel, text)
    await club.play("eagle edge")
    await ben.send(club.channel, text)
    assert hint in club.last.content


async def test_out_of_turn_only_a_word_that_would_be_legal_earns_a_hint(club, ann, ben):
    await club.start()
    await club.play("gate")
    with club.silence():
        await ann.send(club.channel, "nice")
        await ben.send(club.channel, "good one")
    await ann.send(club.channel, "earth")
    assert f"Not yet, {ann.mention}" in club.last.content
    with club.silence():
        await ann.send(club.channel, "east")


async def test_an_edit_changes_nothing_and_is_answered_once(club, ann):
    await club.start()
    message = await club.play("gate")
    with club.silence():
        await ann.edit(message, "Gate!")
    await ann.edit(message, "gates")
    assert "played was **gate**" in club.last.content
    assert "letter is **E**" in club.last.content
    with club.silence():
        await ann.edit(message, "gated")


async def test_a_deleted_word_is_not_repeated(club, ann, ben):
    await club.start()
    older = await club.play("gate")
    latest = await club.play("earth")
    with club.silence():
        await ann.delete(older)
    await ben.delete(latest)
    assert "letter is **H**" in club.last.content
    assert "earth" not in club.last.content


async def test_a_bulk_delete_is_noticed(club):
    await club.start()
    ids = [(await club.play(word)).id for word in ("gate", "earth")]
    club.env.backend.bulk_delete_messages(club.channel.id, ids)
    await club.env.settle()
    assert "was deleted" in club.last.content


async def test_the_others_can_play_on_without_an_absent_friend(club, ann, ben, cat, dan):
    await club.start(3)
    await club.play("gate")
    with club.silence():
        await club.wait(119)
    await club.wait(2)
    reminder = club.last
    assert club.pinged(reminder) == {ben.id}
    with club.silence():
        await club.wait(600)
    label = "Play on without them"
    assert "your turn" in private(await ben.click(reminder, label=label))
    assert "not playing" in private(await dan.click(reminder, label=label))
    await ann.click(reminder, label=label)
    assert f"{cat.mention}, your letter is **E**" in club.last.content


async def test_an_old_reminder_drops_nobody(club, ann):
    await club.start()
    await club.wait(121)
    reminder = club.last
    await club.play("gate")
    assert "turn is over" in private(await ann.click(reminder, label="Play on without them"))


async def test_leavers_keep_everyones_seat_number_and_the_last_one_wins(club, ann, ben, cat, dan):
    await club.start(4)
    await club.slash(ben, "leavegame")
    await club.play("gate")
    assert f"{cat.mention}, your letter" in club.last.content
    await club.slash(cat, "leavegame")
    assert f"**Player 3** {cat.mention} left" in club.last.content
    assert f"{dan.mention}, your letter is **E**" in club.last.content
    assert "not playing" in private(await club.slash(cat, "leavegame"))
    await club.slash(ann, "leavegame")
    assert f"{dan.mention} wins" in club.ending.content


async def test_status(club, ann, ben, cat):
    await club.start(3)
    await club.play("gate earth")
    text = private(await club.slash(club.mod, "status"))
    assert f"**2.** {ben.name}\n**3.** {cat.name} ◀" in text
    assert "letter is **H**" in text
    assert "**gate** (1) → **earth** (2)" in text


async def test_who_may_stop_a_game(club, ben, cat):
    await club.start()
    assert "Manage Messages" in private(await club.slash(cat, "stopgame"))
    await club.slash(club.mod, "stopgame")
    assert "stopped by a moderator" in club.ending.content
    await club.start()
    await club.slash(ben, "stopgame")
    assert f"stopped by {ben.mention}" in club.ending.content
    assert "no game" in private(await club.slash(ben, "stopgame"))


async def test_an_idle_hour_closes_a_game_with_nobody_out(club):
    await club.start()
    await club.wait(3000)
    await club.play("gate")
    await club.wait(3599)
    assert "Rematch" not in labels(club.last)
    await club.wait(2)
    assert "nobody out" in club.ending.content
    assert club.pinged(club.ending) == set()


async def test_channels_and_threads_have_a_game_each(club):
    club.env.backend.create_thread(club.channel.id, "side", club.people[0].id)
    await club.env.settle()
    (thread,) = club.channel.threads
    await club.start()
    await club.start(channel=thread)
    await club.play("gate")
    await club.play("gate ox", thread)
    assert "is out" in club.with_button("Rematch", thread).content
    await club.play("earth")
    assert "**earth** (2)" in club.last.content


async def test_the_largest_game_fits_discords_limits(club):
    club.people += [club.member(f"@everyone **{number}**") for number in range(21)]
    club.deny(attach_files=True)
    await club.start(25)
    words = itertools.islice(endless_words(64), 300)
    await club.burst(*zip(itertools.cycle(club.people), words, strict=False))
    assert "(300)" in private(await club.slash(club.mod, "status"))
    await club.play(next(endless_words(64)))
    assert "is out at **word 301**" in club.ending.content
    assert "more …" in text_of(club.last)
    assert not any(
        "@everyone" in text_of(post) or " **0**" in text_of(post) for post in club.posts()
    )


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "broken", ["bot.channel.engine.judge.read_for", "bot.channel.wording.turns.accepted"]
)
async def test_an_unexpected_error_gets_an_apology_and_play_goes_on(club, monkeypatch, broken):
    await club.start(1)
    with monkeypatch.context() as patch:
        patch.setattr(broken, None)
        await club.play("eagle")
    assert "Sorry" in club.last.content
    await club.play("earth")
    assert "✅ **earth**" in club.last.content


@pytest.mark.logs_errors
async def test_a_failing_command_or_button_gets_a_private_apology(club, ann, ben, monkeypatch):
    card = (await club.slash(ann, "startgame", players=2)).response
    with monkeypatch.context() as patch:
        patch.setattr("bot.features.games.engine.lobby._reseat", None)
        patch.setattr("bot.features.games.wording.cards.open_lobby", None)
        assert "Sorry" in private(await ben.click(card, label="Join"))
        assert "Sorry" in private(await club.slash(ben, "status"))
    await ben.click(card, label="Join")
    assert "Game on" in club.last.content
