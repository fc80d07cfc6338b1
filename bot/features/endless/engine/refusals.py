"""Why a command or a button of an endless chain can be turned down."""

from bot.platform.i18n import N_

NOTHING_TO_RESTORE = N_(
    "There is no broken chain or stopped one like that here, from the last seven days."
)
NO_HINTS_TODAY = N_("You have used your hints for today.")
TWICE = N_("Someone else has to go next.")
NOT_UTF8 = N_("That is not UTF-8 text. In a spreadsheet, save it as CSV UTF-8.")
BROKEN_CSV = N_("That file has a quotation mark out of place, or a line that is far too long.")
FILE_TOO_LARGE = N_("That file is over the limit of 200,000 words or 16 MB. Keep its last lines.")
NO_WORDS_IN_FILE = N_(
    "I found no word in that file. Put one on each line, and check the `language`."
)
NO_COLUMN_OF_WORDS = N_(
    "I found no column of words in that file. Put the header `word` above the right one, "
    "and check the `language`."
)
BROKEN_JSON = N_("That JSON is damaged or cut short. Save it again, or put one word on each line.")
SEVERAL_LISTS = N_(
    "That JSON holds several lists. Keep only the chain's, or name only that one `words`."
)
