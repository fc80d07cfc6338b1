import pickle
import sys

from bot.picture.draw import draw

sys.stdout.buffer.write(draw(*pickle.load(sys.stdin.buffer)))
