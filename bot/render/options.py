"""A game's rules and options in words."""

import re

from bot.render import counts, signs
from bot.render.i18n import N_, _, n_, use_locale
from bot.render.modes import wording_for
from referee.demands import BANNED_COUNT, SHORTEST_CLOCK, WORDS_PER_EXTRA_LETTER
from referee.languages import LANGUAGES
from referee.modes import mode_for
from referee.modes.mode import Action
from referee.option_rules import Clash, OptionError, choices_in, mode_with, unavailable
from referee.options import DECLARED, MAX_TIMER, MIN_TIMER, Options

_LINKS = {
    "last-two": N_(
        "Say a word of **3+ letters** that starts with the **last two letters** of the one before. "
        "**No repeats.**"
    ),
    "syllable": N_(
        "Say a word of **3+ letters** that starts with the **last syllable** of the one before. "
        "**No repeats.**"
    ),
    # Translators: only Japanese and Chinese have this twist. Give your own rules for it in full.
    "sound": N_(
        "Say a word that starts with the **last sound** of the one before, whatever its tone or "
        "voicing. **No repeats.**"
    ),
}


def rules(language: str) -> str:
    """Each language's rules are told in that language."""
    with use_locale(language):
        # Translators: give your own language's rules here, and not those of English. End with
        # the rule on repeats, in bold.
        return _(
            "Say a word of **3+ letters** that starts with the **last letter** of the one before. "
            "**No repeats.**"
        )


def rules_of(options: Options) -> str:
    """The rules of one game, with the link that its twist asks for."""
    with use_locale(options.language):
        text = _(_LINKS[options.twist]) if options.twist in _LINKS else rules(options.language)
    # Where words may come back, a line among the options says when.
    return re.sub(r"\s*\*\*[^*]+\*\*$", "", text) if options.repeats else text


def twists() -> dict[str, str]:
    return {
        "longer": _("the minimum length rises every {number} words", number=WORDS_PER_EXTRA_LETTER),
        "faster": _(
            "the clock shrinks with every word, down to {seconds} s", seconds=SHORTEST_CLOCK
        ),
        "last-two": _("start with the last two letters"),
        "banned": _("{number} letters are forbidden", number=BANNED_COUNT),
        "required": _("each turn names a letter to include"),
        "syllable": _("start with the last syllable"),
        "sound": _("start with the same sound, whatever its tone or voicing"),
    }


def option_lines(options: Options) -> list[str]:
    """A line for each option that is on."""
    chosen = [name for name, option in DECLARED.items() if getattr(options, name) != option.default]
    return [line for name in chosen if (line := _line(options, name))]


def _line(options: Options, name: str) -> str:
    match name:
        case "mode":
            return wording_for(options).option_line(options)
        case "timer":
            return "⏱️ " + _("**{seconds} seconds** a turn", seconds=options.timer)
        case "dictionary" if options.strict or Action.ALLOW_WORD not in mode_for(options).actions:
            return "📖 " + _("**Dictionary** words only")
        case "dictionary":
            return "📖 " + _("**Dictionary** words only, unless the table allows one")
        case "computers":
            computers = n_("{n} computer", "{n} computers", options.computers)
            return f"🤖 **{computers}**, {_(options.difficulty)}"
        case "twist":
            return "🌀 " + _("**Twist:** {twist}", twist=twists()[options.twist])
        case "thread":
            return "🧵 " + _("Played in its own **thread**")
        case "theme":
            return "🎨 " + _("**Theme:** {theme}", theme=_(options.theme))
        case "strict":
            return "🚨 " + _("**Strict:** an unknown word is a mistake")
        case "pace":
            return "🌙 " + _("**Slow:** a game over days")
        case "language":
            return f"🌐 **{LANGUAGES[options.language].name}**"
        case "chat":
            return "🤐 " + _("**No chat:** even a remark is a move")
        case "saves" if options.mistakes == "break":
            return f"{signs.SAVED} " + _(
                "**Saves:** one at word 25 and at each 100, up to {number}", number=options.saves
            )
        case "mistakes":
            return "🌱 " + _("**Never breaks:** a mistake is only pointed out")
        case "repeats":
            return "🔁 " + _(
                "**Repeats:** a word may come back after {words}",
                words=counts.words(options.repeats),
            )
        case "saves" | "lives" | "difficulty" | "rounds":
            return ""  # part of another line
    return f"⚙️ **{name}:** {getattr(options, name)}"


_ADVICE = {
    Clash.TIMER_TOO_SHORT: N_("`timer` takes {least} to {most} seconds, or 0 for no clock."),
    Clash.FASTER_NEEDS_TIMER: N_(
        "`twist:faster` shrinks the clock, so it needs one: add `timer:30`."
    ),
    Clash.DIFFICULTY_NEEDS_COMPUTERS: N_(
        "`difficulty` is for computer players: add `computers:1`."
    ),
    Clash.NO_PERSON: N_(
        "Computers fill some of the `players` seats, and at least one must be a person's: "
        "try `players:{players}`."
    ),
}


def clash(error: OptionError) -> str:
    options = error.options
    needs = {
        Clash.NEEDS_MODE: (error.option, f"mode:{mode_with(error.option)}"),
        Clash.STRICT_NEEDS_DICTIONARY: ("strict", "dictionary:True"),
    }
    if error.clash in needs:
        option, other = needs[error.clash]
        return _("`{option}` needs `{other}`.", option=option, other=other)
    if error.clash is Clash.NOT_IN_THIS_LANGUAGE:
        return "\n".join(_not_available(options, name) for name in unavailable(options))
    return _(_ADVICE[error.clash], least=MIN_TIMER, most=MAX_TIMER, players=options.computers + 1)


def _not_available(options: Options, name: str) -> str:
    value = getattr(options, name)
    return _(
        "Not available in {language}: {what}. Type one of these instead: {choices}. "
        "Or play it in another `language`: {languages}.",
        language=LANGUAGES[options.language].name,
        what=f"`{name}:{value}`",
        choices=", ".join(f"`{name}:{each}`" for each in choices_in(options.language, name)),
        languages=", ".join(
            each.name for code, each in LANGUAGES.items() if value in choices_in(code, name)
        ),
    )
