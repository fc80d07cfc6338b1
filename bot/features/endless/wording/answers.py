"""What moderators are told of endless chains, and the files that they export."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import discord

from bot.channel.wording.words import MASK
from bot.db.jobs import ROWS_PER_SLICE, Sliced
from bot.features.endless.engine.past_runs import Fate, PastRun
from bot.features.endless.store.figures import EXPORTED, Row
from bot.features.endless.wording.table import chain_option_lines
from bot.platform import counts
from bot.platform.answers import DONE
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import mention
from referee.endless.word_files.flaws import Flaw
from referee.endless.word_files.reading import Skip, WordFile
from referee.languages import LANGUAGES
from referee.options import ChainOptions
from referee.words.dictionary import Vocabulary

DONE_OR_TOO_OLD = N_("That has been done already, or is more than seven days old.")
IMPORT_FAILED = N_(
    "A restart cut an import short, and I could not finish it. Use `/endless import` again."
)
FLAWS = {
    Flaw.NOT_UTF8: N_("That is not UTF-8 text. In a spreadsheet, save it as CSV UTF-8."),
    Flaw.BROKEN_CSV: N_(
        "That file has a quotation mark out of place, or a line that is far too long."
    ),
    Flaw.TOO_LARGE: N_(
        "That file is over the limit of 200,000 words or 16 MB. Keep its last lines."
    ),
    Flaw.NO_WORDS: N_(
        "I found no word in that file. Put one on each line, and check the `language`."
    ),
    Flaw.NO_COLUMN_OF_WORDS: N_(
        "I found no column of words in that file. Put the header `word` above the right one, "
        "and check the `language`."
    ),
    Flaw.BROKEN_JSON: N_(
        "That JSON is damaged or cut short. Save it again, or put one word on each line."
    ),
    Flaw.SEVERAL_LISTS: N_(
        "That JSON holds several lists. Keep only the chain's, or name only that one `words`."
    ),
}
_FATES = {
    Fate.BROKEN: N_("broken {hours} h ago"),
    Fate.STOPPED: N_("stopped {hours} h ago"),
    Fate.DROPPED: N_("dropped by a restore {hours} h ago"),
}
_SKIPS = {
    Skip.NO_WORD: N_("Skipped as no word of this language: {number}, first on line {line}."),
    Skip.REPEAT: N_("Skipped as repeats: {number}, first on line {line}."),
    Skip.BLOCKED: N_("Skipped as blocked: {number}, first on line {line}."),
    Skip.CHAT: N_("Skipped as chat, or as outside the chain: {number}, first on line {line}."),
}


def choice(past: PastRun, vocabulary: Vocabulary, now: float) -> str:
    """One line of the list that /endless restore offers."""
    last = MASK if vocabulary.refuses(past.run.last) else past.run.last[:20]
    when = _(_FATES[past.fate], hours=int(now - past.ended_at) // 3600)
    language = LANGUAGES[past.options.language].name
    return f"{counts.words(past.run.length)} · … {last} · {when} · {language}"[:100]


def question(running: int, arriving: int, action: str, numbers: tuple[int, ...]) -> Content:
    """Ask before a chain makes way for a shorter one."""
    text = _(
        "The running chain has {running}, and this would put a shorter one of {arriving} in its "
        "place. Nothing has changed yet. Replace it?",
        running=counts.words(running),
        arriving=counts.words(arriving),
    )
    replace = Button(_("Replace it"), action, numbers, discord.ButtonStyle.danger)
    return Content(text, buttons=[replace, Button(_("Cancel"), "cancel")])


def restored(dropped: int) -> str:
    if not dropped:
        return _(DONE)
    text = _(
        "That dropped the running chain of {words}. `/endless restore` can bring it back.",
        words=counts.words(dropped),
    )
    return f"{_(DONE)} {text}"


def options(chosen: ChainOptions) -> str:
    return "\n".join([_("This chain's options:"), *(chain_option_lines(chosen) or ["–"])])


def imported(file: WordFile) -> str:
    took = _(
        "Imported {words}, from “{first}” to “{last}”. They earn no karma and set no record.",
        words=counts.words(len(file.words)),
        first=file.words[0],
        last=file.words[-1],
    )
    return "\n".join([took, *left_out(file)])


def left_out(file: WordFile) -> list[str]:
    skipped = [
        _(_SKIPS[why], number=file.skipped[why], line=line)
        for why, line in file.first_skipped.items()
    ]
    return [*_how_it_was_read(file), *skipped]


def _how_it_was_read(file: WordFile) -> Iterator[str]:
    if file.is_json:
        yield _("I read only the list of words in that JSON file. Each entry counts as a line.")
    if file.header_line:
        yield _("I began below the header on line {line}.", line=file.header_line)
    if file.unread_columns:
        numbers = ", ".join(map(str, file.unread_columns))
        yield _("Columns that I left out: {numbers}.", numbers=numbers)
    if file.is_newest_first:
        yield _("The words link from the bottom up, so I read them in that order.")


def exported_running() -> str:
    return _("These are the running chain's words. The option `chain` gives one that has ended.")


def word_rows(
    words: Iterable[str], first: int, vocabulary: Vocabulary
) -> Iterator[Sequence[object]]:
    yield "position", "word"
    for position, word in enumerate(words, first):
        yield position, MASK if vocabulary.refuses(word) else word


def standing_rows(rows: Iterable[Row]) -> Iterator[Sequence[object]]:
    """A spreadsheet would round a bare id as a number, so each is written as a mention."""
    yield "member", *EXPORTED
    for user_id, *figures in rows:
        yield mention(user_id), *figures


def write_csv(rows: Iterator[Sequence[object]]) -> Sliced[io.BytesIO]:
    """No word or entry starts with a sign, so no cell can be taken for a formula."""
    # Without the byte order mark, Excel would not read the file as UTF-8.
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", newline="")
    while some := list(islice(rows, ROWS_PER_SLICE)):
        csv.writer(text).writerows(some)
        yield
    text.detach().seek(0)
    return file
