"""Says so if this Python cannot run the bot. It has to work on any Python, however old."""

import platform
import sys

OLDEST = (3, 11)

if sys.version_info[:2] < OLDEST:
    needed = ".".join(map(str, OLDEST))
    sys.exit(
        "The bot needs Python " + needed + " or newer, and this is " + platform.python_version()
        + ". Install a newer one, and name it, as in: make run PYTHON=python" + needed
    )  # fmt: skip
if platform.machine().startswith(("arm", "aarch")) and sys.maxsize < 2**32:
    sys.exit(
        "The bot needs a 64-bit system, because its libraries are not built for 32-bit ARM. "
        "On a Raspberry Pi, install the 64-bit Raspberry Pi OS."
    )
