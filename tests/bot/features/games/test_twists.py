import re

from referee.word_lists import word_list


async def test_longer(club):
    await club.start(twist="longer")
    await club.play("cat tea ant top")
    assert "at least **4** letters" in club.last.content
    await club.play("pen")
    assert "“pen” has fewer than 4 letters" in club.ending.content


async def test_faster(club):
    await club.start(twist="faster", timer=10)
    await club.play("cat tea")
    assert "⏱️ 9 s" in club.last.content
    await club.play("ant top pen net toe egg gap pit")
    assert "⏱️ 8 s" in club.last.content
    await club.wait(9)
    assert "time ran out" in club.ending.content


async def test_last_two(club):
    await club.start(twist="last-two")
    await club.play("gate tent")
    assert "your letters are **NT**" in club.last.content
    await club.wait(2)
    await club.play("tea")
    assert "“tea” does not start with **NT**" in club.ending.content


async def test_banned(club, ben):
    await club.start(twist="banned")
    banned = re.search(r"no \*\*(.)\*\*, \*\*(.)\*\* or \*\*(.)\*\*", club.last.content)
    await club.restart()
    await club.play("eve")
    assert banned[0] in club.last.content
    await club.slash(ben, "play", word=f"e{banned[2]}e")
    assert f"has the banned letter **{banned[2]}**" in club.ending.content


async def test_required(club):
    await club.start(twist="required")
    first = re.search(r"include \*\*(.)\*\*", club.last.content)[1]
    await club.play(f"z{first}z")
    second = re.search(r"include \*\*(.)\*\*", club.last.content)[1]
    await club.restart()
    await club.play("zqz zqz")
    assert f"“zqz” does not include **{second}**" in club.ending.content


async def test_an_impossible_twist_is_relaxed(club):
    await club.start(twist="last-two", dictionary=True)
    await club.play("rock")
    assert "your letter is **K** · relaxed" in club.last.content
    await club.play("kite")
    assert "your letters are **TE**" in club.last.content


async def test_a_letter_with_no_word_left_is_relaxed(club):
    await club.start(1, dictionary=True)
    game = club.game

    def unused(link):
        return [word for word in word_list().starting(link) if word not in game.chain.positions]

    while unused("x") or game.link:
        words = unused(game.link)
        # Head for X, by way of a roomy letter when no word leads straight there.
        await club.play(min(words, key=lambda word: (word[-1] != "x", word[-1] not in "cspt")))
    assert "start with any word · relaxed" in club.last.content
