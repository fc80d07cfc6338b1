"""The rules, and the options that a game and a chain share, in words."""

import discord

from bot.channel.wording.themes import theme_label
from bot.platform.content import BLURPLE
from bot.platform.i18n import N_, _
from referee.clashes import Clash, OptionError, choices_in, is_in, unavailable
from referee.languages import LANGUAGES
from referee.options import MAX_TIMER, MIN_TIMER, AnyOptions, ChainOptions
from referee.play.demands import BANNED_COUNT, SHORTEST_CLOCK, WORDS_PER_EXTRA_LETTER
from referee.words.own_themes import name_of_theme

_LAST_LETTER = N_(
    "Say a word of **3+ letters** that starts with the **last letter** of the one before."
)
_TWISTED_LINKS = {
    "last-two": N_(
        "Say a word of **3+ letters** that starts with the **last two letters** of the one before."
    ),
    "syllable": N_(
        "Say a word of **3+ letters** that starts with the **last syllable** of the one before."
    ),
}
_OWN_LINKS = {
    "ja": N_("Say a word of **2+ kana** that starts with the **last kana** of the one before."),
    "ko": N_(
        "Say a word of **2+ syllables** that starts with the **last syllable** of the one before."
    ),
    "vi": N_(
        "Say a word of **exactly two syllables** that starts with the **last syllable** of the one "
        "before, tone and all."
    ),
    "zh": N_(
        "Say a word or an idiom of **2+ characters** that starts with the **last character** of "
        "the one before, and not just with its sound."
    ),
}
_LINKS_BY_SOUND = {
    "ja": N_(
        "Say a word of **2+ kana** that starts with the **last kana** of the one before, "
        "with or without voicing marks."
    ),
    "zh": N_(
        "Say a word or an idiom of **2+ characters** that starts with the **last sound** of "
        "the one before: the same pinyin, in any tone."
    ),
}
_NO_ACCENTS = N_("Accents do not matter.")
_LOCAL_RULES = {
    "de": N_("Umlauts link as A, O and U, and ß as S."),
    "es": N_("Accents do not matter, but Ñ is a letter of its own."),
    "fr": _NO_ACCENTS,
    "it": _NO_ACCENTS,
    "ja": N_("A word that ends in ん loses."),
    # Translators: in Korean, this is 두음법칙.
    "ko": N_("The initial sound rule is allowed."),
    "pt": _NO_ACCENTS,
    "ru": N_("A final Ь, Ъ or Ы is skipped, Й may be, and Ё is the same as Е."),
    "tr": N_("A final Ğ is skipped."),
    "uk": N_("A final Ь or И is skipped, and Й may be."),
    "zh": N_("Simplified and traditional characters both count."),
}


def rules(language: str, twist: str = "none", *, may_repeat: bool = False) -> str:
    """The rules of the language that is played, told in the language of whoever reads them."""
    link = _TWISTED_LINKS.get(twist) or _OWN_LINKS.get(language, _LAST_LETTER)
    sentences = [_(_LINKS_BY_SOUND[language] if twist == "sound" else link)]
    if language in _LOCAL_RULES:
        sentences.append(_(_LOCAL_RULES[language]))
    if not may_repeat:
        sentences.append(_("**No repeats.**"))
    return " ".join(sentences)


def rules_of(options: AnyOptions) -> str:
    """The rules of one game or chain. Where words may come back, an option's line says when."""
    may_repeat = isinstance(options, ChainOptions) and options.repeats > 0
    return rules(options.language, options.twist, may_repeat=may_repeat)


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


def shared_option_lines(options: AnyOptions) -> dict[str, str]:
    """A line for each option that is on, of those that both a game and a chain have."""
    lines = {}
    if options.dictionary:
        lines["dictionary"] = "📖 " + _("**Dictionary** words only")
    if options.twist != "none":
        lines["twist"] = "🌀 " + _("**Twist:** {twist}", twist=twists()[options.twist])
    if options.theme != "none":
        lines["theme"] = "🎨 " + _("**Theme:** {theme}", theme=theme_label(options.theme))
    if options.language != "en":
        lines["language"] = f"🌐 **{LANGUAGES[options.language].name}**"
    if not options.chat:
        lines["chat"] = "🤐 " + _("**No chat:** even a remark is a move")
    return lines


def rules_embed(description: str, option_lines: list[str]) -> discord.Embed:
    embed = discord.Embed(description=description, colour=BLURPLE)
    return (
        embed.add_field(name=_("Options"), value="\n".join(option_lines)) if option_lines else embed
    )


_ADVICE = {
    Clash.NEEDS_ANOTHER: N_("`{option}` needs `{other}`."),
    Clash.TIMER_TOO_SHORT: N_("`timer` takes {least} to {most} seconds, or 0 for no clock."),
    Clash.FASTER_NEEDS_TIMER: N_(
        "`twist:faster` shrinks the clock, so it needs one: add `timer:30`."
    ),
    Clash.DIFFICULTY_NEEDS_COMPUTERS: N_(
        "`difficulty` is for computer players: add `computers:1`."
    ),
    Clash.TOPIC_WITH_A_LIST: N_(
        "A topic is played on trust, with no list of words, so it cannot go with `{option}`."
    ),
    Clash.TOPIC_WITH_COMPUTERS: N_(
        "A computer knows nothing about your topic, so only people can play it."
    ),
    Clash.NO_PERSON: N_(
        "Computers fill some of the `players` seats, and at least one must be a person's: "
        "try `players:{players}`."
    ),
}


def clash(error: OptionError) -> str:
    options = error.options
    if error.clash is Clash.NOT_IN_THIS_LANGUAGE:
        return "\n".join(_not_available(options, name) for name in unavailable(options))
    return _(_ADVICE[error.clash], least=MIN_TIMER, most=MAX_TIMER, **error.facts)


def _not_available(options: AnyOptions, name: str) -> str:
    value = getattr(options, name)
    return _(
        "Not available in {language}: {what}. Type one of these instead: {choices}. "
        "Or play it in another `language`: {languages}.",
        language=LANGUAGES[options.language].name,
        what=f"`{name}:{name_of_theme(value)}`",
        choices=", ".join(f"`{name}:{each}`" for each in choices_in(options.language, name)),
        languages=", ".join(
            each.name for code, each in LANGUAGES.items() if is_in(code, name, value)
        ),
    )
