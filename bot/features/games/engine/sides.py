"""Who is in which team while a lobby is open.

A side is stored by seat, so it has to move with its person whenever the seats are dealt afresh.
"""

from bot.channel.engine.record import Users
from bot.features.games.engine.record import GameRecord
from referee.game.events import SidesChosen
from referee.game.state import Sides
from referee.play.events import Event


def shown(record: GameRecord) -> Sides:
    """The side of each seat on the card, with the computers' last. Without teams there are none."""
    return record.play.sides_at_start(len(record.users))


def side_of(record: GameRecord, user_id: int) -> int:
    """The team of someone who has a seat, or else 0."""
    sides = record.play.sides if record.play.started else shown(record)
    seat = record.seat_of(user_id)
    return sides[seat - 1] if sides and seat else 0


def kept(record: GameRecord, users: Users) -> list[Event]:
    """Keep each person's side when others join or leave, even while the game has no teams."""
    before = zip(record.users, shown(record) or record.play.sides, strict=False)
    sides = tuple(side for user, side in before if user in users)
    return [] if sides == record.play.sides else [SidesChosen(sides)]


def at_start(record: GameRecord, users: Users, first: int) -> list[Event]:
    """Fix the sides of these users, whose seats are about to be rotated to begin at an index."""
    sides, people = record.play.after(kept(record, users)).sides_at_start(len(users)), len(users)
    return [SidesChosen((*sides[first:people], *sides[:first], *sides[people:]))] if sides else []
