from tests.bot.club import labels, private


async def test_an_unknown_word_costs_nothing_and_takes_no_position(club):
    await club.start(dictionary=True)
    await club.play("wifi izzq")
    assert "“izzq” is not in my dictionary" in club.last.content
    await club.play("igloo")
    assert "**igloo** (2)" in club.last.content


async def test_the_three_rules_come_first(club):
    await club.start(dictionary=True)
    await club.play("gate zoo")
    assert "does not start with **E**" in club.ending.content


async def test_most_of_the_others_can_allow_a_word(club, ann, ben, cat):
    await club.start(4, dictionary=True)
    await club.play("pikachu")
    query = club.last
    assert "2 more votes needed" in query.content
    assert "other players decide" in private(await ann.click(query, label="Allow it"))
    assert "not playing" in private(await club.mod.click(query, label="Allow it"))
    await ben.click(query, label="Allow it")
    assert "1 more vote needed" in club.last.content
    await club.restart()
    assert "already counted" in private(await ben.click(query, label="Allow it"))
    await cat.click(query, label="Allow it")
    assert club.last.content == f"✅ **pikachu** (1) · {ben.mention}, your letter is **U**"
    assert labels(club.posts()[-2]) == []


async def test_a_leavers_vote_is_withdrawn(club, ben, cat):
    await club.start(4, dictionary=True)
    await club.play("pikachu")
    query = club.last
    await ben.click(query, label="Allow it")
    await club.slash(ben, "leavegame")
    await cat.click(query, label="Allow it")
    assert club.game.position == 1


async def test_a_vote_on_an_old_turn_does_nothing(club, ben):
    await club.start(dictionary=True)
    await club.play("pikachu")
    query = club.last
    await club.play("gate")
    assert "turn is over" in private(await ben.click(query, label="Allow it"))


async def test_a_person_alone_with_computers_allows_their_own(club, ann):
    await club.start(1, dictionary=True, computers=1)
    await club.play("pikachu")
    await ann.click(club.last, label="Allow it")
    assert "**pikachu** (1)" in club.last.content


async def test_only_the_first_unknown_word_adds_time(club):
    await club.start(dictionary=True, timer=10)
    await club.wait(5)
    await club.play("zzqa")
    assert "20 more seconds" in club.last.content
    assert "⏱️ 25 s" in club.last.content
    await club.play("zzqb")
    with club.silence():
        await club.wait(25)
    await club.wait(1)
    assert "time ran out" in club.ending.content


async def test_guessing_cannot_flood_the_channel(club):
    await club.start(dictionary=True)
    await club.play("zzqa zzqb zzqc")
    assert "will not answer more" in club.last.content
    with club.silence():
        await club.play("zzqd zzqe")
    await club.play("gate ezzq")
    assert "“ezzq” is not in" in club.last.content


async def test_an_edit_of_an_allowed_word_is_noticed(club, ann, ben):
    await club.start(dictionary=True)
    message = await club.play("pikachu")
    await ben.click(club.last, label="Allow it")
    await ann.edit(message, "pika")
    assert "played was **pikachu**" in club.last.content
