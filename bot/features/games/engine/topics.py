"""Challenges in a game on a topic, where the players decide and no dictionary does."""

from bot.channel.engine.record import Actor, Step
from bot.channel.engine.refusals import OLD_TURN
from bot.errors import Refusal
from bot.features.games.engine.actions import challenger
from bot.features.games.engine.lobby import seat_for
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import ALREADY_VOTED, OWN_CHALLENGE
from bot.platform.i18n import N_, _
from bot.times import time_of
from referee.game.topic import CHALLENGES_EACH, TopicGame

NOT_IN_A_PARTY = N_("In a party everyone answers at once, so names are taken on trust.")
ALLOWED = N_("The table has allowed that word.")


def challenge(record: GameRecord, game: TopicGame, actor: Actor, deadline: float) -> Step | None:
    """Ask the table about the last name. This gives None if it has been asked already."""
    if game.mode.is_all_at_once:
        raise Refusal(NOT_IN_A_PARTY)
    seat = challenger(record, actor)
    if game.is_challenged:
        return None
    if time_of(actor.id) > deadline:
        raise Refusal(OLD_TURN)
    if not game.may_challenge(seat):
        limit = _(
            "That stands: a player or a team has one challenge in a turn, and {count} in a game.",
            count=CHALLENGES_EACH,
        )
        raise Refusal(limit)
    return record.step_by(actor, game.ask_the_table(seat))


def vote(
    record: GameRecord, game: TopicGame, actor: Actor, deadline: float, turn: int, *, allows: bool
) -> Step:
    is_open = game.turn == turn and game.is_challenged and game.may_play(game.moves[-1].seat)
    if not is_open or time_of(actor.id) > deadline:
        raise Refusal(OLD_TURN)
    if (seat := seat_for(record, actor)) not in game.voters(game.moves[-1].seat):
        raise Refusal(OWN_CHALLENGE)
    if game.is_allowed:
        raise Refusal(ALLOWED)
    if events := game.vote(seat, game.chain.last, allows=allows):
        return record.step_by(actor, events)
    raise Refusal(ALREADY_VOTED)
