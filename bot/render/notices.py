"""Hints and apologies in the channel."""

from bot.record import Record
from bot.render.phrases import shown, who
from bot.render.posts import Line, Post
from bot.render.turns import whose_turn
from referee.words import MAX_LETTERS, Kind

NEAR_MISSES = {
    Kind.QUESTION: "A question is chat. To play a word, send it without the question mark.",
    Kind.TWO_WORDS: "Two words are chat. Send one word on its own.",
    Kind.OTHER_ALPHABET: "Only the letters A to Z count here.",
    Kind.TOO_LONG: f"A word can have {MAX_LETTERS} letters at most.",
}
UNSAVED = Line("⚠️ I could not save that, so it does not count. The bot's disk may be full.")
PAUSED = Line("⚠️ I cannot save this game just now. It goes on as soon as I can.")
APOLOGY = Line("⚠️ Sorry, something went wrong on my side. The game goes on.")
CLOCK_RESTARTED = Line("⏱️ I could not check the channel, so the clock starts again.")
NO_THREAD = Line("🧵 I could not open a thread, so we play here.")
FILTERED = Line("🔇 This server's AutoMod stopped my message. `/status` shows where we are.")


def _to_player(record: Record, text: str) -> Post:
    return Post(f"{text}\n{whose_turn(record)}", [record.user_in(record.game.seat)])


def near_miss(record: Record, kind: Kind) -> Post:
    return _to_player(record, f"💡 {NEAR_MISSES[kind]}")


def out_of_turn(record: Record, seat: int) -> Post:
    text = f"💡 Not yet, {who(record, seat)}: we are waiting for {who(record, record.game.seat)}."
    return Post(text, [record.user_in(seat)])


def forgiven(record: Record, word: str) -> Post:
    word = shown(record.game, word)
    return _to_player(
        record, f"💡 “{word}” came before I announced this turn, so it costs nothing."
    )


def blocked(record: Record) -> Post:
    return _to_player(record, "🚫 That word is blocked in this server. No penalty: try another.")


def edited(record: Record) -> Post:
    word = shown(record.game, record.game.chain.last)
    return Post(f"✏️ Edits change nothing: the word played was **{word}**.\n{whose_turn(record)}")


def deleted(record: Record) -> Post:
    # Perhaps a moderator removed it, so the word is not repeated.
    return Post(f"🗑️ The last word was deleted, and still counts.\n{whose_turn(record)}")
