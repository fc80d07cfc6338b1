"""What moderators are told of their themes, and of the words that were left out of a list."""

import math
from collections.abc import Iterable

import discord

from bot.channel.engine.refusals import NO_DIGITS
from bot.channel.store.themes import Key
from bot.channel.wording.themes import theme_label
from bot.features.settings.theme_survey import Survey
from bot.features.settings.wording import NOT_A_WORD, TOO_SHORT
from bot.platform.buttons import Button
from bot.platform.content import BLURPLE, MAX_CONTENT, Content
from bot.platform.i18n import N_, _, n_
from bot.platform.pages import page_buttons, page_of
from referee.endless.word_files.theme_lists import ThemeList
from referee.languages import LANGUAGES
from referee.words.entries import MOST_WORDS_IN_A_NAME, Unplayable
from referee.words.own_themes import MAX_ENTRIES, MAX_THEMES, name_of_theme, own_theme
from referee.words.reading import MAX_LETTERS

NAME_ROOM, ENTRIES_PER_PAGE, MOST_DEAD_ENDS = 32, 30, 30
# The answer to a list has this much room for the entries that it names.
ROOM_FOR_NAMES = MAX_CONTENT // 4
NO_ENTRIES = N_("Nothing was changed, as that list has no entry that can be played.")
BLOCKED_NAME = N_("That name has a blocked word in it.")
IN_USE = N_("A game or a chain is using this theme, so no entry can be taken off until it ends.")
GONE = N_("That theme has been deleted.")
NOT_ON_THEME = N_("That is not among this server's entries. `/words theme` shows them.")
_REASONS = {
    Unplayable.TOO_LONG: N_(
        "An entry has at most {words} words and {letters} characters. Put commas between entries."
    ),
    Unplayable.DIGITS: NO_DIGITS,
    Unplayable.MARKS: N_("An entry starts with a letter, and has no symbols or links."),
    Unplayable.NEEDS_READING: N_("Add its reading in kana, as in `東京(とうきょう)`."),
    Unplayable.OTHER_SHAPE: N_("That is not written like a word of {language}."),
    Unplayable.NOT_ONE_WORD: NOT_A_WORD,
    Unplayable.TOO_SHORT: TOO_SHORT,
    Unplayable.LOSING_END: N_("A word that ends in ん loses."),
}


def left_out(found: ThemeList, code: str) -> list[str]:
    """A line for each reason, which names the first few entries that it applies to."""
    language, lines = LANGUAGES[code], []
    facts = {"words": MOST_WORDS_IN_A_NAME, "letters": MAX_LETTERS, "number": language.min_letters}
    room = ROOM_FOR_NAMES // max(len(found.named) + bool(found.twins), 1)
    for why, texts in found.named.items():
        reason = _(_REASONS[why], language=language.name, **facts)
        entries = _some_of(texts, found.left_out[why], room)
        lines.append(_("Left out: {entries}. {reason}", entries=entries, reason=reason))
    if found.twins:
        entries = _some_of(found.twins, len(found.twins), room)
        lines.append(_("Left out as the same move as another entry: {entries}.", entries=entries))
    if blocked := found.left_out[Unplayable.BLOCKED]:
        lines.append(_blocked(blocked))
    return lines


def _some_of(texts: list[str], total: int, room: int) -> str:
    """In code type, nothing is a mention, a link or markdown."""
    shown = ["`" + text.replace("`", "'") + "`" for text in texts]
    while shown[1:] and len(", ".join(shown)) > room:
        shown.pop()
    return ", ".join(shown) + (f" (+{total - len(shown)})" if total > len(shown) else "")


def _blocked(number: int) -> str:
    return _("Left out for a blocked word or a slur: {number}.", number=number)


def _entries(number: int) -> str:
    return n_("{n} entry", "{n} entries", number)


def added(key: Key, number: int, found: ThemeList) -> str:
    lines = [
        _(
            "Added {entries} to **{theme}**. Play it with {command}.",
            entries=_entries(number),
            theme=theme_label(key[2]),
            command=_command(key),
        )
    ]
    if found.header_line:
        lines.append(_("I began below the header on line {line}.", line=found.header_line))
    if found.has_many_columns:
        lines.append(
            _("I took entries from several columns. To have only one read, head it `name`.")
        )
    if found.unread_columns:
        numbers = ", ".join(map(str, found.unread_columns))
        lines.append(_("Columns that I left out: {numbers}.", numbers=numbers))
    return "\n".join([*lines, *left_out(found, key[1])])


def _command(key: Key) -> str:
    _guild, language, theme = key
    return (
        f"`/startgame theme:{name_of_theme(theme)}{f' language:{language}' * (language != 'en')}`"
    )


def page(survey: Survey, number: int) -> Content:
    (_guild, code, theme), listed = survey.key, survey.listed
    pages = max(math.ceil(len(listed) / ENTRIES_PER_PAGE), 1)
    number = min(max(number, 1), pages)
    on_page = listed[(number - 1) * ENTRIES_PER_PAGE :][:ENTRIES_PER_PAGE]
    about = _how_it_chains(survey) if own_theme(theme) else [_built_in()]
    about += [_blocked(survey.blocked)] if survey.blocked else []
    text = "\n".join([*about, "", " · ".join(on_page)]).strip()
    embed = discord.Embed(title=f"🎨 {theme_label(theme)}", description=text, colour=BLURPLE)
    size = f"{len(listed) + survey.blocked}/{MAX_ENTRIES}"
    embed.set_footer(text=f"{LANGUAGES[code].name} · {size} · {page_of(number, pages)}")
    buttons = page_buttons(Button("", "theme", (code, theme)), number, pages)
    if listed or survey.blocked or own_theme(theme):
        buttons.append(Button(_("Export"), "export-theme", (code, theme)))
        buttons.append(Button(_("Delete"), "ask-delete-theme", (code, theme)))
    return Content(embed=embed, buttons=buttons)


def _built_in() -> str:
    return _("This theme is built in. What this server adds to it counts too, and is shown here.")


def _how_it_chains(survey: Survey) -> list[str]:
    total, capital = len(survey.listed), LANGUAGES[survey.key[1]].capital
    followed = total - survey.dead_ends.total()
    chains = _(
        "{percent}% of the entries can be followed by another: {number} of {total}.",
        percent=100 * followed // max(total, 1),
        number=followed,
        total=total,
    )
    if not survey.dead_ends:
        return [chains, _("It has no dead ends.")]
    starts = [f"**{capital(start)}**" for start, _n in survey.dead_ends.most_common()]
    shown = ", ".join(starts[:MOST_DEAD_ENDS]) + ", …" * (len(starts) > MOST_DEAD_ENDS)
    return [chains, _("Dead ends: {letters}. After those, any entry may follow.", letters=shown)]


def ask_delete(key: Key) -> Content:
    _guild, code, theme = key
    question = (
        N_("Delete the theme **{theme}**? It cannot be undone.")
        if own_theme(theme)
        else N_("Delete all that this server has added to **{theme}**? It cannot be undone.")
    )
    delete = Button(_("Delete"), "delete-theme", (code, theme), discord.ButtonStyle.danger)
    text = _(question, theme=theme_label(theme))
    return Content(text, buttons=[delete, Button(_("Cancel"), "cancel")])


def deleted(theme: str, *, was_default: bool) -> Content:
    text = _(
        "Deleted **{theme}**. A game or a chain that has it goes on with it.",
        theme=theme_label(theme),
    )
    return Content(f"{text} {_('This server now has no default theme.')}" if was_default else text)


def unknown(names: Iterable[str]) -> str:
    return _(
        "There is no such theme. Type one of these: {choices}. "
        "Someone with Manage Server can make one with `/words theme`.",
        choices=", ".join(f"`{name}`" for name in names),
    )


def no_such_theme(names: Iterable[str]) -> str:
    text = _("This server has no such theme. To make it, give `words` or a `file` too.")
    listed = ", ".join(f"`{name}`" for name in names)
    return f"{text} {_('Its themes are {names}.', names=listed)}" if listed else text


def other_language(theme: str, code: str) -> str:
    return _(
        "**{theme}** is not a theme in {language}. Choose another `language`, or another name.",
        theme=theme_label(theme),
        language=LANGUAGES[code].name,
    )


def bad_name() -> str:
    return _(
        "Give the theme a name of up to {number} letters, digits and spaces, other than `none`.",
        number=NAME_ROOM,
    )


def too_many_entries() -> str:
    return _(
        "Nothing was changed, as a theme holds at most {entries}.", entries=_entries(MAX_ENTRIES)
    )


def too_many_themes() -> str:
    return _(
        "A server can have {number} themes of its own. To make room, show one with `/words theme` "
        "and delete it.",
        number=MAX_THEMES,
    )
