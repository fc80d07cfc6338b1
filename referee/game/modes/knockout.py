from referee.game.modes.mode import Mode


class Knockout(Mode):
    """A mistake costs one of a player's lives, and the last player left wins."""

    name = "knockout"
    own_options = ("lives",)
