import pytest

from tests.bot.club import help_pages, private, text_of


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"mode": "classic", "lives": 3}, "needs `mode:knockout`"),
        ({"timer": 5}, "10 to 300"),
        ({"twist": "faster"}, "add `timer:30`"),
        ({"computers": 2}, "must be a person's"),
        ({"difficulty": "hard"}, "add `computers:1`"),
    ],
)
async def test_an_option_that_makes_no_sense_is_refused(club, ann, options, reason):
    assert reason in private(await club.slash(ann, "startgame", players=2, **options))
    assert club.posts() == []


async def test_off_values_give_the_bare_game(club):
    off = {"lives": 1, "timer": 0, "dictionary": False, "computers": 0, "thread": False}
    card = await club.start(mode="classic", twist="none", **off)
    assert "Options" not in text_of(card)
    await club.play("zzqx ox")
    assert "is out at **word 2**" in club.ending.content


async def test_options_show_on_the_card_survive_a_restart_and_carry_into_a_rematch(club, ann):
    options = {"lives": 2, "timer": 45, "dictionary": True, "twist": "longer", "thread": True}
    result = await club.slash(
        ann, "startgame", players=3, computers=1, difficulty="hard", **options
    )
    shown = result.response.embeds[0].fields[0].value
    for part in ("Knockout**, 2 lives", "45 seconds", "Dictionary", "hard", "rises", "thread"):
        assert part in shown
    await club.restart()
    await ann.click(result.response, label="Start now")
    await ann.slash(club.channel.threads[0], "stopgame")
    await club.restart()
    rematch = await ann.click(club.ending, label="Rematch")
    assert rematch.response.embeds[0].fields[0].value == shown


async def test_help_and_the_reference_cover_every_command_and_option(club, ann, request):
    guide = (request.config.rootpath / "docs/reference.md").read_text("utf-8")
    text = "\n".join((await help_pages(club, club.mod)).values())
    startgame = club.bot.tree.get_command("startgame")
    names = [f"/{command.name}" for command in club.bot.tree.get_commands()]
    names += [option.name for option in startgame.parameters] + ["restore", "unban", "locked"]
    names += [choice.name for choice in startgame.get_parameter("twist").choices[1:]]
    for name in set(names) - {"/help"}:
        assert name in text
        assert name in guide
