"""How each mode is put into words. This is the one place that picks a wording."""

from bot.render import counts, signs
from bot.render.i18n import N_, _, n_
from bot.render.messages import Line
from bot.render.phrases import player, who
from bot.table.record import Record
from referee.events import Cost, Ending, Slipped
from referee.game import Game
from referee.modes import mode_for
from referee.options import Options

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Wording:
    """The sentences that can differ between modes, as a classic game has them."""

    guide = N_(
        "On your turn, a word on its own can be taken for a move. "
        "Sentences and remarks such as “nice” cost nothing."
    )
    guide_without_chat = N_("On your turn, every single word is a move. Sentences cost nothing.")
    channel_is_taken = N_(
        "A game is already running here. `/status` shows it and `/stopgame` ends it; "
        "or start yours in another channel or thread."
    )

    def option_line(self, options: Options) -> str:
        """The mode, as a line among a card's options."""
        return ""

    def heading(self, record: Record, stage: str, names: list[str]) -> str:
        """The text above a card."""
        seats = [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]
        return "\n".join([f"🔗 **{_('Word chain')}** · {stage}", *seats])

    def status(self, record: Record, names: list[str]) -> str:
        """The same, for /status."""
        return self.heading(record, _("word {position}", position=record.game.position), names)

    def score(self, lives: int, points: int) -> str:
        """How one player stands."""
        return ""

    def started(self, record: Record) -> list[Line]:
        order = " → ".join(who(record, seat) for seat in record.game.seats)
        return [Line(f"🎬 **{_('Game on!')}** {order}", record.users)]

    def turn(self, record: Record, start: str) -> str:
        name = who(record, record.game.seat)
        if not start:
            return _("{name}, start with any word", name=name)
        demand = record.game.demand
        if demand.overlap > 1 or demand.link == "syllable":
            return _("{name}, your letters are {start}", name=name, start=start)
        return _("{name}, your letter is {start}", name=name, start=start)

    def guide_for(self, options: Options) -> str:
        return _(self.guide if options.chat else self.guide_without_chat)

    def hints_left(self, left: int) -> str:
        return n_(
            "You have {n} hint left in this game.", "You have {n} hints left in this game.", left
        )

    def round(self, game: Game) -> str:
        return ""

    def verdict(self, record: Record, slip: Slipped, lives: int, why: str) -> str:
        facts = {"player": player(record, slip.seat), "position": slip.position, "why": why}
        if not lives:
            return f"{signs.OUT} " + _("{player} is out at **word {position}**: {why}.", **facts)
        text = _("{player} loses a life at **word {position}**: {why}.", **facts)
        return f"{signs.LIFE_LOST} {text} {n_('{n} life left.', '{n} lives left.', lives)}"

    def ranking(self, record: Record) -> list[str]:
        """The lines under the name of the winner."""
        return []

    def closed(self, record: Record) -> list[Line]:
        """The last words of a mode that has no result."""
        return []


class KnockoutWording(Wording):
    """Shows lives, and the order in which players finished."""

    def option_line(self, options: Options) -> str:
        return "🥊 " + _("**Knockout**, {lives} each", lives=counts.lives(options.lives))

    def score(self, lives: int, points: int) -> str:
        return counts.lives(lives)

    def ranking(self, record: Record) -> list[str]:
        return list(_places(record).values())


class PointsWording(Wording):
    """Shows points and rounds."""

    def option_line(self, options: Options) -> str:
        rounds = n_("{n} round", "{n} rounds", options.rounds)
        return "🏅 " + _("**Points**, {rounds}: rare, long words win", rounds=rounds)

    def score(self, lives: int, points: int) -> str:
        return counts.points(points)

    def round(self, game: Game) -> str:
        return _("round {round} of {rounds}", round=game.round, rounds=game.options.rounds)

    def verdict(self, record: Record, slip: Slipped, lives: int, why: str) -> str:
        facts = {"player": player(record, slip.seat), "position": slip.position, "why": why}
        return f"{signs.TURN_MISSED} " + _(
            "{player} misses the turn at **word {position}**: {why}.", **facts
        )

    def ranking(self, record: Record) -> list[str]:
        points = record.game.points
        return [f"{line} · {counts.points(points[s])}" for s, line in _places(record).items()]


class EndlessWording(Wording):
    """Speaks to the whole channel, of the chain's length and its record."""

    guide = N_(
        "Anyone may add the next word, but not twice in a row. A word that counts gets ✅. "
        "A wrong word on its own can break the chain. Sentences and remarks such as “nice” do not."
    )
    guide_without_chat = N_(
        "Anyone may add the next word, but not twice in a row. A word that counts gets ✅. "
        "Every single word is a move, and a wrong one can break the chain. Sentences do not."
    )
    channel_is_taken = N_(
        "This channel holds an endless chain, and so no game: just send the next word. "
        "A moderator ends it with `/endless stop`."
    )

    def guide_for(self, options: Options) -> str:
        if options.mistakes == "ignore":
            return _(
                "Anyone may add the next word, but not twice in a row. A word that counts gets ✅."
            )
        return super().guide_for(options)

    def hints_left(self, left: int) -> str:
        return n_("You have {n} hint left today.", "You have {n} hints left today.", left)

    def heading(self, record: Record, stage: str, names: list[str]) -> str:
        return f"🔗 **{_('Endless word chain')}**"

    def status(self, record: Record, names: list[str]) -> str:
        game = record.game
        parts = [
            self.heading(record, "", names),
            counts.words(game.chain.length),
            self._best(record),
        ]
        return " ".join(
            [
                " · ".join(parts),
                *([f"{signs.SAVED} {counts.saves(game.saves)}"] if game.options.saves else []),
            ]
        )

    def started(self, record: Record) -> list[Line]:
        return []

    def turn(self, record: Record, start: str) -> str:
        if not start:
            return _("Start with any word")
        return _("The next word starts with {start}", start=start)

    def verdict(self, record: Record, slip: Slipped, lives: int, why: str) -> str:
        facts = {"name": who(record, slip.seat), "position": slip.position, "why": why}
        if slip.cost is Cost.NOTHING:
            return f"{signs.OUT} {facts['name']} " + _("{why}, so it does not count.", why=why)
        if slip.cost is Cost.SAVE:
            text = _("{name} spent a save at word {position}: {why}. The chain goes on.", **facts)
            left = n_("{n} save left.", "{n} saves left.", slip.saves_left)
            return f"{signs.SAVED} {text} {left}"
        text = _("{name} broke the chain at word {position}: {why}.", **facts)
        return f"{signs.OUT} {text}\n{self._best(record)} {_('A new chain begins.')}"

    def closed(self, record: Record) -> list[Line]:
        game = record.game
        if game.ended and game.ended.reason is Ending.UNREACHABLE:
            text = _(
                "I lost a permission that I need here. `/endless restore` brings the chain back."
            )
            return [Line(f"{signs.LOCKED} {text}")]
        text = _("The chain was stopped at {words}.", words=counts.words(game.chain.length))
        text = f"{signs.STOPPED} {text} {self._best(record)}"
        pause = _("To go on with it, use `/endless restore` within seven days.")
        return [Line(f"{text} {pause}" if game.chain.length else text)]

    def _best(self, record: Record) -> str:
        return _("The record is {words}.", words=counts.words(record.game.best))


WORDINGS = {
    "classic": Wording(),
    "knockout": KnockoutWording(),
    "points": PointsWording(),
    "endless": EndlessWording(),
}


def wording_for(options: Options) -> Wording:
    return WORDINGS[mode_for(options).name]


def _places(record: Record) -> dict[int, str]:
    return {
        seat: f"{MEDALS.get(place, f'**{place}.**')} {who(record, seat)}"
        for seat, place in record.game.places().items()
    }
