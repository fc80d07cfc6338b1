"""The commands and buttons that change an endless chain. Each gives the step to store."""

from dataclasses import replace

from bot.channel.engine.actions import pardonable
from bot.channel.engine.bookmark import Posted
from bot.channel.engine.record import Actor, Step
from bot.channel.engine.refusals import BANNED, MOVED_ON, OWN_PARDON
from bot.errors import Refusal
from bot.features.endless.engine.past_runs import Fate, PastRun
from bot.features.endless.engine.record import ChainRecord
from bot.times import time_of
from referee.endless import moderating
from referee.endless.runs import SavedRun
from referee.options import ChainOptions
from referee.play.events import Ended, Ending


def start(record: ChainRecord, at_id: int | None, now: float) -> Step:
    return record.step_for(record.play.start(seed=record.id), at_id, now)


def stop(record: ChainRecord, actor: Actor) -> Step:
    return record.step_by(actor, [Ended(Ending.STOPPED)])


def change_options(record: ChainRecord, actor: Actor, options: ChainOptions) -> Step | None:
    """This gives None if the chain has these options already."""
    if options == record.play.options:
        return None
    step = record.step_by(actor, moderating.change_options(record.play, options))
    return step._replace(options=options)


def restore(record: ChainRecord, actor: Actor, past: PastRun) -> Step:
    """The run may be from an earlier chain, so whoever spoke last may need a seat in this one."""
    user = past.last_user or 0
    run = replace(past.run, seat=user and record.seat_for_word(user))
    others = (each for each in record.restorable(actor.now) if each.id != past.id)
    best = max((each.run.played for each in others if each.fate is not Fate.DROPPED), default=0)
    events = moderating.restore(
        record.play, run, was_dropped=past.fate is Fate.DROPPED, next_best=best
    )
    return record.step_for(events, actor.id, actor.now, user)


def start_from(record: ChainRecord, now: float, run: SavedRun, options: ChainOptions) -> Step:
    """Storing the words took a while, so the turn opens with its prompt and not the command."""
    step = record.step_for(moderating.start_from(record.play, run, options), None, now)
    return step if options == record.play.options else step._replace(options=options)


def pardon(record: ChainRecord, actor: Actor, slip_id: int, verdict_id: int) -> Step:
    """Take back the mistake in one message, which the other message announced."""
    if slip := pardonable(record, slip_id, verdict_id):
        seat, step = slip.seat, record.step_by(actor, record.play.pardon())
    else:
        past = _broken_by(record, (time_of(slip_id), time_of(verdict_id)), actor.now)
        seat, step = past.breaker, restore(record, actor, past)
    if actor.user in record.banned:
        raise Refusal(BANNED)
    if not record.has_sat(actor.user) or actor.user == record.user_in(seat):
        raise Refusal(OWN_PARDON)
    return step._replace(stale=(Posted(record.channel_id, verdict_id),))


def _broken_by(record: ChainRecord, times: tuple[float, float], now: float) -> PastRun:
    """The run that broke at one of these times, unless the present one has outgrown it.

    In a busy channel the next word comes sooner than anyone can press the button.
    """
    endless = record.play
    runs_here = [] if endless.run.imported else record.restorable(now)
    past = next((each for each in runs_here if each.breaker and each.ended_at in times), None)
    if not past or past.game_id != record.id or past.run.length <= endless.chain.length:
        raise Refusal(MOVED_ON)
    return past
