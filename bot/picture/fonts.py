"""The fonts of a picture."""

from functools import cache
from importlib.resources import files
from importlib.util import find_spec

from PIL import ImageFont

WORD_SIZE, LABEL_SIZE, LETTER_GAP = 34, 22, 2
# Drawn larger and then reduced, as Pillow does not smooth the edges of shapes.
SCALE = 2
FONT = ("fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf")
CJK_FONT = ("noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf")


class Type:
    """One font, in the sizes that a picture uses. Its file is read only once it is needed."""

    def __init__(self, package: str, name: str) -> None:
        file = str(files(package) / name)
        self.sized = cache(lambda size: ImageFont.truetype(file, size * SCALE))
        self.advance = cache(lambda letter: self.width(letter, WORD_SIZE) + LETTER_GAP)
        self.has = cache(self._has)

    def width(self, text: str, size: int) -> float:
        return self.sized(size).getlength(text) / SCALE

    def _has(self, letter: str) -> bool:
        drawn, box = (bytes(self.sized(LABEL_SIZE).getmask(each)) for each in (letter, "\uffff"))
        return drawn != box


def installed(is_cjk: bool) -> list[Type]:
    """The font of a game's words, and then any other that a name may need."""
    fonts = (CJK_FONT, FONT) if is_cjk else (FONT, CJK_FONT)
    return [Type(package, name) for package, name in fonts if find_spec(package)]
