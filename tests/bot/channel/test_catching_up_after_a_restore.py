"""After a backup is restored the channel is ahead of the database, and the channel wins."""

import itertools

import pytest

from bot.cli.backups import backup, restore
from tests.bot.club import endless_words, private, text_of


@pytest.fixture
def go_back(club, tmp_path_factory):
    """Call it to make a backup. Await what that gives to restore it, and get what is said then.

    The database is lost first, so that nothing but the channel can bring the games up to date.
    """
    file = tmp_path_factory.mktemp("backup") / "copy.db"

    async def restore_it():
        await club.wait(2)
        before = len(club.posts())
        async with club.downtime():
            club.close_store()
            club.path.unlink()
            restore(club.path, file)
        await club.wait(5)
        return "\n".join(text_of(post) for post in club.posts()[before:])

    def make():
        backup(club.path, file, force=True)
        return restore_it

    return make


@pytest.mark.parametrize("language", ["en", "de"])
async def test_a_game_that_ended_stays_over_and_keeps_its_result(club, go_back, ann, ben, language):
    await club.start(language=language)
    await club.play("lampe")
    restored = go_back()
    await club.play("esel lama antenne eis sonne eis")
    figures = [await club.stats(ann), await club.stats(ben)]
    assert await restored() == ""
    assert [await club.stats(ann), await club.stats(ben)] == figures
    assert club.store.open_records() == []


@pytest.mark.parametrize("how", ["stopgame", "leavegame", "time", "idle", "lobby", "computer"])
async def test_however_it_ended(club, go_back, ann, ben, how):
    if how == "lobby":
        card = (await club.slash(ann, "startgame", players=2)).response
        restored = go_back()
        await ben.click(card, label="Join")
    else:
        await club.start(timer=10 * (how == "time"), computers=int(how == "computer"))
        restored = go_back()
    await club.play("gate")
    if how.endswith("game"):
        await club.slash(ben, how)
    elif how in ("time", "idle"):
        await club.wait(4000)
    else:
        await club.play("earth")
        await club.wait(2)
        await club.play("ox")
    wins = (await club.stats(ben))["Wins"]
    assert await restored() == ""
    await club.wait(4000)
    assert "no game" in private(await club.slash(ann, "status"))
    assert how == "lobby" or (await club.stats(ben))["Wins"] == wins
    assert how != "lobby" or "started" in text_of(card)


@pytest.mark.parametrize("rounds", [3, 4])
async def test_a_party_keeps_its_rounds_and_its_points(club, go_back, ann, ben, cat, rounds):
    await club.start(computers=1, mode="party", rounds=rounds)
    game, restored = club.game, go_back()
    for people in ([ann, ben], [cat, ann], [ann, cat]):
        for person in people:
            await person.send(club.channel, next(game.unused_on(("en-everyday",), game.demand)))
        await club.wait(21 if ben not in people and game.round == 2 else 1)
    assert len(game.closed_rounds) == 3
    assert "🔔" not in await restored()
    (game_id,) = club.store.db.execute("SELECT id FROM games").fetchone()
    again = club.store.games.load(game_id).play
    assert (again.points, again.chain.last) == (game.points, game.chain.last)
    assert again.ended == game.ended


async def test_a_lost_life_stays_lost_and_is_not_told_again(club, go_back):
    await club.start(lives=3)
    restored = go_back()
    await club.play("gate ox earth")
    assert "life" not in await restored()
    assert (club.game.lives, club.game.asked[0], club.game.chain.last) == ({1: 3, 2: 2}, 2, "earth")


async def test_a_milestone_is_not_told_again(club, go_back):
    await club.slash(club.mod, "endless start", dictionary=False)
    words = list(itertools.islice(endless_words(), 52))
    await club.chain(" ".join(words[:47]), pause=0)
    restored = go_back()
    await club.chain(" ".join(words[47:]), pause=0)
    assert "reached" not in await restored()
    assert club.game.chain.length == 52


@pytest.mark.parametrize("then", ["nothing", "delete", "restore", "stop"])
async def test_a_break_that_was_told_stands(club, go_back, ann, dan, then):
    await club.slash(club.mod, "endless start")
    await club.chain("apple")
    restored = go_back()
    mistake = await club.chain("eagle earth zebra")
    if then == "delete":
        await dan.delete(mistake)
    elif then == "restore":
        await club.slash(club.mod, "endless restore")
    await club.chain("house")
    if then == "stop":
        await club.slash(club.mod, "endless stop")
    before = [private(await club.slash(ann, "status")), await club.stats(dan)]
    assert await restored() in ("", "The next word starts with **E**")
    assert [private(await club.slash(ann, "status")), await club.stats(dan)] == before


async def test_a_mistake_that_was_never_told_still_costs_nothing(club, go_back):
    await club.slash(club.mod, "endless start")
    await club.chain("apple")
    restored = go_back()
    async with club.downtime():
        await club.chain("zebra")
    await club.chain("eagle")
    await restored()
    assert club.game.chain.length == 2


@pytest.mark.parametrize("is_chain", [False, True])
async def test_a_word_that_came_by_command_stands(club, go_back, ann, ben, is_chain):
    await (club.slash(club.mod, "endless start") if is_chain else club.start())
    await ann.send(club.channel, "apple")
    restored = go_back()
    await club.slash(ben, "play", word="Earth")
    await ann.send(club.channel, "horn")
    assert "Did not count" not in await restored()
    assert list(club.game.chain.positions) == ["apple", "earth", "horn"]


async def test_a_word_that_came_by_command_is_not_judged_again_at_a_restart(club, ann):
    await club.start(people=1)
    await club.slash(ann, "play", word="eagle")
    club.unheard(ann, "are you there")
    with club.requests() as made:
        await club.restart()
    assert not [r for r in made if r.method == "POST" and "messages" in r.path]
    assert club.game.position == 2


async def test_a_challenged_word_stays_withdrawn(club, go_back, ann):
    await club.start()
    await club.play("apple")
    restored = go_back()
    await club.play("exqzt")
    await club.slash(ann, "challenge")
    await club.play("earth")
    await restored()
    assert (list(club.game.chain.positions), club.game.asked[0]) == (["apple", "earth"], 1)


async def test_a_name_that_the_table_turned_down_stays_withdrawn(club, go_back, ann, ben):
    await club.start(topic="footballers")
    restored = go_back()
    await ann.send(club.channel, "Taylor Swift")
    await ben.click((await club.slash(ben, "challenge")).response, label="Turn it down")
    await club.slash(ann, "play", word="Lionel Messi")
    await ben.send(club.channel, "ian wright")
    await restored()
    assert [move.typed for move in club.game.moves] == ["Lionel Messi", "ian wright"]


async def test_whoever_stopped_a_game_keeps_the_loss(club, go_back, ben):
    await club.start()
    restored = go_back()
    await club.play("gate earth horn nest tree emu")
    await club.slash(ben, "stopgame")
    figures = await club.stats(ben)
    await restored()
    assert figures["Losses"] == "1"
    assert await club.stats(ben) == figures


async def test_a_latecomer_keeps_the_seat_and_the_result(club, go_back, ann, cat):
    await club.start()
    restored = go_back()
    await club.play("gate")
    await club.slash(cat, "joingame")
    await club.play("earth ox")
    figures = [await club.stats(ann), await club.stats(cat)]
    assert await restored() == ""
    assert figures[1]["Losses"] == "1"
    assert [await club.stats(ann), await club.stats(cat)] == figures
