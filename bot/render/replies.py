"""Private answers to commands and buttons."""

from bot.render import signs
from bot.render.i18n import N_, _
from bot.render.messages import Content
from bot.render.modes import wording_for
from bot.render.phrases import listing, mention
from bot.table.record import Record
from bot.table.refusals import Reason, Refusal

APOLOGY = N_("Sorry, something went wrong on my side. Nothing was lost: please try again.")
UNSAVED = N_(
    "I could not save that, so nothing changed. The bot's disk may be full: tell its host."
)
BUSY = N_("Another program has locked my database, so nothing changed. Try again in a moment.")
NO_GAME = N_("There is no game in this channel. Start one with `/startgame`.")
NO_THREAD_HERE = N_(
    "I can only open a thread from a text channel. Leave out `thread` to play here."
)
NO_CHAIN = N_("There is no endless chain in this channel. `/endless start` begins one.")
NEEDS_MODERATOR = N_("Only a moderator, with Manage Messages or Manage Server, can do that.")
MUTED = N_("You may not send messages there, so you could not play. Ask a moderator.")
PRIVATE_THREAD = N_("I am not in this private thread. Mention me here to add me, then try again.")
PRESS_AGAIN = N_("That took too long. Please press it again.")
DONE = N_("Done.")
LEFT = N_("You left the game.")
STOPPED = N_("Stopped.")
REFUSALS = {
    Reason.CATCHING_UP: N_(
        "I am catching up on this channel after being away. Try again in a moment."
    ),
    Reason.OLD_GAME: N_("That game is over. Start a new one with `/startgame`."),
    Reason.OLD_TURN: N_("That turn is over. `/status` shows where the game is now."),
    Reason.ALREADY_STARTED: N_("That game has already started. `/joingame` takes a seat in it."),
    Reason.USE_LEAVEGAME: N_(
        "That game has already started. To give up your seat, use `/leavegame`."
    ),
    Reason.ALREADY_SEATED: N_("You already have a seat. The game starts when the lobby is full."),
    Reason.NOT_SEATED: N_("You are not playing in this game. `/status` shows who is."),
    Reason.NOT_THE_STARTER: N_("Only player 1 can start the game or change it."),
    Reason.CANNOT_STOP: N_(
        "Only someone still playing, or with Manage Messages, can stop this game."
    ),
    Reason.OWN_TURN: N_("It is your turn: say a word, or use `/leavegame`."),
    Reason.OWN_WORD: N_("The other players decide on your word. You can also try another one."),
    Reason.BLOCKED: N_("That word has been blocked in this server."),
    Reason.ALREADY_CHECKED: N_("Every word of this game is checked as it is played."),
    Reason.ALREADY_PLAYING: N_("You are already playing in this game."),
    Reason.TURNED_DOWN: N_("The table has turned that word down."),
    Reason.STILL_HERE: N_("They have answered since, so they are still here."),
    Reason.MOVED_ON: N_("Play has moved on, so that stands."),
    Reason.TOO_LATE_TO_PARDON: N_("That was over a minute ago, so it stands."),
    Reason.OWN_PARDON: N_("Only someone else who has played here, and is not out, can press that."),
    Reason.CAME_LATE: N_("You joined late: use `/leavegame`, or ask with `/stopgame vote:True`."),
    Reason.BANNED: N_("A moderator has banned you from this server's games and chains."),
    Reason.NOTHING_TO_RESTORE: N_(
        "There is no broken chain or stopped one like that here, from the last seven days."
    ),
    Reason.NO_HINTS_TODAY: N_("You have used your hints for today."),
    Reason.NOT_UTF8: N_("That is not UTF-8 text. In a spreadsheet, save it as CSV UTF-8."),
    Reason.BROKEN_CSV: N_(
        "That file has a quotation mark out of place, or a line that is far too long."
    ),
    Reason.FILE_TOO_LARGE: N_(
        "That file is over the limit of 200,000 words or 16 MB. Keep its last lines."
    ),
    Reason.NO_WORDS_IN_FILE: N_(
        "I found no word in that file. Put one on each line, and check the `language`."
    ),
    Reason.NO_COLUMN_OF_WORDS: N_(
        "I found no column of words in that file. Put the header `word` above the right one, "
        "and check the `language`."
    ),
    Reason.BROKEN_JSON: N_(
        "That JSON is damaged or cut short. Save it again, or put one word on each line."
    ),
    Reason.SEVERAL_LISTS: N_(
        "That JSON holds several lists. Keep only the chain's, or name only that one `words`."
    ),
    Reason.NOT_A_WORD: N_("That is not one word, so it is no move."),
    Reason.FULL: N_("There is no seat left."),
    Reason.NO_HINT: N_("I cannot think of a word either. That used none of your hints."),
    Reason.NO_HINTS_LEFT: N_("You have used your hints for this game."),
    Reason.NO_RETURN: N_("You have had your seat in this game. Join the rematch!"),
    Reason.NOT_HERE_YET: N_("Say that you are here first."),
    Reason.NOT_STARTED: N_("The game has not started yet."),
    Reason.NOT_YOUR_TURN: N_("That is for the player on turn."),
    Reason.TWICE: N_("Someone else has to go next."),
    Reason.NOTHING_TO_CHALLENGE: N_("There is no word to challenge just now."),
    Reason.OWN_CHALLENGE: N_("Only the other players can challenge your word."),
    Reason.ALREADY_VOTED: N_("Your vote is already counted."),
}


def refusal(error: Refusal) -> str:
    return REFUSALS[error.why] if isinstance(error.why, Reason) else error.why


def channel_is_taken(record: Record) -> str:
    return wording_for(record.game.options).channel_is_taken


def seated(record: Record, user_id: int) -> str:
    channel, seat = f"<#{record.channel_id}>", record.seat_of(user_id)
    return _("You joined the game in {channel}, in seat {seat}.", channel=channel, seat=seat)


def played(user_id: int, word: str) -> Content:
    return Content(f"{signs.PLAYED} {mention(user_id)}: **{word}**")


def too_late(user_id: int) -> Content:
    text = _("I answered too late, so Discord showed an error. It may have worked: see `/status`.")
    return Content(f"⌛ {mention(user_id)} {text}", [user_id])


def not_a_member(link: str) -> str:
    return _(
        "I was added with my commands only, so I cannot see this server's messages. "
        "Someone with Manage Server can invite me properly: {link}",
        link=f"<{link}>",
    )


def locked(names: list[str], *, for_chain: bool = False) -> str:
    options = listing(f"`{name}`" for name in names)
    if for_chain:
        return _(
            "This server's settings are locked, which fixes {options} for chains too.",
            options=options,
        )
    return _(
        "This server's settings are locked, which fixes {options}. A plain `/startgame` works.",
        options=options,
    )


def in_threads(games: list[Record]) -> str:
    threads = ", ".join(f"<#{record.channel_id}>" for record in games[:10])
    return _("That game is played in its thread. Use the command there: {thread}", thread=threads)


def rematch_running(record: Record) -> str:
    return _(
        "The rematch is already running in {channel}. `/joingame` takes a seat in it.",
        channel=f"<#{record.channel_id}>",
    )


def missing_permissions(names: list[str]) -> str:
    return _(
        "I need {permissions} here. Ask a moderator to give my role that, or use another channel.",
        permissions=listing(f"**{_(name)}**" for name in names),
    )


def slow_mode(delay: int, clock: int) -> str:
    return _(
        "Slow mode here allows one message every {delay} seconds, so a clock of {clock} could run "
        "out before a player may speak. Choose a longer `timer`, or `timer:0`.",
        delay=delay,
        clock=clock,
    )
