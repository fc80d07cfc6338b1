"""/settings and /words."""

import math

import discord

from bot.render.buttons import Button
from bot.render.options import option_lines
from bot.render.phrases import BLURPLE, count, page_buttons
from bot.render.posts import Post
from bot.store.house_rules import MAX_WORDS
from referee.dictionary import Vocabulary
from referee.options import NO_DEFAULTS, Options
from referee.words import MAX_LETTERS

WORDS_PER_PAGE = 50
NEEDS_MANAGE_SERVER = "Only someone with Manage Server can do that."
CLEARED = "This server's standings are cleared."
NOT_A_WORD = (
    f"Give single words of up to {MAX_LETTERS} letters from A to Z, with commas between them. "
    "Chat noises such as lol are never moves, so they need no entry."
)
TOO_SHORT = "A word under 3 letters is illegal whatever the dictionary says."
FULL = f"A server can have {MAX_WORDS} words of its own. Make room with `/words remove`."
NOT_LISTED = "That is not on this server's list. `/words list` shows what is."


def settings(defaults: Options, is_locked: bool = False) -> Post:
    lines = option_lines(defaults)
    if not defaults.computers and defaults.difficulty != NO_DEFAULTS.difficulty:
        lines.append(f"🤖 Any computers play **{defaults.difficulty}**")
    text = "\n".join(lines) or "None: `/startgame` plays just the three rules."
    embed = discord.Embed(title="This server's defaults", description=text, colour=BLURPLE)
    embed.set_footer(
        text="Change them with options, as in /settings timer:30. "
        + (
            "They are locked."
            if is_locked
            else "An option typed in /startgame wins over a default."
        )
    )
    buttons = [Button("Reset defaults", "reset"), Button("Clear standings", "ask-clear")]
    return Post(embed=embed, buttons=buttons)


def confirm_clearing() -> Post:
    return Post(
        "This erases everyone's stats, ratings and records in this server. It cannot be undone.",
        buttons=[
            Button("Clear all standings", "clear", style=discord.ButtonStyle.danger),
            Button("Cancel", "cancel"),
        ],
    )


def allowed(words: set[str]) -> str:
    return f"Added {count(len(words), 'word')} to this server's dictionary."


def blocked(words: set[str]) -> str:
    return f"Blocked {count(len(words), 'word')}. Old endings and recaps are being masked too."


def removed(words: set[str]) -> str:
    return f"Removed {count(len(words), 'word')} from this server's list."


def word_list(vocabulary: Vocabulary, number: int) -> Post:
    words = [*sorted(vocabulary.allowed), *sorted(vocabulary.blocked)]
    pages = max(math.ceil(len(words) / WORDS_PER_PAGE), 1)
    number = min(max(number, 1), pages)
    on_page = words[(number - 1) * WORDS_PER_PAGE :][:WORDS_PER_PAGE]
    sections = [
        f"**{name}**\n{', '.join(listed)}"
        for name, group in (("Allowed", vocabulary.allowed), ("Blocked", vocabulary.blocked))
        if (listed := [word for word in on_page if word in group])
    ]
    text = "\n\n".join(sections) or "None yet. Add some with `/words allow` or `/words block`."
    embed = discord.Embed(title="This server's words", description=text, colour=BLURPLE)
    embed.set_footer(text=f"{len(words)} of {MAX_WORDS} words · page {number} of {pages}")
    return Post(embed=embed, buttons=page_buttons(Button("", "words"), number, pages))
