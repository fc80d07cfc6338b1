"""Hints and apologies in the channel."""

from bot.render import chains
from bot.render.phrases import shown, who
from bot.render.posts import Post
from bot.render.turns import USE_PLAY, unknown, whose_turn
from bot.table.notices import Aside, Tip, Trouble
from bot.table.record import Record
from referee.words import MAX_LETTERS, Kind

NEAR_MISSES: dict[object, str] = {
    Kind.QUESTION: "A question is chat.",
    Kind.TWO_WORDS: "Two words are chat. A move is one word on its own.",
    Kind.WITH_A_NOTE: "A word with a note is chat. A move is one word on its own.",
    Tip.UNREADABLE: USE_PLAY,
    Tip.STARRED: "A word with a star counts only if it is legal. No penalty.",
    Tip.REPOSTED: "I cannot tell whose a reposted word is. Send it with no proxy tag.",
    Kind.OTHER_ALPHABET: "Only the letters A to Z count here.",
    Kind.TOO_LONG: f"A word can have {MAX_LETTERS} letters at most.",
}
TROUBLES = {
    Trouble.UNSAVED: "⚠️ I could not save that, so it does not count. The bot's disk may be full.",
    Trouble.PAUSED: "⚠️ I cannot save this game just now. It goes on as soon as I can.",
    Trouble.APOLOGY: "⚠️ Sorry, something went wrong on my side. The game goes on.",
    Trouble.CLOCK_RESTARTED: "⏱️ I could not check the channel, so the clock starts again.",
    Trouble.NO_THREAD: "🧵 I could not open a thread, so we play here.",
    Trouble.NO_ROLE: f"⚠️ {chains.NO_ROLE}",
    Trouble.FILTERED: "🔇 This server's AutoMod stopped my message. `/status` shows where we are.",
}


def aside(record: Record, said: Aside) -> Post:
    game, word = record.game, shown(record.game, said.word)
    match said.about:
        case Trouble():
            return Post(TROUBLES[said.about])
        case Kind.QUESTION if said.word:
            advice = "To play that word, send it without the question mark."
            return _to_player(record, f"💡 {NEAR_MISSES[said.about]} {advice}")
        case Kind() | Tip.STARRED | Tip.REPOSTED | Tip.UNREADABLE:
            return _to_player(record, f"💡 {NEAR_MISSES[said.about]}")
        case Tip.OUT_OF_TURN:
            early, due = who(record, said.seat), who(record, game.seat)
            return Post(
                f"💡 Not yet, {early}: we are waiting for {due}.", [record.user_in(said.seat)]
            )
        case Tip.FORGIVEN:
            return _to_player(
                record, f"💡 “{word}” came before I announced this turn, so it costs nothing."
            )
        case Tip.RACE:
            return _to_player(
                record, f"💡 “{word}” crossed with the last word, so it costs nothing."
            )
        case Tip.MISLED:
            return _to_player(
                record, f"💡 “{word}” follows the correction, so it costs nothing, this once."
            )
        case Tip.STILL_UNKNOWN:
            return _to_player(record, f"📖 “{word}” still needs a vote. It used no further try.")
        case Tip.UNKNOWN:
            return _to_player(record, f"📖 {unknown(game, said.word)}, so it does not count.")
        case Tip.TWICE:
            return _to_player(record, f"💡 “{word}” does not count: someone else has to go next.")
        case Tip.BLOCKED:
            return _to_player(
                record, "🚫 That word is blocked in this server. No penalty: try another."
            )
        case Tip.DELETED:
            # Perhaps a moderator removed it, so the word is not repeated.
            return Post(f"🗑️ The last word was deleted, and still counts.\n{whose_turn(record)}")


def _to_player(record: Record, text: str) -> Post:
    return Post(f"{text}\n{whose_turn(record)}", [record.user_in(record.game.seat)])
