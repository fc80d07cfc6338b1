"""The notes that say why a message did not count, and the bot's apologies."""

import unicodedata

from bot.channel.engine.outgoing import Note, NoteKind, Problem
from bot.channel.engine.record import Record
from bot.channel.wording import signs
from bot.channel.wording.lines import reason, unknown
from bot.channel.wording.turns import USE_PLAY, asked
from bot.channel.wording.words import shown
from bot.platform.content import Content, Line
from bot.platform.i18n import N_, _
from bot.platform.names import mention
from referee.chain import Fault
from referee.languages.language import without_accents
from referee.moves.leads import LeadKind
from referee.moves.rulings import Outcome, classify
from referee.play.base import Play
from referee.words.reading import MAX_LETTERS, Kind

NO_ROLE = N_(
    "I may not give that role. A moderator can give me **Manage Roles**, move my own role above "
    "it, and then use `/endless roles` again."
)
_DELETED = N_("The last word was deleted, and still counts.")
_REMINDERS: dict[object, str] = {
    Kind.QUESTION: N_("A question is chat."),
    # Translators: in this and the next two, say what a move looks like in your own language.
    Kind.TWO_WORDS: N_("Two words are chat. A move is one word on its own."),
    Kind.WITH_A_NOTE: N_("A word with a note is chat. A move is one word on its own."),
    Kind.OTHER_ALPHABET: N_("Only the letters A to Z count here."),
    Kind.NEEDS_READING: N_("I know no reading of that which fits. Send it in kana."),
    Kind.TOO_LONG: N_("A word can have {most} letters at most."),
    LeadKind.RACE: N_("“{word}” crossed with the last word, so it costs nothing."),
    LeadKind.ECHO: N_("Someone else sent “{word}” at the same moment, so yours costs nothing."),
    LeadKind.CHANGED: N_("“{word}” follows the correction, so it costs nothing."),
    LeadKind.UNCOUNTED: N_("“{word}” follows a word that did not count, so it costs nothing."),
    LeadKind.READING: N_("“{word}” follows another reading of the last word, so it costs nothing."),
    LeadKind.DELETION: _DELETED,
}
_BRIEF = (LeadKind.RACE, LeadKind.ECHO)
_NOTES = {
    NoteKind.UNREADABLE: USE_PLAY,
    NoteKind.REPOSTED: N_("I cannot tell whose a reposted word is. Send it with no proxy tag."),
    NoteKind.FORGIVEN: N_("“{word}” came before I announced this turn, so it costs nothing."),
    NoteKind.STILL_UNKNOWN: N_("“{word}” still needs a vote. It used no further try."),
    NoteKind.TURNED_DOWN: N_("The table turned down “{word}”. Try another word."),
    NoteKind.DEAD_END: N_("I know no word that can follow “{word}”, so it cannot be the first."),
    NoteKind.EDITED: N_("An edit does not count. Send the word in a new message."),
    NoteKind.TWICE: N_("“{word}” does not count: someone else has to go next."),
}
_PROBLEMS = {
    Problem.PAUSED: ("⚠️", N_("I cannot save this game just now. It goes on as soon as I can.")),
    Problem.APOLOGY: ("⚠️", N_("Sorry, something went wrong on my side. The game goes on.")),
    Problem.CLOCK_RESTARTED: ("⏱️", N_("I could not check the channel, so the clock starts again.")),
    Problem.NO_THREAD: ("🧵", N_("I could not open a thread, so we play here.")),
    Problem.NO_ROLE: ("⚠️", NO_ROLE),
    Problem.FILTERED: (
        "🔇",
        N_("This server's AutoMod stopped my message. `/status` shows where we are."),
    ),
}


def problem(what: Problem) -> str:
    sign, text = _PROBLEMS[what]
    return f"{sign} {_(text)}"


def unsaved(user_id: int) -> Line:
    text = _("I could not save that, so it does not count. The bot's disk may be full.")
    return Line(f"{signs.UNSAVED} {mention(user_id)} {text}", [user_id])


def note(record: Record, said: Note, whose_turn: str) -> Content:
    play, word = record.play, shown(record.play, said.word)
    match said.about:
        case Problem():
            return Content(problem(said.about))
        case NoteKind.DELETED:
            # Perhaps a moderator removed it, so the word is not repeated.
            return Content(f"🗑️ {_(_DELETED)}\n{whose_turn}")
        case NoteKind.STANDS:
            text = _("A word stands as first sent: the word played was **{word}**.", word=word)
            return Content(f"✏️ {text}\n{whose_turn}")
        case NoteKind.UNKNOWN:
            text = "📖 " + _("{why}, so it does not count.", why=unknown(play, word))
        case NoteKind.BLOCKED:
            text = "🚫 " + _("That word is blocked in this server. No penalty: try another.")
        case NoteKind():
            text = "💡 " + _(_NOTES[said.about], word=word)
    return Content(f"{text}\n{whose_turn}", asked(record))


def reminder(record: Record, said: Note, whose_turn: str) -> Content:
    """One line that says what was wrong, what is needed, and what insisting would cost."""
    play = record.play
    parts = [signs.REMINDER, _what_was_wrong(play, said), whose_turn]
    if play.is_shared_turn:
        parts.insert(1, mention(said.user))
    text = " ".join(parts)
    insisting = classify(play, said.reading, reminded_of=said.word)
    is_excused_for_good = isinstance(said.about, LeadKind) and said.about not in _BRIEF
    if insisting.outcome is Outcome.MISTAKE and not is_excused_for_good:
        text += " · " + _("the same word again will count as a mistake")
    return Content(text, asked(record))


def _what_was_wrong(play: Play, said: Note) -> str:
    fault = said.about if isinstance(said.about, Fault) else Fault.WRONG_LETTER
    slip = play.slipped(said.seat, fault, said.word, said.reading.typed)
    if said.about is Kind.QUESTION and play.would_count(said.word):
        return _("To play that word, send it without the question mark.")
    if said.about in (Kind.TWO_WORDS, Kind.WITH_A_NOTE) and play.options.topic:
        return _("That looks like chat. If it is one name, send it with `/play`.")
    if said.about is Kind.TWO_WORDS and play.options.theme != "none":
        return _("That is not on my list. If it is one name, send it with `/play`.")
    if text := _REMINDERS.get(said.about):
        return _(text, word=shown(play, slip), most=MAX_LETTERS)
    if said.reading.starred:
        return _("A word with a star counts only if it is legal. No penalty.")
    if fault is not Fault.WRONG_LETTER and said.word.startswith(play.starts):
        return _("{why}, so it does not count.", why=reason(play, slip))
    starts = tuple(map(_unmarked, play.starts))
    if said.about is Fault.WRONG_LETTER and _unmarked(said.word).startswith(starts):
        return _("Accents and other marks count.")
    return _("No harm done.")


def _unmarked(text: str) -> str:
    return unicodedata.normalize("NFC", without_accents(spelled_out={"đ": "d", "ı": "i"})(text))
