"""Definitions and hints."""

import re
from collections.abc import Sequence

from discord.utils import escape_markdown

from bot.channel.wording.words import MASK
from bot.platform import counts
from bot.platform.i18n import N_, _
from referee.languages.english import ENGLISH
from referee.play.base import Play
from referee.play.hints import hint_for
from referee.words.definitions import Meaning
from referee.words.dictionary import Vocabulary

ONE_WORD = N_("Give one word.")


PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}


def definition(word: str, meanings: Sequence[Meaning], vocabulary: Vocabulary) -> str:
    """A word's meanings, which are in English whatever its language."""
    lines = []
    for base, part, gloss in meanings:
        if vocabulary.language == "en":
            is_inflected = ENGLISH.name_key(base) != ENGLISH.name_key(word)
            notes = filter(None, (PARTS.get(part), f"from {base}" * is_inflected))
            label, text = ", ".join(notes), gloss
        else:
            label, text = _("in English"), " · ".join(filter(None, (base, gloss)))
        lines.append(f"📖 **{word}**{f' ({label})' * bool(label)}: {escape_markdown(text)}")
    return _masked("\n".join(lines), vocabulary)


def no_definition(word: str, is_known: bool) -> str:
    if is_known:
        return _("“{word}” is in my dictionary, but I have no definition of it.", word=word)
    return _("“{word}” is not in my dictionary, and I have no definition of it.", word=word)


def hint(play: Play, left: str) -> str:
    nudge = hint_for(play)
    assert nudge
    text = _(
        "Try **{opening}**…, a word of {letters}",
        opening=nudge.opening,
        letters=counts.letters(nudge.length),
    )
    clue = explanation(play, nudge.clue) if nudge.clue else ""
    return f"💡 {text}{f': {clue}' if clue else ''}.\n{left}"


def explanation(play: Play, text: str) -> str:
    """A line from the English dictionary, as it is shown in a game of any language."""
    text = _masked(escape_markdown(text), play.vocabulary)
    return text if play.language is ENGLISH else f"{text} ({_('in English')})"


def _masked(text: str, vocabulary: Vocabulary) -> str:
    return re.sub(r"\w+", lambda m: MASK if m[0].lower() in vocabulary.blocked else m[0], text)
