"""The recap picture.

It is drawn in a short-lived process. In the bot's own, Pillow would compete with live games for
the interpreter, and keep its memory for good. So nothing in this package imports Discord.
"""

import pickle
import subprocess
import sys
from pathlib import Path

from bot.render.picture.tiles import Tile


def paint(tiles: list[Tile], title: str) -> bytes:
    """A PNG. This blocks, so call it off the event loop."""
    return subprocess.check_output(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((tiles, title)),
        cwd=Path(__file__).parents[3],
        timeout=60,
    )
