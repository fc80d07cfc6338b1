import re
from typing import get_args

import pytest

from bot.client import COGS
from bot.features.help.wording import TOPICS, Reader, page
from bot.features.standings import Pastime
from bot.picture.draw import draw
from bot.picture.tiles import Tile
from bot.platform.host import HostInfo
from bot.platform.i18n import LOCALES, use_locale
from referee.languages import LANGUAGES
from scripts import translations

CODES = sorted(LANGUAGES.keys() - {"en"})
WANTED = {message.id for message in translations.template() if message.id}


def fixed_parts(text):
    return sorted(re.findall(r"\{\w*\}|`[^`]+`|\*\*", text))


@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated_with_its_placeholders(code):
    """After a change to a message, run `python -m scripts.translations`."""
    catalogue = translations.read(code)
    assert {message.id for message in catalogue if message.id} == WANTED
    for message in filter(lambda message: message.id, catalogue):
        source = message.id[0] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1)
        for form in forms:
            assert form and not message.fuzzy, source
            assert fixed_parts(form) == fixed_parts(source)
    assert (LOCALES / f"{code}.mo").read_bytes() == translations.compiled(catalogue)


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_page_of_help_fits_an_embed(code):
    commands = [command for cog in COGS for command in cog.__cog_app_commands__]
    host = HostInfo("https://example.org/" + "p" * 280, "c" * 300, 3)
    with use_locale(code):
        pages = [
            page(name, commands, host, Reader(code, [*get_args(Pastime)], True, True))
            for name in TOPICS
        ]
    assert all(0 < len(each.embed.description) <= 4096 for each in pages)
    assert len(pages[0].embed.description.split()) <= 100


async def test_commands_are_localised_within_discords_limits(club):
    def size(item):
        """Discord counts each field's longest translation."""
        total = len(str(item.get("value", "")))
        for field in ("name", "description"):
            texts = [item.get(field, ""), *item.get(f"{field}_localizations", {}).values()]
            assert max(map(len, texts)) <= 100, texts
            total += max(map(len, texts))
        if "description" in item:
            assert {"ja", "pt-BR", "es-419", "zh-CN"} <= item["description_localizations"].keys()
            assert not item.get("name_localizations")
        return total + sum(map(size, [*item.get("options", ()), *item.get("choices", ())]))

    (sync,) = [r for r in club.env.http_requests if r.method == "PUT" and "/commands" in r.path]
    assert max(map(size, sync.json)) <= 8000


def test_a_picture_is_never_drawn_with_an_empty_box():
    assert draw([Tile("ёлка ñ ệ", side=1)], "", "", False).startswith(b"\x89PNG")
    assert draw([Tile("りんご", side=1)], "", "", False) == b""
