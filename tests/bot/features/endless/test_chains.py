import itertools

import pytest

from bot.features.standings import clearing
from tests.bot.club import endless_words, private, text_of
from tests.bot.features.privacy.test_privacy import forget, on_disk

REACTIONS = ("PUT", "/channels/*/reactions/*")


@pytest.fixture
async def club(club):
    await club.slash(club.mod, "endless start")
    return club


async def restart_with(club, **options):
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless start", **options)


@pytest.mark.slow
async def test_a_word_costs_one_reaction(club, ann):
    with club.requests() as made:
        await club.chain("apple eagle earth")
    assert (len(made), club.counted()) == (3, ["apple", "eagle", "earth"])
    await club.wait(90 * 86400)
    await club.restart()
    status = private(await club.slash(ann, "status"))
    assert "3 words · The record is 3 words." in status
    assert "starts with **H**" in status


@pytest.mark.parametrize(
    ("word", "why"), [("zebra", "does not start"), ("ox", "fewer"), ("eagle", "as word 2")]
)
async def test_a_mistake_breaks_it_once_and_a_new_chain_begins(club, dan, word, why):
    await club.chain(f"apple eagle edge {word}")
    assert f"{dan.mention} broke the chain at word 4" in club.last.content
    assert why in club.last.content
    assert "record is 3 words" in club.last.content
    await club.restart()
    await club.chain("ox apple eagle edge east")
    assert "new record: 4 words" in club.last.content
    assert sum("broke" in post.content for post in club.posts()) == 1


async def test_what_breaks_nothing_and_does_not_count(club, ben, cat, dan):
    await club.chain("apple earth")
    await club.burst((ben, "house"), (ben, "zebra"), (cat, "eagle"), (dan, "earth"))
    await club.wait(6)
    await club.burst(*((cat, text) for text in ("nice", "so what", "hzzq", "qzz", "*zebra")))
    said = "\n".join(post.content for post in club.posts())
    assert [said.count(note) for note in ("someone else", "crossed", "not in my", "broke")] == [
        1,
        2,
        1,
        0,
    ]
    assert club.counted() == ["apple", "earth"]


async def test_notes_cannot_flood_the_channel(club, ann):
    before = len(club.posts())
    for word in ["apple", "eagle", "edge", "else", "eve", "ease", "elite", "engine"]:
        await club.chain(word, pause=1)
        await club.burst(*[(club.mod, "ezzq")] * 5)
    assert len(club.posts()) - before == 5


async def test_a_word_delivered_ahead_of_the_one_it_follows_breaks_nothing(club, ben, cat):
    await club.chain("apple")
    await club.wait(6)
    club.unheard(ben, "earth")
    await cat.send(club.channel, "house")
    assert club.counted() == ["apple", "earth", "house"]


async def test_missed_words_count_in_order_and_missed_mistakes_do_not(club):
    await club.chain("apple")
    async with club.downtime():
        await club.chain("earth zebra house")
    assert club.counted() == ["apple", "earth", "house"]
    assert "Did not count: “zebra”" in club.last.content
    assert "starts with **E**" in club.last.content


@pytest.mark.parametrize("trick", ["edit", "delete"])
async def test_changing_the_last_word_tricks_nobody(club, ben, trick):
    message = await club.chain("apple earth")
    await (ben.edit(message, "eagle") if trick == "edit" else ben.delete(message))
    assert "starts with **H**" in club.last.content
    if trick == "edit":
        await ben.edit(message, "zebra")
    await club.chain("ant house" if trick == "edit" else "east house")
    assert club.game.position == 4


async def test_restore_brings_back_the_words_the_positions_and_the_karma(club, ann, dan):
    assert "no broken chain" in private(await club.slash(club.mod, "endless restore"))
    await club.chain("apple eagle edge east")
    before = await club.stats(ann)
    await club.chain("zebra lemon")
    assert (await club.stats(ann))["Accuracy"] == "50%"
    await club.restart()
    await club.slash(club.mod, "endless restore")
    assert "The last word is **east**" in club.last.content
    assert await club.stats(ann) == before
    await club.restart()
    await club.chain("table eagle")
    assert "at word 6: “eagle” was already said as word 2" in club.last.content


async def test_a_restart_replays_only_the_latest_steps_and_knows_every_word(club):
    await restart_with(club, dictionary=False, saves=0)
    words = list(itertools.islice(endless_words(), 205))
    await club.burst(*zip(itertools.cycle(club.people[1:]), words, strict=False))
    await club.wait(2)
    await club.restart()
    assert len(club.game.moves) < 10
    await club.wait(6)
    await club.people[2].send(club.channel, words[3])
    assert f"at word 206: “{words[3]}” was already said as word 4" in club.last.content


async def test_without_add_reactions_it_answers_in_words(club):
    club.deny(add_reactions=True)
    with club.requests() as made:
        await club.chain("apple")
    assert (len(made), club.last.content) == (
        1,
        "✅ **apple** (1) · The next word starts with **E**",
    )


async def test_someone_who_blocked_the_bot_is_answered_in_words(club):
    club.env.inject_error(*REACTIONS, status=403, code=90001)
    await club.chain("apple eagle edge else")
    with club.requests() as made:
        await club.chain("east")
    assert (len(made), club.counted()) == (1, ["eagle", "edge", "else"])
    assert "**east** (5)" in club.last.content


async def test_a_twist_is_announced_when_it_changes(club):
    await restart_with(club, twist="longer", theme="animals")
    await club.chain("cat tiger rat turtle")
    assert "at least **4** letters" in club.last.content
    await club.chain("earth eel")
    assert "at word 5: “eel” has fewer than 4" in club.last.content


async def test_a_channel_holds_a_game_or_a_chain(club, ann):
    for command in ("startgame", "stopgame", "joingame"):
        assert "endless chain" in private(await club.slash(ann, command))
    await club.chain("apple eagle")
    await club.slash(club.mod, "endless stop")
    assert "stopped at 2 words" in club.last.content
    await club.slash(ann, "startgame")
    assert "already running" in private(await club.slash(club.mod, "endless start"))
    await club.slash(ann, "stopgame")
    await club.slash(club.mod, "endless start")
    assert "0 words · The record is 2" in private(await club.slash(ann, "status"))


async def test_a_chain_that_lost_its_channel_can_be_restored(club):
    await club.chain("apple eagle")
    club.env.inject_error(*REACTIONS, status=403, code=50001)
    await club.chain("edge")
    await club.slash(club.mod, "endless start")
    await club.slash(club.mod, "endless restore")
    await club.chain("eagle")
    assert "at word 4: “eagle” was already said as word 2" in club.last.content


async def test_karma(club, ann, ben):
    async def earns(person, word):
        before = int((await club.stats(person)).get("Karma", 0))
        await club.wait(6)
        await person.send(club.channel, word)
        return int((await club.stats(person))["Karma"]) - before

    said = zip(
        itertools.cycle([ann, ben]),
        ["sky", "yes", "sly", "yams", "spy", "yaks", "ox"],
        strict=False,
    )
    assert [await earns(*each) for each in said] == [2, 8, 1, 4, 0, 2, -10]
    board = text_of((await club.slash(ann, "leaderboard", by="karma")).response)
    assert f"**1.** {ben.name} · 14\n**2.** {ann.name} · -7" in board
    assert "Nobody" in text_of((await club.slash(ann, "leaderboard", by="rating")).response)


async def test_forgetting_leaves_the_chain_whole_and_the_ban_in_place(club, ann):
    await club.chain("apple eagle edge else")
    await club.slash(club.mod, "moderate ban", member=ann)
    await forget(club, ann)
    await club.restart()
    await club.chain("east eagle")
    assert "at word 5: “eagle” was already said" in club.last.content
    assert not on_disk(club.path, ann.id)


async def with_roles(club):
    roles = {name: club.guild.create_role(name) for name in ("reliable", "breaker")}
    await club.env.settle()
    owner = club.guild.add_member(club.guild.owner)
    assert "accuracy" in private(await club.slash(owner, "endless roles", **roles))
    return roles.values()


def holders(club, role):
    return [
        p
        for p in club.people
        if role.id in club.env.backend.get_member(club.guild.id, p.id).role_ids
    ]


async def test_roles_follow_the_chain(club, ann, ben):
    await restart_with(club, dictionary=False, saves=0)
    reliable, breaker = await with_roles(club)
    await club.burst(*zip([ann, ben] * 50, itertools.islice(endless_words(), 99), strict=False))
    assert holders(club, reliable) == [ann]
    await club.chain("ox ox")
    assert holders(club, breaker) == [ben]
    await club.slash(club.mod, "endless restore")
    assert holders(club, breaker) == []


async def test_a_role_that_is_switched_off_is_taken_back(club, ann, ben, monkeypatch):
    monkeypatch.setattr("bot.features.endless.store.roles.ROWS_PER_SLICE", 1)
    await restart_with(club, dictionary=False, saves=0)
    reliable, breaker = await with_roles(club)
    await club.burst(*zip([ann, ben] * 50, itertools.islice(endless_words(), 100), strict=True))
    await club.chain("ox", pause=9)
    await club.chain("ox", pause=9)
    assert holders(club, reliable) == [ann, ben]
    assert (kept := holders(club, breaker))
    await club.slash(club.guild.add_member(club.guild.owner), "endless roles", off="reliable")
    assert (holders(club, reliable), holders(club, breaker)) == ([], kept)


async def test_a_role_that_cannot_be_given_is_explained_once(club):
    _, breaker = await with_roles(club)
    assert "Manage Roles" in private(await club.slash(club.mod, "endless roles", breaker=breaker))
    club.env.inject_error("PUT", "/guilds/*/roles/*", status=403, code=50013, times=None)
    await club.chain("apple ox")
    await club.restart()
    await club.chain("apple ox")
    assert sum("Manage Roles" in post.content for post in club.posts()) == 1


@pytest.mark.parametrize("trouble", ["database_locked", "disk_full"])
async def test_a_removal_that_cannot_be_stored_yet_leaves_one_chain(club, trouble, caplog):
    await club.chain("apple eagle")
    with getattr(club, trouble)():
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.wait(1)
    caplog.get_records("call").clear()
    await club.wait(5)
    await club.restart()
    await club.slash(club.mod, "endless start")
    await club.slash(club.mod, "endless restore")
    await club.restart()
    await club.chain("earth")
    assert (len(club.store.open_records()), club.game.position) == (1, 4)


@pytest.mark.parametrize(("old", "new"), [("longer", "none"), ("none", "longer")])
async def test_a_restored_chain_plays_by_the_new_options(club, old, new):
    await restart_with(club, twist=old)
    await club.chain("apple eagle edge")
    await club.chain("east")
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless start", twist=new)
    await club.slash(club.mod, "endless restore")
    assert ("at least **4** letters" in club.last.content) == (new == "longer")
    await club.chain("tea")
    assert ("broke" in club.last.content) == (new == "longer")


async def clear_standings(club):
    settings = (await club.slash(club.mod, "settings")).response
    await club.mod.click(settings, label="Clear standings")
    await club.mod.click(settings, label="Clear all standings")


@pytest.mark.parametrize("is_stopped", [False, True])
async def test_clearing_the_standings_clears_the_record_and_the_roles(club, ann, dan, is_stopped):
    _, breaker = await with_roles(club)
    await club.chain("apple eagle edge ox")
    assert holders(club, breaker) == [dan]
    if is_stopped:
        await club.slash(club.mod, "endless stop")
    await clear_standings(club)
    assert holders(club, breaker) == []
    await club.restart()
    await restart_with(club)
    assert "The record is 0 words" in private(await club.slash(ann, "status"))
    await club.chain("apple")
    await restart_with(club)
    assert "The record is 1 word." in private(await club.slash(ann, "status"))


async def test_a_clearing_that_a_restart_cuts_short_shows_nothing_and_is_finished(club, ann):
    await club.chain("apple")
    club.bot.registry.jobs.stop()
    clearing.begin_clearing(club.store.jobs, club.guild.id)
    assert await club.stats(ann) == {}
    await club.restart()
    assert not club.store.jobs.pending(clearing.CLEAR, club.guild.id)
    assert await club.stats(ann) == {}


async def test_the_words_of_a_dropped_chain_can_be_used_again(club):
    await club.chain("apple ox lemon")
    await club.slash(club.mod, "endless restore")
    await club.chain("ox lemon")
    await club.slash(club.mod, "endless restore")
    await restart_with(club)
    await club.chain("lemon")
    assert club.counted().count("lemon") == 3


async def test_the_reliable_role_needs_accuracy_as_well_as_words(club, ann, ben):
    await restart_with(club, dictionary=False, saves=0)
    reliable, _ = await with_roles(club)
    words = endless_words()
    await club.burst(*zip([ann, ben] * 57, words, strict=False))
    held = []
    for _ in range(4):
        await club.wait(70)
        await club.burst((ben, next(words)), (ann, "ox"))
        held.append(ann in holders(club, reliable))
    assert held == [True, True, True, False]


async def test_a_second_word_in_a_row_by_command_is_refused_in_private(club, ann):
    await club.slash(ann, "play", word="apple")
    for word in ("eagle", "earth"):
        assert private(await club.slash(ann, "play", word=word)) == "Someone else has to go next."
    assert club.game.chain.length == 1


@pytest.mark.parametrize("by", [None, "words", "wins", "chains", "chain-words"])
async def test_a_server_with_only_chains_sees_who_added_the_most_words(club, ann, by):
    await club.chain("apple eagle edge else east")
    board = text_of((await club.slash(ann, "leaderboard", **{"by": by} if by else {})).response)
    assert f"**1.** {ann.name} · 2 words" in board
    assert (f"<#{club.channel.id}> · 5 words" in board) == (by == "chains")


async def test_stats_show_how_karma_adds_up(club, ann, ben):
    for person, word in zip(
        [ann, ben] * 3, ["sky", "yes", "sly", "yams", "spy", "ox"], strict=True
    ):
        await club.wait(6)
        await person.send(club.channel, word)
    shown = (await club.slash(ben, "stats")).response
    assert "hard starts" not in text_of(shown)
    await club.restart()
    assert (
        "Karma: 4 (2 words × 2) + 8 (hard starts) + 4 (easy endings) − 4 (the same ending again)"
        " − 10 (1 mistake) = **2**"
    ) in private(await ann.click(shown, label="How karma adds up"))
    await club.slash(club.mod, "moderate reset", member=ben)
    assert "expired" in private(await ann.click(shown, label="How karma adds up"))


async def test_the_leaders_role_follows_the_karma(club, ann, ben):
    leader = club.guild.create_role("leader")
    await club.chain("sky")
    await club.slash(club.guild.add_member(club.guild.owner), "endless roles", leader=leader)
    assert holders(club, leader) == [ann]
    await club.restart()
    await club.chain("yes")
    assert holders(club, leader) == [ben]
    with club.requests() as made:
        await club.chain("sly")
    assert len(made) == 1
    await club.slash(club.mod, "moderate reset", member=ben)
    assert holders(club, leader) == [ann]
