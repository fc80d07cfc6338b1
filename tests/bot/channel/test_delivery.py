from types import SimpleNamespace

import discord
import pytest

from bot.channel.engine.inputs import Source
from bot.channel.engine.outgoing import MessageKind
from bot.channel.hearing import heard


@pytest.mark.parametrize(("is_private", "kind"), [(False, MessageKind.CARD), (True, None)])
def test_a_private_placeholder_is_not_taken_for_the_card(is_private, kind):
    answer = SimpleNamespace(
        id=8,
        author=discord.Object(1),
        flags=discord.MessageFlags(ephemeral=is_private),
        interaction_metadata=discord.Object(7),
    )
    assert heard(answer, Source.LIVE, SimpleNamespace(id=7), bot_id=1).kind is kind
