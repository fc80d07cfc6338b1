"""The wording of Knockout, and of Blitz, which is a quicker one."""

from bot.features.games.wording.modes.base import ModeWording
from bot.platform import counts
from bot.platform.i18n import N_, _
from referee.options import Options


class KnockoutWording(ModeWording):
    """Shows lives, and the order in which players finished."""

    is_ranked = True

    def option_line(self, options: Options) -> str:
        return "🥊 " + _("**Knockout**, {lives} each", lives=counts.lives(options.lives))

    def score(self, lives: int, points: int) -> str:
        return counts.lives(lives)


class BlitzWording(KnockoutWording):
    """Says that the clock tightens."""

    clock = N_("**{seconds} seconds** at first, and less with every turn")

    def option_line(self, options: Options) -> str:
        lives = counts.lives(options.lives)
        return "⚡ " + _("**Blitz**, {lives} each", lives=lives)
