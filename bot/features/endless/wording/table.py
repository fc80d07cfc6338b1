"""What an endless chain says in its channel."""

from collections.abc import Sequence

import discord

from bot.channel.engine.outgoing import Draft, Note, Update
from bot.channel.wording import signs, turns
from bot.channel.wording.base import Wording
from bot.channel.wording.lines import reason
from bot.channel.wording.rules import rules_embed, rules_of, shared_option_lines
from bot.channel.wording.words import recent_words, shown
from bot.features.endless.engine.record import ChainRecord
from bot.platform import counts
from bot.platform.content import Content, Line
from bot.platform.i18n import N_, _, n_, use_locale
from bot.platform.names import mention
from referee.chain import Fault
from referee.endless.endless import Endless, Excuse
from referee.endless.events import Milestone, OptionsChanged, Restored
from referee.options import ChainOptions
from referee.play.events import Accepted, Cost, Ended, Ending, Slipped

PARDON = "pardon-chain"
CHAIN_GUIDE = N_(
    "Anyone may add the next word, but not twice in a row. A word that counts gets ✅. "
    "A wrong word on its own can break the chain. Sentences and remarks such as “nice” do not."
)
_GUIDE_WITHOUT_CHAT = N_(
    "Anyone may add the next word, but not twice in a row. A word that counts gets ✅. "
    "Every single word is a move, and a wrong one can break the chain. Sentences do not."
)
_GUIDE_WITHOUT_BREAKS = N_(
    "Anyone may add the next word, but not twice in a row. A word that counts gets ✅."
)


def chain_option_lines(options: ChainOptions) -> list[str]:
    """A line for each option that is on."""
    lines = [*shared_option_lines(options).values()]
    if options.mistakes == "ignore":
        lines.append("🌱 " + _("**Never breaks:** a mistake is only pointed out"))
    elif saves := options.saves:
        text = _("**Saves:** one at word 25 and at each 100, up to {number}", number=saves)
        lines.append(f"{signs.SAVED} {text}")
    if options.repeats:
        words = counts.words(options.repeats)
        lines.append("🔁 " + _("**Repeats:** a word may come back after {words}", words=words))
    return lines


class ChainWording(Wording):
    """Speaks to the whole channel, of the chain's length and its record."""

    _record: ChainRecord
    _play: Endless
    channel_is_taken = N_(
        "This channel holds an endless chain, and so no game: just send the next word. "
        "A moderator ends it with `/endless stop`."
    )
    pardon_action = PARDON

    def card(self) -> Content:
        with use_locale(self._play.options.language):
            return Content(_heading(), embed=self._embed())

    def status(self, time_left: float | None, now: float) -> Content:
        endless = self._play
        heading = " · ".join([_heading(), counts.words(endless.chain.length), self._best()])
        if endless.options.saves:
            heading += f" {signs.SAVED} {counts.saves(endless.run.saves)}"
        text = "\n".join([heading, *recent_words(endless), self.whose_turn()])
        return Content(text, embed=self._embed(), buttons=[turns.hint_button(self._record)])

    def whose_turn(self) -> str:
        if self._play.has_used_up_theme:
            return _(turns.THEME_USED_UP)
        start = turns.start_of(self._play)
        if not start:
            return turns.with_demands(self._play, _("Start with any word"))
        return turns.with_demands(self._play, _("The next word starts with {start}", start=start))

    def hints_left(self, left: int) -> str:
        return n_("You have {n} hint left today.", "You have {n} hints left today.", left)

    def _verdict(self, slip: Slipped, update: Update) -> str:
        name, why = mention(self._record.user_in(slip.seat)), reason(self._play, slip)
        facts = {"name": name, "position": slip.position, "why": why}
        if slip.cost is Cost.NOTHING:
            return f"{signs.OUT} {name} " + _("{why}, so it does not count.", why=why)
        if slip.cost is Cost.SAVE:
            text = _("{name} spent a save at word {position}: {why}. The chain goes on.", **facts)
            left = n_("{n} save left.", "{n} saves left.", slip.saves_left)
            return f"{signs.SAVED} {text} {left}"
        text = _("{name} broke the chain at word {position}: {why}.", **facts)
        return f"{signs.OUT} {text}\n{self._best()} {_('A new chain begins.')}"

    def _own_lines(self, item: object) -> list[Line]:
        match item:
            case Milestone():
                return [Line(self._milestone(item))]
            case Restored():
                return [Line(self._restored(item))]
            case OptionsChanged():
                heading = "⚙️ " + _("A moderator changed this chain's options.")
                options = (f"· {each}" for each in chain_option_lines(self._play.options))
                return [Line(line) for line in (heading, *options)]
            case Ended():
                return [Line(self._closed(item))]
        return []

    def _last_part(
        self, draft: Draft, words: list[Accepted], time_left: float | None, now: float
    ) -> Content:
        if draft.prompt or words:
            return turns.prompt(self._record, words, self.whose_turn())
        return Content()

    def _worth_telling(self, updates: Sequence[Update]) -> Sequence[Update]:
        """Of several round numbers in one message, only the last is worth a line."""
        passed = [u for u in updates if type(u.item) is Milestone and not u.item.is_record][:-1]
        return [update for update in updates if update not in passed]

    def _note(self, note: Note) -> Content:
        if not isinstance(note.about, Excuse):
            return super()._note(note)
        endless = self._play
        fault = endless.check(note.word) or Fault.WRONG_LETTER
        why = reason(endless, endless.slipped(note.seat, fault, note.word))
        if note.about is Excuse.NEWCOMER:
            text = _("Welcome! {why}, but you are new here, so no harm is done.", why=why)
            text += f"\n{rules_of(endless.options)}"
        else:
            text = _("{why}. You have spent a save today, so this is passed over.", why=why)
        return Content(f"🌱 {mention(note.user)} {text}\n{self.whose_turn()}", [note.user])

    def _milestone(self, event: Milestone) -> str:
        words, saves = counts.words(event.length), self._play.run.saves
        if event.is_record:
            return f"{signs.WIN} " + _("A new record: {words}, and counting!", words=words)
        text = f"{signs.MILESTONE} " + _("The chain has reached {words}!", words=words)
        return f"{text} {signs.SAVED} {counts.saves(saves)}" if saves else text

    def _restored(self, event: Restored) -> str:
        facts = {"words": counts.words(event.run.length), "word": shown(self._play, event.run.last)}
        if event.is_import:
            return "📥 " + _(
                "The chain goes on from an imported list of {words}. The last word is **{word}**.",
                **facts,
            )
        return f"{signs.UNDONE} " + _(
            "The chain is restored at {words}, with no penalty. The last word is **{word}**.",
            **facts,
        )

    def _closed(self, event: Ended) -> str:
        if event.reason is Ending.UNREACHABLE:
            return f"{signs.LOCKED} " + _(
                "I lost a permission that I need here. `/endless restore` brings the chain back."
            )
        length = self._play.chain.length
        text = _("The chain was stopped at {words}.", words=counts.words(length))
        text = f"{signs.STOPPED} {text} {self._best()}"
        pause = _("To go on with it, use `/endless restore` within seven days.")
        return f"{text} {pause}" if length else text

    def _best(self) -> str:
        return _("The record is {words}.", words=counts.words(self._play.best))

    def _embed(self) -> discord.Embed:
        options = self._play.options
        guide = CHAIN_GUIDE if options.chat else _GUIDE_WITHOUT_CHAT
        guide = _GUIDE_WITHOUT_BREAKS if options.mistakes == "ignore" else guide
        return rules_embed(f"{rules_of(options)}\n{_(guide)}", chain_option_lines(options))


def _heading() -> str:
    return f"🔗 **{_('Endless word chain')}**"
