"""Private answers to commands and buttons."""

from bot.render.phrases import listing, mention
from bot.render.posts import Post
from bot.table.notices import No, Refusal
from bot.table.record import Record

APOLOGY = "Sorry, something went wrong on my side. Nothing was lost: please try again."
UNSAVED = "I could not save that, so nothing changed. The bot's disk may be full: tell its host."
BUSY = "Another program has locked my database, so nothing changed. Try again in a moment."
NO_GAME = "There is no game in this channel. Start one with `/startgame`."
GAME_RUNNING = (
    "A game is already running here. `/status` shows it and `/stopgame` ends it; "
    "or start yours in another channel or thread."
)
NO_THREAD_HERE = "I can only open a thread from a text channel. Leave out `thread` to play here."
CHAIN_HERE = (
    "This channel holds an endless chain, and so no game: just send the next word. "
    "A moderator ends it with `/endless stop`."
)
NO_CHAIN = "There is no endless chain in this channel. `/endless start` begins one."
NEEDS_MODERATOR = "Only a moderator, with Manage Messages or Manage Server, can do that."
MUTED = "You may not send messages there, so you could not play. Ask a moderator."
PRIVATE_THREAD = "I am not in this private thread. Mention me here to add me, then try again."
DONE = "Done."
LEFT = "You left the game."
STOPPED = "Stopped."
REFUSALS = {
    No.CATCHING_UP: "I am catching up on this channel after being away. Try again in a moment.",
    No.OLD_GAME: "That game is over. Start a new one with `/startgame`.",
    No.OLD_TURN: "That turn is over. `/status` shows where the game is now.",
    No.ALREADY_STARTED: ("That game has already started. `/joingame` takes a seat in it."),
    No.USE_LEAVEGAME: "That game has already started. To give up your seat, use `/leavegame`.",
    No.ALREADY_SEATED: "You already have a seat. The game starts when the lobby is full.",
    No.NOT_SEATED: "You are not playing in this game. `/status` shows who is.",
    No.NOT_THE_STARTER: "Only player 1 can start the game or change it.",
    No.CANNOT_STOP: "Only someone still playing, or with Manage Messages, can stop this game.",
    No.OWN_TURN: "It is your turn: say a word, or use `/leavegame`.",
    No.OWN_WORD: "The other players decide on your word. You can also try another one.",
    No.BLOCKED: "That word has been blocked in this server.",
    No.ALREADY_CHECKED: "Every word of this game is checked as it is played.",
    No.ALREADY_PLAYING: "You are already playing in this game.",
    No.AWAITS_VOTE: "Their word is waiting for a vote: allow it, or wait for another.",
    No.CAME_LATE: "You joined late: use `/leavegame`, or ask with `/stopgame vote:True`.",
    No.BANNED: "A moderator has banned you from this server's games and chains.",
    No.NOTHING_TO_RESTORE: "There is no broken chain to restore.",
    No.NOT_A_WORD: "That is not one word, so it is no move.",
    No.FULL: "There is no seat left.",
    No.NO_HINT: "I cannot think of a word either. That used none of your hints.",
    No.NO_HINTS_LEFT: "You have used your hints for this game.",
    No.NO_RETURN: "You have had your seat in this game. Join the rematch!",
    No.NOT_HERE_YET: "Say that you are here first.",
    No.NOT_STARTED: "The game has not started yet.",
    No.NOT_YOUR_TURN: "That is for the player on turn.",
    No.NOTHING_TO_CHALLENGE: "There is no word to challenge just now.",
    No.OWN_CHALLENGE: "Only the other players can challenge your word.",
    No.ALREADY_VOTED: "Your vote is already counted.",
}


def refusal(error: Refusal) -> str:
    return REFUSALS[error.why] if isinstance(error.why, No) else error.why


def seated(record: Record, user_id: int) -> str:
    return f"You joined the game in <#{record.channel_id}>, in seat {record.seat_of(user_id)}."


def played(user_id: int, word: str) -> Post:
    return Post(f"💬 {mention(user_id)}: **{word}**")


def too_late(user_id: int) -> Post:
    text = "I answered too late, so Discord showed an error. It may have worked: see `/status`."
    return Post(f"⌛ {mention(user_id)} {text}", [user_id])


def not_a_member(link: str) -> str:
    return (
        "I was added with my commands only, so I cannot see this server's messages. "
        f"Someone with Manage Server can invite me properly: <{link}>"
    )


def locked(names: list[str]) -> str:
    options = listing(f"`{name}`" for name in names)
    return f"This server's settings are locked, which fixes {options}. A plain `/startgame` works."


def in_threads(games: list[Record]) -> str:
    threads = ", ".join(f"<#{record.channel_id}>" for record in games[:10])
    return f"That game is played in its thread. Use the command there: {threads}"


def rematch_running(record: Record) -> str:
    return (
        f"The rematch is already running in <#{record.channel_id}>. `/joingame` takes a seat in it."
    )


def missing_permissions(names: list[str]) -> str:
    needed = listing(f"**{name}**" for name in names)
    return f"I need {needed} here. Ask a moderator to give my role that, or use another channel."


def slow_mode(delay: int, clock: int) -> str:
    return (
        f"Slow mode here allows one message every {delay} seconds, so a clock of {clock} could run "
        "out before a player may speak. Choose a longer `timer`, or `timer:0`."
    )


def allowed(word: str) -> str:
    return f"📖 The table allowed “{word}”."
