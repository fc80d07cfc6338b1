"""Karma and the roles that an endless chain gives."""

from bot.features.endless.store.karma import RELIABLE_ACCURACY, RELIABLE_WORDS, Tally
from bot.features.endless.store.roles import Chosen
from bot.platform import counts
from bot.platform.i18n import N_, _, n_
from referee.endless.earnings import MISTAKE, WORD

KARMA_EXPLAINED = N_(
    "Karma rewards a word that starts with a hard letter, and one that leaves an easy letter.\n"
    "It shrinks if you keep leaving the same letter, and a mistake costs some. "
    "`/stats` shows the sum."
)
NOT_YOUR_ROLE = N_("You need **Manage Roles**, and different roles that are below your own.")
ROLE_TWICE = N_("A role can be given for only one thing. Choose another, or free it with `off`.")
ON_AND_OFF = N_("That would both choose a role and switch it off. Leave out one of the two.")


def roles(chosen: Chosen) -> str:
    reliable, breaker, leader = (f"<@&{role}>" if role else "–" for role in chosen)
    text = _(
        "For {words} at {accuracy} accuracy: {reliable}\nFor whoever last broke a chain: {breaker}",
        words=counts.words(RELIABLE_WORDS),
        accuracy=f"{RELIABLE_ACCURACY:.0%}",
        reliable=reliable,
        breaker=breaker,
    )
    return f"{text}\n{_('For whoever has the most karma')}: {leader}"


def karma_sum(tally: Tally) -> str:
    """How a person's karma adds up."""
    parts = {
        f"{counts.words(tally.words)} × {WORD}": WORD * tally.words,
        _("hard starts"): tally.for_starts,
        _("easy endings"): tally.for_ends,
        _("the same ending again"): -tally.halved,
        n_("{n} mistake", "{n} mistakes", tally.mistakes): -MISTAKE * tally.mistakes,
    }
    terms = (
        f"{'+' if value > 0 else '−'} {abs(value):,} ({name})"
        for name, value in parts.items()
        if value
    )
    return f"{_('Karma')}: {' '.join(terms).removeprefix('+ ')} = **{tally.karma:,}**"
