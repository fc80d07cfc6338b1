"""Whom a channel is waiting for, so that one person at the page can play everyone."""

from bot.channel.engine.record import Record
from referee.game.game import GamePlay


def asked(record: Record, people: list[int]) -> list[int]:
    """Those of these people who are to answer a roll call or to say the next word."""
    play = record.play
    if not isinstance(play, GamePlay):
        return [user for user in people if play.is_on_turn(record.seat_for_word(user))]
    seats = [] if play.computer_on_turn else play.awaited or play.asked
    return [user for user in people if record.seat_of(user) in seats]


def free_to_join(record: Record, people: list[int]) -> list[int]:
    """Those of these people who could take a seat, if this is a lobby."""
    play = record.play
    if not isinstance(play, GamePlay) or play.started or len(record.users) >= play.options.people:
        return []
    return [user for user in people if user not in record.users]
