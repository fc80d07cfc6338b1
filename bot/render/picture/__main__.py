import pickle
import sys

from bot.render.picture.draw import draw

sys.stdout.buffer.write(draw(*pickle.load(sys.stdin.buffer)))
