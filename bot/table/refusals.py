"""Why a command or a button press can be turned down."""

from enum import Enum, auto


class Reason(Enum):
    """The causes of a refusal. `bot.render.replies` has a sentence for each."""

    ALONE = auto()
    ALREADY_CHECKED = auto()
    ALREADY_PLAYING = auto()
    ALREADY_SEATED = auto()
    ALREADY_STARTED = auto()
    ALREADY_VOTED = auto()
    BANNED = auto()
    BLOCKED = auto()
    CAME_LATE = auto()
    CANNOT_STOP = auto()
    CATCHING_UP = auto()
    FULL = auto()
    MOVED_ON = auto()
    NOTHING_TO_CHALLENGE = auto()
    NOTHING_TO_RESTORE = auto()
    NOT_A_WORD = auto()
    NOT_HERE_YET = auto()
    NOT_SEATED = auto()
    NOT_STARTED = auto()
    NOT_THE_STARTER = auto()
    NOT_YOUR_TURN = auto()
    TURNED_DOWN = auto()
    TWICE = auto()
    NO_HINT = auto()
    NO_HINTS_LEFT = auto()
    NO_HINTS_TODAY = auto()
    NOT_UTF8 = auto()
    BROKEN_CSV = auto()
    FILE_TOO_LARGE = auto()
    NO_WORDS_IN_FILE = auto()
    NO_COLUMN_OF_WORDS = auto()
    BROKEN_JSON = auto()
    SEVERAL_LISTS = auto()
    NO_RETURN = auto()
    OLD_GAME = auto()
    OLD_TURN = auto()
    OWN_CHALLENGE = auto()
    OWN_PARDON = auto()
    OWN_TURN = auto()
    OWN_WORD = auto()
    STILL_HERE = auto()
    TOO_LATE_TO_PARDON = auto()
    USE_LEAVEGAME = auto()


class Refusal(Exception):
    """A command or button press that cannot be honoured. It is answered privately."""

    def __init__(self, why: Reason | str) -> None:
        self.why = why
