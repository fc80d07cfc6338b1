"""All that is stored about one endless chain."""

from dataclasses import dataclass, field

from bot.channel.engine.record import Record, Step
from bot.features.endless.engine.past_runs import Allowance, Lookups, PastRun
from bot.features.endless.engine.refusals import NO_HINTS_TODAY, TWICE
from referee.endless.endless import HINTS_A_DAY, Endless, Excuse
from referee.endless.events import Restored
from referee.play.events import Event


@dataclass(eq=False)
class ChainRecord(Record):
    """A chain has no lobby and no result. It looks up what is counted by the day."""

    play: Endless
    lookups: Lookups = field(kw_only=True)

    hint_takes_a_seat = True
    answers_with_reactions = True
    not_on_turn, no_hints_left = TWICE, NO_HINTS_TODAY

    def hints_left(self, user_id: int, now: float) -> int:
        return HINTS_A_DAY - self.lookups.used_today(self.channel_id, user_id, Allowance.HINT, now)

    def excuse_for(self, user_id: int, now: float) -> Excuse | None:
        """Why this person's mistake is passed over, if it is."""
        saves = self.lookups.used_today(self.channel_id, user_id, Allowance.SAVE, now)
        return self.play.excuse(self.lookups.words_of(self.guild_id, user_id), saves)

    def restorable(self, now: float) -> list[PastRun]:
        """The channel's past runs in this chain's language, the longest first."""
        found = self.lookups.restorable(self.guild_id, self.channel_id, now)
        return [past for past in found if past.options.language == self.play.options.language]

    def _note_when(self, event: Event, step: Step) -> int:
        if isinstance(event, Restored):
            # A word that is on its way was chosen for another run, whoever sent it.
            self.last_words = tuple(word._replace(position=0, seat=0) for word in self.last_words)
        return super()._note_when(event, step)
