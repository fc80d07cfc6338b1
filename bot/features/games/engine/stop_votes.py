"""Offers to stop a game with nobody out."""

from bot.channel.engine.record import Actor, Step
from bot.errors import Refusal
from bot.features.games.engine.clock import PATIENCE
from bot.features.games.engine.lobby import seat_in_game
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import ALREADY_VOTED
from referee.game.events import VotedToStop
from referee.play.events import Ended


def lapses_at(record: GameRecord) -> float:
    """An offer stands for as long as a player may think before being reminded."""
    return record.offered_at + PATIENCE[record.play.options.pace].reminder


def is_new(step: Step) -> bool:
    """Whether this step makes an offer."""
    return any(isinstance(event, VotedToStop) and event.is_first for event in step.events)


def vote(record: GameRecord, actor: Actor, *, is_first: bool) -> Step:
    """Make a new offer, or agree to the one that stands."""
    seat = seat_in_game(record, actor)
    events = record.play.vote_to_stop(seat, is_first=is_first)
    if seat in record.play.stop_votes and not (is_first or isinstance(events[0], Ended)):
        raise Refusal(ALREADY_VOTED)
    return record.step_by(actor, events)
