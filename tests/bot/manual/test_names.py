"""The manual's commands, options, labels and links are those that the bot and the pages have."""

import re

import pytest

from bot.cli import _parser
from referee.languages import LANGUAGES
from referee.options import BUILT_IN_THEMES
from scripts.translations import template
from tests.bot.manual.pages import DOCS, PAGES, blocks, code_in, prose, rows
from tests.paths import ROOT

FOR_PLAYERS = ["playing", "reference", "daily", "servers", "endless", "privacy", "first-day"]


@pytest.fixture
def registered(club):
    """Each command's options, by name."""
    tops = club.bot.tree.get_commands()
    commands = [each for top in tops for each in getattr(top, "commands", [top])]
    return {f"/{c.qualified_name}": {p.name: p for p in c.parameters} for c in commands}


def options_in(page, heading):
    return {name: row[1] for row in rows(page, heading) for name in code_in(row[0])}


def split(usage, registered):
    """A command's name, and what follows it."""
    name = next((name for name in registered if f"{usage} ".startswith(f"{name} ")), usage)
    return name, usage.removeprefix(name)


def takes(option, value):
    if option.choices:
        return value in [choice.value for choice in option.choices]
    if option.type.name == "integer":
        return option.min_value <= int(value) <= option.max_value
    return option.type.name != "boolean" or value in ("True", "False")


async def test_the_reference_lists_exactly_the_registered_commands_and_options(registered):
    documented = {}
    for usage in (usage for row in rows("reference.md", "Commands") for usage in code_in(row[0])):
        name, rest = split(usage, registered)
        options = {word.strip("[]"): word[0] != "[" for word in rest.split() if word != "…"}
        if "…" in rest:
            is_chain = name.startswith("/endless")
            table = ("endless.md", "Options") if is_chain else ("reference.md", "Options of a game")
            options |= dict.fromkeys(options_in(*table), False)
        documented[name] = options
    assert documented == {
        name: {option.name: option.required for option in options.values()}
        for name, options in registered.items()
    }


async def test_the_reference_has_each_options_choices_and_limits(registered):
    options = registered["/leaderboard"] | registered["/startgame"]
    documented = options_in("reference.md", "Options of a game")
    documented |= options_in("reference.md", "Standings")
    assert set(code_in(documented.pop("theme"))) == set(BUILT_IN_THEMES)
    assert [row[0].strip("`") for row in rows("languages.md", "The rules")] == list(LANGUAGES)
    del documented["language"]
    for name, values in documented.items():
        option = options[name]
        assert set(code_in(values)) == {choice.value for choice in option.choices}, name
        if option.max_value:
            assert values.endswith(f" to {option.max_value}"), name


async def test_every_example_can_be_typed(registered):
    spans = [span for page in PAGES for span in code_in(prose(page))]
    spans += [line for page in PAGES for block in blocks(page, "") for line in block.splitlines()]
    groups = {name.split()[0] for name in registered}
    options = [span for span in spans if re.fullmatch(r"(?!shell)[a-z_]+:[\w-]+", span)]
    examples = [f"/startgame {option}" for option in options]
    examples += [span for span in spans if span[0] == "/" and span not in groups]
    assert len(examples) > 50
    for example in examples:
        name, rest = split(example, registered)
        assert name in registered, example
        for option, value in re.findall(r"(\w+):(\S+)", rest):
            assert option in registered[name] and takes(registered[name][option], value), example


def test_every_label_in_bold_is_one_that_the_bot_shows():
    shown = {str(message.id).partition(":")[0] for message in template()}
    for page in FOR_PLAYERS:
        labels = re.findall(r"\*\*(.+?)\*\*", " ".join(prose(DOCS / f"{page}.md").split()))
        assert labels and set(labels) - shown == set(), page


def test_the_manual_has_exactly_the_command_lines_commands_and_flags():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    (commands,) = (action.choices for action in _parser()._subparsers._group_actions)
    assert set(re.findall(r"\bwordchain (?!wordchain)([a-z]+)", text)) == set(commands)
    for command in commands.values():
        flags = set(re.findall(r"--\w+", command.format_usage()))
        assert flags - set(re.findall(r"--\w+", text)) == set()


def test_the_hosting_page_has_exactly_the_settings_that_the_bot_reads():
    source = (ROOT / "bot/cli/config.py").read_text("utf-8")
    documented = set(options_in("hosting.md", "Settings")) - {"DISCORD_TOKEN", "HTTPS_PROXY"}
    assert documented == set(re.findall(r"WORDCHAIN_[A-Z_]+", source))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
