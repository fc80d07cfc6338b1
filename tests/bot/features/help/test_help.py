import re

import pytest

from bot.platform.host import HostInfo
from tests.bot.club import help_pages, private, text_of
from tests.bot.features.privacy.test_privacy import on_disk


async def test_help_opens_short_and_links_the_hosts_pages(club, ann):
    club.bot.registry.host = HostInfo("https://example.org/a_b", "our_team@example.org", 3)
    shown = (await club.slash(ann, "help")).response
    menu = shown.components[0]["components"][0]
    words = " ".join([text_of(shown), *(option["label"] for option in menu["options"])]).split()
    assert (
        len(words) <= 100 and "</startgame:" in text_of(shown) and "last letter" in text_of(shown)
    )
    assert "<https://example.org/a_b>" in text_of(shown) and r"our\_team@" in text_of(shown)
    await club.restart()
    club.bot.registry.host = HostInfo(backups=3)
    await ann.select(shown, ["privacy"])
    assert "backups for up to 3 days" in text_of(shown)


async def test_only_moderators_get_moderators_pages(club, ann):
    own, moderators = await help_pages(club, ann), await help_pages(club, club.mod)
    assert not re.search("/moderate|/settings|/endless", "".join(own.values()))
    assert "</moderate ban:" in moderators["Moderators: members"]
    assert "`/" not in "".join(moderators.values())


async def test_a_mention_has_the_commands_id_and_leaves_its_options_as_code(club, ann, ben):
    ids = {each.name: each.id for each in await club.bot.tree.fetch_commands()}
    assert f"</startgame:{ids['startgame']}>" in private(await club.slash(ann, "status"))
    shown = private(await club.slash(club.mod, "settings"))
    assert f"</settings:{ids['settings']}> `timer:30`" in shown


async def test_forgetme_works_in_a_direct_message_after_leaving(club, ann):
    await club.start()
    await club.play("bus sun nap pig ox")
    club.guild.remove_member(ann)
    question = (await ann.user.slash("forgetme")).response
    await ann.user.click(question, label="Forget me")
    assert "erased" in question.content and not on_disk(club.path, ann.id)


async def test_names_come_back_after_a_restart_and_are_never_stored(club, ann, ben):
    people = club.people[:2] = [club.member(name) for name in ("Zoltanna", "Quentino")]
    card = (await club.slash(people[0], "startgame", players=3)).response
    await club.restart()
    await people[1].click(card, label="Join")
    assert "**1.** Zoltanna\n**2.** Quentino" in card.content
    await people[0].click(card, label="Start now")
    await club.restart()
    assert "**1.** Zoltanna ◀\n**2.** Quentino" in private(await club.slash(ann, "status"))
    await club.play("bus sun nap pig ox")
    await club.restart()
    for command, options in (("leaderboard", {"by": "chains"}), ("stats", {"member": people[1]})):
        text = text_of((await club.slash(ben, command, **options)).response)
        assert "Quentino" in text and "<@" not in text
    assert not any(b"Quentino" in file.read_bytes() for file in club.path.parent.iterdir())


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "**a_b_c**",
        "<@1234567890123456789>",
        "[x](https://a.b)",
        "discord.gg/abc",
        "`" * 32,
        "\u202eabc",
        "</forgetme:1>",
        "||~~",
    ],
)
async def test_a_name_stays_text(club, name):
    card = (await club.slash(club.member(name), "startgame", players=2)).response
    shown = card.content.splitlines()[1].removeprefix("**1.** ")
    unescaped = re.sub(r"\\.", "", shown)
    assert not re.search(r"[*_`|~\u202e]|[@</]\S(?<!\u200b)|\]\(", unescaped) and len(shown) <= 32
    assert re.sub(r"[\\\u200b]", "", shown)[:4] == name.lstrip("\u202e")[:4]


@pytest.mark.parametrize("restart", [False, True])
async def test_slow_mode_adds_no_time_for_someone_who_bypasses_it(club, restart):
    quick = club.people[0] = club.member("quick", bypass_slowmode=True)
    await club.slow_mode(30)
    await club.start(timer=20)
    assert "20 s" in club.last.content
    if restart:
        await club.restart()
    await club.play("gate")
    assert "50 s" in club.last.content
    await club.wait(31)
    await club.play("earth")
    assert f"{quick.mention}, your letter is **H** · ⏱️ 20 s" in club.last.content
    await quick.send(club.channel, "let me think about it")
    await club.wait(21)
    assert "time ran out" in club.ending.content
