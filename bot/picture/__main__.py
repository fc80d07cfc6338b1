import pickle
import sys
from contextlib import suppress

from bot.picture.draw import draw

# If the bot is killed meanwhile, its log needs no traceback from here.
with suppress(BrokenPipeError, EOFError), sys.stdout.buffer as output:
    output.write(draw(*pickle.load(sys.stdin.buffer)))
