"""Challenges, hints, definitions and offers to stop."""

import re
from collections.abc import Sequence

import discord

from bot.render.buttons import Button
from bot.render.phrases import MASK, count, listing, shown, who
from bot.render.posts import Post
from bot.table.record import Record
from referee.dictionary import Meaning, Vocabulary
from referee.game import Game
from referee.hints import HINTS_EACH, hint_for

UPHELD = "It is not in my dictionary, so it is withdrawn."
ONE_WORD = "Give one word, in the letters A to Z."
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}


def stands(game: Game, word: str) -> str:
    return f"📖 Challenged: **{shown(game, word)}** stands. The challenge costs nothing."


def definition(word: str, meanings: Sequence[Meaning], vocabulary: Vocabulary) -> str:
    lines = [
        f"📖 **{word}** ({PARTS[part]}{'' if base == word else f', from {base}'}): {gloss}"
        for base, part, gloss in (
            (*m[:2], discord.utils.escape_markdown(m.gloss)) for m in meanings
        )
    ]
    return _masked("\n".join(lines), vocabulary)


def no_definition(word: str, vocabulary: Vocabulary) -> str:
    if vocabulary.knows(word):
        return f"“{word}” is in my dictionary, but I have no definition of it."
    return f"“{word}” is not in my dictionary, and I have no definition of it."


def hint(game: Game) -> str:
    nudge = hint_for(game)
    assert nudge
    text = f"💡 Try **{nudge.opening}**…, a word of {nudge.length} letters"
    clue = _masked(discord.utils.escape_markdown(nudge.clue), game.vocabulary)
    left = count(HINTS_EACH - game.hints.count(game.seat), "hint")
    return f"{text}{f': {clue}' if clue else ''}.\nYou have {left} left in this game."


def offer(record: Record) -> Post:
    game = record.game
    others = [seat for seat in game.people_playing() if seat not in game.offers]
    names = listing(who(record, seat) for seat in others)
    return Post(
        f"🤝 Stop here, with no winner and no rating? Waiting for {names}.",
        [record.user_in(seat) for seat in others if len(game.offers) == 1],
        buttons=[Button("Agree to stop", "agree", (record.id,))],
    )


def _masked(text: str, vocabulary: Vocabulary) -> str:
    return re.sub(r"\w+", lambda m: MASK if m[0].lower() in vocabulary.blocked else m[0], text)
