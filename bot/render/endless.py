"""What an endless chain says."""

import discord

from bot.render import counts
from bot.render.events import reason
from bot.render.i18n import N_, _
from bot.render.messages import Content, Line
from bot.render.options import option_lines, rules
from bot.render.phrases import BLURPLE, recent_words, shown, who
from bot.render.turns import whose_turn
from bot.store.karma import RELIABLE_ACCURACY, RELIABLE_WORDS
from bot.table.record import Record
from referee.events import Ended, Ending, Event, Milestone, Restored, Slipped
from referee.modes.endless import Endless

RULES = N_(
    "Anyone may add the next word, but not twice in a row. A word that counts gets ✅. "
    "A mistake breaks the chain; chat and unknown words do not."
)
KARMA = N_(
    "Karma rewards a word that starts with a hard letter, and one that leaves an easy letter.\n"
    "It shrinks if you keep leaving the same letter, and breaking the chain costs some."
)
NO_ROLE = N_(
    "I may not give that role. A moderator can give me **Manage Roles**, move my own role above "
    "it, and then use `/endless roles` again."
)
NOT_YOUR_ROLE = N_("You need **Manage Roles**, and two different roles that are below your own.")


def card(record: Record) -> Content:
    options = record.game.options
    embed = discord.Embed(description=f"{rules(options.language)}\n{_(RULES)}", colour=BLURPLE)
    if lines := option_lines(options):
        embed.add_field(name=_("Options"), value="\n".join(lines))
    return Content(f"🔗 **{_('Endless word chain')}**", embed=embed)


def status(record: Record) -> Content:
    game, message = record.game, card(record)
    heading = f"{message.text} · {counts.words(game.chain.length)} · {_record(record)}"
    message.text = "\n".join([heading, *recent_words(game), whose_turn(record)])
    return message


def lines(record: Record, event: Event) -> list[Line]:
    game = record.game
    match event:
        case Slipped():
            facts = {
                "name": who(record, event.seat),
                "position": event.position,
                "why": reason(game, event),
            }
            text = "❌ " + _("{name} broke the chain at word {position}: {why}.", **facts)
            text += f"\n{_record(record)} {_('A new chain begins.')}"
            return [Line(text, [record.user_in(event.seat)])]
        case Milestone(is_record=True):
            text = "🏆 " + _(
                "A new record: {words}, and counting!", words=counts.words(event.length)
            )
        case Milestone():
            text = "🎉 " + _("The chain has reached {words}!", words=counts.words(event.length))
        case Restored():
            text = "↩️ " + _(
                "The chain is restored at {words}, with no penalty. The last word is **{word}**.",
                words=counts.words(event.length),
                word=shown(game, game.chain.last),
            )
        case Ended(reason=Ending.UNREACHABLE):
            text = "🔒 " + _(
                "I lost a permission that I need here. `/endless start`, then `/endless restore`, "
                "brings the chain back."
            )
        case Ended():
            text = "🛑 " + _(
                "The chain was stopped at {words}.", words=counts.words(game.chain.length)
            )
            text += f" {_record(record)}"
        case _:
            return []
    return [Line(text)]


def roles(reliable_id: int | None, breaker_id: int | None) -> str:
    reliable, breaker = (f"<@&{role}>" if role else "–" for role in (reliable_id, breaker_id))
    return _(
        "For {words} at {accuracy} accuracy: {reliable}\nFor whoever last broke a chain: {breaker}",
        words=counts.words(RELIABLE_WORDS),
        accuracy=f"{RELIABLE_ACCURACY:.0%}",
        reliable=reliable,
        breaker=breaker,
    )


def _record(record: Record) -> str:
    assert isinstance(record.game, Endless)
    return _("The record is {words}.", words=counts.words(record.game.best))
