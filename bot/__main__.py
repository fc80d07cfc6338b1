import sys
from pathlib import Path

# A hosting panel starts this as a file, with the project not installed.
if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from bot.cli import main

sys.exit(main())
