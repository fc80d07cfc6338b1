"""/forgetme, and the short version of docs/privacy.md."""

import discord

from bot.render.buttons import Button
from bot.render.posts import Post
from bot.store.erasure import KEPT_DAYS

SUMMARY = (
    "I store your Discord id, the words that you play and your figures; never chat or names. "
    "`/forgetme` erases your id and figures, but lifts no ban. "
    f"A server's data is erased {KEPT_DAYS} days after it removes me."
)
CANCELLED = "Nothing was changed."
FORGOTTEN = "Done: your id and your figures are erased."
FORGOTTEN_SOON = FORGOTTEN + " A last copy in the database's log goes within the hour."


def confirm_forgetting() -> Post:
    return Post(
        "This erases your id, stats and rating in **every server**, and cannot be undone. "
        "If you are in a game, you leave it first. "
        "The words that you played stay in their chains, with no name.",
        buttons=[
            Button("Forget me", "forget", style=discord.ButtonStyle.danger),
            Button("Cancel", "cancel"),
        ],
    )
