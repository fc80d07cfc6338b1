"""Stores games as they are played, counts their results, and rebuilds them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.channel.engine.record import Step, Users
from bot.channel.store.tables import TableStore
from bot.db import codec
from bot.db.database import transaction
from bot.db.jobs import Sliced, at_once
from bot.features.calls import Subscribers
from bot.features.games.engine.evening import MOST_IN_A_SCORE, Evening
from bot.features.games.engine.record import GameRecord, Result
from bot.features.standings import Evenings, Standings
from referee.game import hindsight
from referee.game.topic import new_game
from referee.options import MAX_SEATS, Options
from referee.play.events import Ended

_IS_GAME = "links_id IS NULL"


class GameStore:
    """Adds what only games have to `TableStore`: results, and rematches."""

    def __init__(self, tables: TableStore) -> None:
        self._db, self._tables, self._standings = tables.db, tables, Standings(tables.db)
        self._evenings = Evenings(tables.db)

    def create(
        self, record: GameRecord, rematch_of: int | None = None, plan: Step | None = None
    ) -> None:
        """A planned lobby is stored together with its first step, which has the time."""
        record.note_evening(self._evening(record, rematch_of, record.active_at))
        with transaction(self._db):
            self._tables.create(record)
            change = "UPDATE games SET rematch_of = ? WHERE id = ?"
            self._db.execute(change, (record.evening.rematch_of, record.id))
            Subscribers(self._db, record.guild_id).note_seated(record.users)
            if plan:
                self._tables.append(record, plan)
        if plan:
            record.apply(plan)

    def append(self, record: GameRecord, step: Step) -> None:
        is_result = bool(step.events) and isinstance(step.events[-1], Ended)
        if not (is_result or step.stale):
            self._append(record, step)
            return
        with transaction(self._db):
            self._append(record, step)
            if is_result:
                # The live game may change only after the commit, so a copy of it is scored.
                game = record.play.after(step.events)
                self._standings.count(record, game, step.active_at)
                words = codec.dump([] if game.options.topic else hindsight.suggestions(game))
                change = "UPDATE games SET suggestions = ? WHERE id = ?"
                self._db.execute(change, (words, record.id))
            elif record.play.ended:
                self._standings.take_back(record)
            result = self._result(record.id)
            wins = self._wins(record, step.active_at)
        record.note_result(result)
        record.note_evening(record.evening._replace(wins=wins))

    def open_games(self) -> list[GameRecord]:
        query = f"SELECT id FROM games WHERE is_open AND {_IS_GAME} ORDER BY id"
        return [self.load(game_id) for (game_id,) in self._db.execute(query).fetchall()]

    def load(self, game_id: int) -> GameRecord:
        """Rebuild a game in one go, which is for when no other game is being played."""
        return at_once(self.rebuild(game_id))

    def rebuild(self, game_id: int) -> Sliced[GameRecord]:
        query = "SELECT guild_id, options, rematch_of FROM games WHERE id = ?"
        guild_id, text, before = self._db.execute(query, (game_id,)).fetchone()
        options = codec.load(text, Options)
        record = GameRecord(
            play=new_game(options, self._tables.house_rules.vocabulary(guild_id, options.language)),
            users=self._tables.users(game_id),
            result=self._result(game_id),
            **self._tables.fields_of(game_id),
        )
        yield from self._tables.replay(record)
        record.note_evening(self._evening(record, before, record.active_at))
        return record

    def steps_of(self, game_id: int) -> int | None:
        """How many steps a game has taken, or None if there is no such game."""
        row = self._db.execute(
            "SELECT (SELECT coalesce(max(number) + 1, 0) FROM steps WHERE game_id = id)"
            f" FROM games WHERE id = ? AND {_IS_GAME}",
            (game_id,),
        ).fetchone()
        return row and int(row[0])

    def has_moved_on(self, record: GameRecord) -> bool:
        """Whether something that came after a finished game would be undone along with its end.

        That is later play in its channel, its rematch, or another result of one of its players.
        """
        query = (
            "SELECT 1 FROM games JOIN steps ON game_id = id WHERE guild_id = ?3 AND id > ?1"
            """ AND (channel_id = ?2 OR rematch_of = ?1) AND instr(events, '["started",')"""
        )
        is_followed = self._db.execute(
            query, (record.id, record.channel_id, record.guild_id)
        ).fetchone()
        return bool(is_followed) or self._standings.has_later_games(record)

    def had_a_theme(self, game_id: int) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND json_extract(options, '$.theme') != 'none'"
        return bool(self._db.execute(query, (game_id,)).fetchone())

    def rematch_options(self, game_id: int) -> Options | None:
        """The same options, with a seat for each person who joined late."""
        query = "SELECT guild_id, options FROM games WHERE id = ?"
        if not (row := self._db.execute(query, (game_id,)).fetchone()):
            return None
        themes = self._tables.house_rules.themes
        options = themes.brought_up_to_date(row[0], codec.load(row[1], Options))
        players = options.players and max(options.players, len(self._tables.users(game_id)))
        return replace(options, players=players)

    def _append(self, record: GameRecord, step: Step) -> None:
        if not (seated := step.users or step.newcomers):
            self._tables.append(record, step)
            return
        with transaction(self._db):
            self._tables.append(record, step)
            Subscribers(self._db, record.guild_id).note_seated(seated)

    def _evening(self, record: GameRecord, rematch_of: int | None, now: float) -> Evening:
        return Evening(rematch_of, self._first_players(rematch_of), self._wins(record, now))

    def _wins(self, record: GameRecord, now: float) -> dict[int, int]:
        return self._evenings.wins(record, now, MOST_IN_A_SCORE + 1)

    def _result(self, game_id: int) -> Result:
        query = "SELECT unrated, suggestions FROM games WHERE id = ?"
        unrated, words = self._db.execute(query, (game_id,)).fetchone()
        progress = self._standings.progress_in(game_id)
        return Result(unrated, progress, codec.load(words, list[hindsight.Suggestion]))

    def _first_players(self, game_id: int | None) -> Sequence[int | None]:
        """Who began this game, and each game of the series of rematches that led to it."""
        firsts: Users = []
        while game_id and len(firsts) < MAX_SEATS:
            firsts += self._tables.users(game_id)[:1]
            query = "SELECT rematch_of FROM games WHERE id = ?"
            (game_id,) = self._db.execute(query, (game_id,)).fetchone() or (None,)
        return tuple(firsts)
