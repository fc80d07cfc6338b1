from referee.game.modes.mode import Mode
from referee.game.state import Sides, State

TEAMS = (1, 2)


class Teams(Mode):
    """Two sides play a knockout. Anyone on a side may answer for it, and they share its lives."""

    name = "teams"
    own_options = ("lives",)
    fewest_seats = 2

    def first_sides(self, game: State) -> Sides:
        """Player 1's side begins, so the first turn passes on in a rematch."""
        return (game.side_of(1),)

    def sides_for(self, game: State, seats: int) -> Sides:
        """Whoever has no side yet joins the smaller one. No side begins empty."""
        sides = list(game.sides[:seats])
        while len(sides) < seats:
            playing = [side for seat, side in enumerate(sides, 1) if seat not in game.leavers]
            sides.append(min(TEAMS, key=playing.count))
        if not game.started and seats > 1 and len(set(sides)) == 1:
            sides[-1] = next(side for side in TEAMS if side != sides[0])
        return tuple(sides)

    def may_stop(self, game: State, seat: int, is_moderator: bool) -> bool:
        """One member does not decide for the others."""
        return not game.teammates(seat)
