"""The moderators' commands for an endless chain. Each gives the step to store."""

from dataclasses import replace

from bot.table.history import Fate, PastRun
from bot.table.lobby import Actor
from bot.table.record import Record, Step
from referee import runs
from referee.options import Options


def change_options(record: Record, actor: Actor, options: Options) -> Step:
    step = record.step_for(runs.change_options(record.game, options), actor.id, actor.now)
    return step._replace(options=options)


def restore(record: Record, actor: Actor, past: PastRun) -> Step:
    """The run may be from an earlier game, so whoever spoke last may need a seat in this one."""
    user = past.last_user or 0
    run = replace(past.run, seat=user and record.seat_for_word(user))
    events = runs.restore(record.game, run, was_dropped=past.fate is Fate.DROPPED)
    return record.step_for(events, actor.id, actor.now, user)


def start_from(record: Record, now: float, number: int, words: list[str]) -> Step:
    """Storing the words took a while, so the turn opens with its prompt and not the command."""
    return record.step_for(runs.start_from(record.game, number, len(words), words[-1]), None, now)
