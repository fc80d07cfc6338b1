import itertools

import pytest

from bot.channel.store.house_rules import MAX_WORDS
from referee.options import Options
from referee.word_lists import word_list
from tests.bot.club import endless_words, private, text_of


async def manage(club, command, /, **options):
    return private(await club.slash(club.mod, command, **options))


async def test_defaults_are_shown_changed_used_and_reset(club, ann):
    assert "just the three rules" in await manage(club, "settings")
    await manage(club, "settings", timer=30)
    await club.restart()
    result = await club.slash(club.mod, "settings", lives=2, difficulty="hard")
    for part in ("30 seconds", "2 lives", "hard"):
        assert part in private(result)
    await club.start()
    assert club.game.options == Options(2, "knockout", 2, 30, difficulty="hard")
    await club.slash(ann, "stopgame")
    await club.mod.click(result.response, label="Reset defaults")
    await club.start()
    assert club.game.options == Options(2)


@pytest.mark.parametrize(
    ("defaults", "typed", "expected"),
    [
        ({"timer": 30}, {"timer": 60}, {"timer": 60}),
        ({"timer": 30, "twist": "faster"}, {"timer": 0}, {}),
        ({"lives": 3}, {"mode": "classic"}, {}),
        ({"dictionary": True, "thread": True}, {"dictionary": False, "thread": False}, {}),
        ({"twist": "banned", "computers": 2}, {"twist": "none", "computers": 0}, {}),
        ({"computers": 2}, {}, {}),
        ({"timer": 30}, {"twist": "faster"}, {"timer": 30, "twist": "faster"}),
    ],
)
async def test_what_is_typed_wins_over_a_default(club, ann, defaults, typed, expected):
    await manage(club, "settings", **defaults)
    await club.slash(ann, "startgame", players=1, **typed)
    assert club.game.options == Options(1, **expected)


async def test_a_default_that_makes_no_sense_is_refused(club):
    assert "add `timer:30`" in await manage(club, "settings", twist="faster")
    assert "just the three rules" in await manage(club, "settings")


async def test_standings_are_cleared_only_after_a_confirmation(club, ann):
    await club.start()
    await club.play("gate ox")
    for button, games in (("Cancel", "1"), ("Clear all standings", None)):
        panel = (await club.slash(club.mod, "settings")).response
        await club.mod.click(panel, label="Clear standings")
        await club.mod.click(panel, label=button)
        assert (await club.stats(ann)).get("Games") == games
    assert "Nobody" in text_of((await club.slash(ann, "leaderboard", by="chains")).response)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("settings", {"timer": 30}),
        ("words list", {}),
        *((f"words {verb}", {"word": "gate"}) for verb in ("allow", "block", "remove")),
    ],
)
async def test_manage_server_is_needed_even_where_the_command_is_shown(club, ann, command, options):
    synced = {command.name: command for command in await club.bot.tree.fetch_commands()}
    club.guild.set_command_permissions(synced[command.split()[0]], {ann: True})
    assert "Manage Server" in private(await club.slash(ann, command, **options))


async def test_an_allowed_word_is_known_until_it_is_removed(club):
    await club.start(dictionary=True)
    await manage(club, "words allow", word=" Pokémon , NEOPET,")
    assert "neopet, pokemon" in await manage(club, "words list")
    await club.play("pokemon")
    assert "**pokemon** (1)" in club.last.content
    await manage(club, "words remove", word="neopet")
    await club.play("neopet")
    assert "not in my dictionary" in club.last.content


@pytest.mark.parametrize(
    ("command", "word", "cause"),
    [
        ("allow", "ice cream", "single words"),
        ("block", "'; DROP TABLE games", "single words"),
        ("block", ",", "single words"),
        ("allow", "ox", "under 3 letters"),
        ("remove", "gate", "not on this server's list"),
    ],
)
async def test_a_bad_entry_is_refused(club, command, word, cause):
    assert cause in await manage(club, f"words {command}", word=word)


async def test_the_list_has_a_limit_and_pages(club):
    words = list(itertools.islice(endless_words(64), MAX_WORDS))
    for start in range(0, MAX_WORDS, 50):
        await manage(club, "words allow", word=",".join(words[start : start + 50]))
    assert "500 words of its own" in await manage(club, "words block", word="gate")
    assert "Blocked 1 word" in await manage(club, "words block", word=words[0])
    page = (await club.slash(club.mod, "words list")).response
    await club.mod.click(page, label="Next")
    assert words[60] in text_of(page)
    assert "page 2 of 10" in text_of(page)


async def test_a_blocked_word_is_refused_before_every_other_rule(club):
    await manage(club, "words block", word="earth, ox")
    await club.restart()
    await club.start()
    await club.play("gate")
    for word in ("earth", "ox"):
        await club.play(word)
        assert "blocked in this server" in club.last.content
        assert word not in club.last.content
    await club.play("east")
    assert "**east** (2)" in club.last.content


async def test_a_word_blocked_during_its_vote_cannot_be_allowed(club, ben):
    await club.start(dictionary=True)
    await club.play("pikachu")
    query = club.last
    await manage(club, "words block", word="pikachu")
    assert "blocked" in private(await ben.click(query, label="Allow it"))


async def test_a_computer_never_plays_a_blocked_word(club):
    await manage(club, "words block", word=",".join(set(word_list().starting("x")) - {"xenon"}))
    await club.start(1, computers=1, difficulty="hard")
    await club.play("box")
    await club.wait(2)
    assert "**xenon** (2)" in club.last.content


async def test_a_blocked_word_is_masked_in_old_endings_recaps_and_records(club, ann):
    await club.start()
    await club.play("gate earth hat ox")
    untouched = club.last
    await club.start()
    await club.play("elephant tree eagle edge elephant")
    ending, recap = club.posts()[-2:]
    old_picture = await recap.attachments[0].read()
    await club.start()
    await club.play("elephant")

    assert "elephant" not in await manage(club, "words block", word="elephant")
    await club.wait(10)
    now = {post.id: post for post in club.posts()}
    ending, recap = now[ending.id], now[recap.id]
    assert "is out at **word 5**: “·····” was already said" in ending.content
    (picture,) = recap.attachments
    assert await picture.read() != old_picture
    assert now[untouched.id].edited_at is None
    seen = [text_of(ending), recap.content, picture.description, str(await club.stats(ann))]
    seen.append(private(await club.slash(ann, "status")))
    assert all("elephant" not in text and "·····" in text for text in seen)
    assert "elephant" in await manage(club, "words list")
