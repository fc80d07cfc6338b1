"""Deletes what endless chains no longer need."""

import sqlite3

from bot.db.jobs import Slices, delete_rows
from bot.features.endless.engine.past_runs import RESTORABLE_FOR
from bot.features.endless.store.karma import MOVE_KARMA
from bot.times import DAY

DROP_OLD_RUNS = "drop-old-runs"
# A share has to stay until it has been taken back.
_NEXT = f"""SELECT id, links_id, number FROM runs WHERE ended_at <= ? AND links_id NOT IN
    (SELECT json_extract(details, '$.links_id') FROM jobs WHERE kind = '{MOVE_KARMA}') LIMIT 1"""


def drop_old_runs(db: sqlite3.Connection, now: float) -> Slices:
    """Delete the used words and the karma shares of runs that can no longer be restored.

    The saves and hints that were used over a day ago go too.
    """
    yield from delete_rows(db, {"uses": "rowid"}, "used_at <= ?", int(now - DAY))
    words = {"links": "game_id, run, word, position"}
    shares = {"run_karma": "links_id, run, person_id, day"}
    while row := db.execute(_NEXT, (now - RESTORABLE_FOR,)).fetchone():
        run_id, *run = row
        yield from delete_rows(db, words, "game_id = ? AND run = ?", *run)
        yield from delete_rows(db, shares, "links_id = ? AND run = ?", *run)
        db.execute("DELETE FROM runs WHERE id = ?", (run_id,))
        yield
