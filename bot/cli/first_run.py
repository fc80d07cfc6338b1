"""Helps a new host to a token."""

import sys
from pathlib import Path

from bot.cli import config

PORTAL = "https://discord.com/developers/applications"
STEPS = f"""\
The bot needs a token from Discord. Getting one takes about two minutes:

  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
"""


def how_to_set_a_token() -> str:
    text = STEPS + "  3. Run `wordchain` in a terminal and paste it, or set DISCORD_TOKEN in .env\n"
    text += "     or in the environment."
    if Path(".env.txt").exists():
        text += "\n\nThis folder has a file named .env.txt: rename it to .env."
    return text


def ask_for_token() -> str | None:
    if not sys.stdin.isatty():
        print(how_to_set_a_token(), end="\n\n")
        return None
    import getpass

    print(STEPS)
    try:
        answer = getpass.getpass("Paste the token (it stays hidden), or press Enter for a demo: ")
    except EOFError:
        return None
    if not answer.strip():
        return None
    token = config.clean_token(answer, "your answer")
    print(f"Saved in {config.save_token(token)}, where only you can read it.")
    return token
