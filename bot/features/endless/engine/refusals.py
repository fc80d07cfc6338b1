"""Why a command or a button of an endless chain can be turned down."""

from bot.platform.i18n import N_

NOTHING_TO_RESTORE = N_(
    "There is no broken chain or stopped one like that here, from the last seven days."
)
NO_HINTS_TODAY = N_("You have used your hints for today.")
TWICE = N_("Someone else has to go next.")
