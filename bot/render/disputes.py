"""Challenges, hints, definitions and offers to stop."""

import re
from collections.abc import Sequence

from discord.utils import escape_markdown

from bot.render import counts
from bot.render.buttons import Button
from bot.render.i18n import N_, _, in_game_language
from bot.render.messages import Content
from bot.render.modes import wording_for
from bot.render.phrases import MASK, listing, shown, who
from bot.table.actions import offer_lapses_at
from bot.table.record import Record
from referee.definitions import Meaning
from referee.dictionary import Vocabulary
from referee.game import Game
from referee.hints import hint_for
from referee.languages import ENGLISH

UPHELD = N_("It is not in my dictionary, so it is withdrawn.")
ONE_WORD = N_("Give one word.")
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}


@in_game_language
def stands(record: Record, word: str) -> Content:
    text = _(
        "Challenged: **{word}** stands. The challenge costs nothing.", word=shown(record.game, word)
    )
    return Content(f"📖 {text}")


@in_game_language
def allowed(record: Record, word: str) -> Content:
    return Content("📖 " + _("The table allowed “{word}”.", word=shown(record.game, word)))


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


def hint(game: Game, left: int) -> str:
    nudge = hint_for(game)
    assert nudge
    text = _(
        "Try **{opening}**…, a word of {letters}",
        opening=nudge.opening,
        letters=counts.letters(nudge.length),
    )
    clue = _masked(escape_markdown(nudge.clue), game.vocabulary)
    if clue and game.language is not ENGLISH:
        clue += f" ({_('in English')})"
    rest = wording_for(game.options).hints_left(left)
    return f"💡 {text}{f': {clue}' if clue else ''}.\n{rest}"


@in_game_language
def offer(record: Record) -> Content:
    game = record.game
    others = [seat for seat in game.people_playing() if seat not in game.stop_votes]
    names = listing(who(record, seat) for seat in others)
    question = _("Stop here, with no winner and no rating? Waiting for {names}.", names=names)
    when = f"<t:{round(offer_lapses_at(record))}:R>"
    return Content(
        f"🤝 {question} " + _("The offer lapses with the next word, or {when}.", when=when),
        [record.user_in(seat) for seat in others if len(game.stop_votes) == 1],
        buttons=[Button(_("Agree to stop"), "agree", (record.id,))],
    )


def _masked(text: str, vocabulary: Vocabulary) -> str:
    return re.sub(r"\w+", lambda m: MASK if m[0].lower() in vocabulary.blocked else m[0], text)
