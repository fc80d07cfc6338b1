"""The recap picture.

It is drawn in a short-lived process. In the bot's own, Pillow would compete with live games for
the interpreter, and keep its memory for good. So nothing in this package imports Discord.
"""

import logging
import pickle
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.picture.tiles import Tile

log = logging.getLogger(__name__)


def paint(tiles: list[Tile], title: str, more: str, is_cjk: bool) -> bytes:
    """A PNG, or nothing if it cannot be drawn, as when no font has all its characters.

    Call it off the event loop. `more` stands in for the words left out, with a `{number}` in it.
    """
    if is_cjk and not find_spec("noto_cjk_sans_jp_regular"):
        return b""
    try:
        return subprocess.check_output(
            [sys.executable, "-m", __name__],
            input=pickle.dumps((tiles, title, more, is_cjk)),
            cwd=Path(__file__).parents[2],
            timeout=60,
        )
    except (subprocess.SubprocessError, OSError) as error:
        log.warning("A recap has text in place of its picture: %r", error)
        return b""
