"""/stats and /leaderboard."""

from typing import get_args

import discord

from bot.render.buttons import Button
from bot.render.phrases import BLURPLE, MASK, count, listing, mention, page_buttons
from bot.render.posts import Post
from bot.store.karma import Tally
from bot.store.scoring import Standing
from bot.store.standings import Board, Entry, Page
from referee.chain import Fault
from referee.dictionary import Vocabulary

MISTAKES = {
    Fault.TOO_SHORT: "Too short",
    Fault.WRONG_LETTER: "Wrong letter",
    Fault.REPEAT: "Repeats",
    Fault.BANNED_LETTER: "Banned letters",
    Fault.MISSING_LETTER: "Missing letters",
    Fault.OUT_OF_TIME: "Out of time",
    Fault.UNKNOWN_WORD: "Unknown words",
}
TITLES = {
    "rating": "rating",
    "wins": "wins",
    "words": "words",
    "chains": "longest chains",
    "karma": "karma",
}
NAMES_SHOWN = 4


def stats(user_id: int, standing: Standing, tally: Tally | None, vocabulary: Vocabulary) -> Post:
    if not standing.games and not tally:
        return Post(f"{mention(user_id)} has not finished a game here yet.")
    word = standing.longest_word
    mistakes = [
        f"{MISTAKES[Fault(fault)]} ({n:,})" for fault, n in standing.mistakes.most_common(1)
    ]
    figures = {
        "Games": f"{standing.games:,}",
        "Wins": f"{standing.wins:,}",
        "Losses": f"{standing.losses:,}",
        "Words": f"{standing.words:,}",
        "Longest word": MASK if vocabulary.refuses(word) else word or "None yet",
        "Usual mistake": mistakes[0] if mistakes else "None yet",
        "Rating": "Unrated" if standing.rating is None else str(standing.rating),
    }
    figures = figures if standing.games else {}
    if tally:
        figures["Chain words"] = f"{tally.words:,}"
        figures["Accuracy"] = f"{tally.accuracy:.1%}".replace(".0", "")
        figures["Karma"] = f"{tally.karma:,}"
    embed = discord.Embed(colour=BLURPLE)
    for name, value in figures.items():
        embed.add_field(name=name, value=value)
    return Post(f"📊 **Word chain stats** · {mention(user_id)}", embed=embed)


def leaderboard(board: Board, page: Page, user_id: int) -> Post:
    lines = [f"**{e.rank:,}.** {_names(e)} · {_value(board, e.value)}" for e in page.entries]
    if not lines:
        lines = ["Nobody is on this board yet."]
    if board == "rating" and not page.entries:
        lines.append("Ratings come from finished games of two or more people, with no computers.")
    if own := page.own:
        lines.append(f"\n{mention(user_id)}: rank **{own.rank:,}** · {_value(board, own.value)}")
    elif page.entries:
        lines.append(f"\n{mention(user_id)}: not ranked yet")
    heading = f"🏆 **Leaderboard** · {TITLES[board]} · page {page.number:,} of {page.pages:,}"
    turner = Button("", "board", (get_args(Board).index(board), user_id))
    return Post("\n".join([heading, *lines]), buttons=page_buttons(turner, page.number, page.pages))


def _names(entry: Entry) -> str:
    names = [mention(user) for user in entry.users[:NAMES_SHOWN]]
    others = len(entry.users) - NAMES_SHOWN
    return listing([*names, count(others, "other")] if others > 0 else names)


def _value(board: Board, value: int) -> str:
    return (
        str(value)
        if board in ("rating", "karma")
        else count(value, "win" if board == "wins" else "word")
    )
