"""A score as it is posted for others to see."""

from bot.features.daily.wording import against_par, heading, play_button, streak_line
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from referee.daily.route import Route

SHARED_ALREADY = N_("You have already shared this score here.")


def shared(best: Route, name: str, streak: int) -> Content:
    """A square for each gap. It shows how long its bridges were, and no word or order."""
    squares = "".join(_square(gap, best.language.min_letters) for gap in best.gaps)
    parts = [f"{squares} {name}", against_par(best), *([streak_line(streak)] if streak else [])]
    legend = _("Squares are gaps: 🟦 no letters, 🟩 shortest possible, 🟨 longer, 🟧 much longer.")
    lines = [heading(best.puzzle), " · ".join(parts), f"-# {legend}"]
    return Content("\n".join(lines), buttons=[play_button(best.puzzle.language)])


def to_copy(share: Content) -> Content:
    text = _(
        "This server does not let your own apps post, so only you can see this. "
        "To share it, copy it into a message:"
    )
    return Content(f"{text}\n{share.text}")


def _square(letters: int, shortest_word: int) -> str:
    if letters <= shortest_word:
        return "🟩" if letters else "🟦"
    return "🟨" if letters < 2 * shortest_word else "🟧"
