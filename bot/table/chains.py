"""The commands and buttons that change an endless chain. Each gives the step to store."""

from dataclasses import replace

from bot.table.history import Fate, PastRun
from bot.table.inputs import time_of
from bot.table.lobby import Actor
from bot.table.record import Posted, Record, Step
from bot.table.refusals import Reason, Refusal
from referee import runs
from referee.checkpoint import Run
from referee.options import Options


def change_options(record: Record, actor: Actor, options: Options) -> Step | None:
    """This gives None if the chain has these options already."""
    if options == record.game.options:
        return None
    step = record.step_for(runs.change_options(record.game, options), actor.id, actor.now)
    return step._replace(options=options)


def restorable_here(record: Record, now: float) -> list[PastRun]:
    """The channel's past runs in this chain's language, the longest first. A game has none."""
    found = (
        record.history.restorable(record.guild_id, record.channel_id, now) if record.history else []
    )
    return [past for past in found if past.options.language == record.game.options.language]


def restore(record: Record, actor: Actor, past: PastRun) -> Step:
    """The run may be from an earlier game, so whoever spoke last may need a seat in this one."""
    user = past.last_user or 0
    run = replace(past.run, seat=user and record.seat_for_word(user))
    others = (each for each in restorable_here(record, actor.now) if each.id != past.id)
    best = max((each.run.played for each in others if each.fate is not Fate.DROPPED), default=0)
    events = runs.restore(record.game, run, was_dropped=past.fate is Fate.DROPPED, next_best=best)
    return record.step_for(events, actor.id, actor.now, user)


def pardon_break(record: Record, actor: Actor, slip_id: int, verdict_id: int) -> Step:
    """Bring back a broken run, although a shorter one has begun since. That one is dropped.

    In a busy channel the next word comes sooner than anyone can press the button.
    """
    game, times = record.game, (time_of(slip_id), time_of(verdict_id))
    runs_here = [] if game.ended or game.imported else restorable_here(record, actor.now)
    past = next((each for each in runs_here if each.breaker and each.ended_at in times), None)
    if not past or past.game_id != record.id or past.run.length <= game.chain.length:
        raise Refusal(Reason.MOVED_ON)
    if actor.user in record.banned:
        raise Refusal(Reason.BANNED)
    if not record.has_sat(actor.user) or actor.user == record.user_in(past.breaker):
        raise Refusal(Reason.OWN_PARDON)
    return restore(record, actor, past)._replace(stale=(Posted(record.channel_id, verdict_id),))


def start_from(record: Record, now: float, run: Run, options: Options) -> Step:
    """Storing the words took a while, so the turn opens with its prompt and not the command."""
    step = record.step_for(runs.start_from(record.game, run, options), None, now)
    return step if options == record.game.options else step._replace(options=options)
