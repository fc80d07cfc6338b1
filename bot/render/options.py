"""A game's options in words."""

from bot.render.phrases import count
from referee.demands import BANNED_COUNT, SHORTEST_CLOCK, WORDS_PER_EXTRA_LETTER
from referee.options import DECLARED, MAX_TIMER, MIN_TIMER, Clash, OptionError, Options

TWISTS = {
    "longer": f"the minimum length rises every {WORDS_PER_EXTRA_LETTER} words",
    "faster": f"the clock shrinks with every word, down to {SHORTEST_CLOCK} s",
    "last-two": "start with the last two letters",
    "banned": f"{BANNED_COUNT} letters are forbidden",
    "required": "each turn names a letter to include",
}


def option_lines(options: Options) -> list[str]:
    """A line for each option that is on."""
    chosen = [name for name, option in DECLARED.items() if getattr(options, name) != option.default]
    return [line for name in chosen if (line := _line(options, name))]


def _line(options: Options, name: str) -> str:
    match name:
        case "mode" if options.mode == "points":
            return f"🏅 **Points**, {count(options.rounds, 'round')}: rare, long words win"
        case "theme":
            return f"🎨 **Theme:** {options.theme}"
        case "strict":
            return "🚨 **Strict:** an unknown word is a mistake"
        case "pace":
            return "🌙 **Slow:** a game over days"
        case "mode":
            return f"🥊 **Knockout**, {count(options.lives, 'life', 'lives')} each"
        case "timer":
            return f"⏱️ **{options.timer} seconds** a turn"
        case "dictionary":
            return "📖 **Dictionary** words only" + (
                "" if options.strict else ", unless the table allows one"
            )
        case "computers":
            return f"🤖 **{count(options.computers, 'computer')}**, {options.difficulty}"
        case "twist":
            return f"🌀 **Twist:** {TWISTS[options.twist]}"
        case "thread":
            return "🧵 Played in its own **thread**"
        case "lives" | "difficulty" | "rounds":
            return ""  # part of another line
    return f"⚙️ **{name}:** {getattr(options, name)}"


def clash(error: OptionError) -> str:
    match error.clash:
        case Clash.LIVES_NEED_KNOCKOUT:
            return "Only knockout has lives: `lives` needs `mode:knockout`."
        case Clash.TIMER_TOO_SHORT:
            return f"`timer` takes {MIN_TIMER} to {MAX_TIMER} seconds, or 0 for no clock."
        case Clash.FASTER_NEEDS_TIMER:
            return "`twist:faster` shrinks the clock, so it needs one: add `timer:30`."
        case Clash.DIFFICULTY_NEEDS_COMPUTERS:
            return "`difficulty` is for computer players: add `computers:1`."
        case Clash.ROUNDS_NEED_POINTS:
            return "`rounds` needs `mode:points`."
        case Clash.STRICT_NEEDS_DICTIONARY:
            return "`strict` needs `dictionary:True` or a `theme`."
        case Clash.NO_PERSON:
            return (
                "Computers fill some of the `players` seats, and at least one must be a person's: "
                f"try `players:{error.options.computers + 1}`."
            )
