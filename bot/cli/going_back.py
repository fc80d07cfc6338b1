"""Makes what this release has stored fit for an earlier release to open."""

import json
import sqlite3

from bot.db import codec
from bot.errors import SetupError
from bot.store import Store

FIRST_WITH_NEW_MODES, FIRST_WITH_OWN_THEMES = 17, 22
_OLDER_MODES = {"blitz": "knockout", "teams": "knockout", "party": "points"}


def replace_new_modes(db: sqlite3.Connection, version: int) -> None:
    """An earlier release could start no game in a server whose default mode it does not know."""
    if not 2 <= version < FIRST_WITH_NEW_MODES:
        return
    for guild_id, text in db.execute("SELECT guild_id, options FROM defaults").fetchall():
        options = json.loads(text)
        if mode := _OLDER_MODES.get(options.get("mode")):
            change = "UPDATE defaults SET options = ? WHERE guild_id = ?"
            db.execute(change, (json.dumps(options | {"mode": mode}), guild_id))


def drop_own_themes(db: sqlite3.Connection, version: int) -> None:
    """An earlier release could not read a default or a chain that has a server's own theme."""
    if not 2 <= version < FIRST_WITH_OWN_THEMES:
        return
    # `strict` needs a list of words, so it stays only with the dictionary.
    changed = """json_replace(options, '$.theme', 'none', '$.strict', json(CASE
        WHEN json_extract(options, '$.strict') AND json_extract(options, '$.dictionary')
        THEN 'true' ELSE 'false' END))"""
    is_own = "instr(json_extract(options, '$.theme'), '/')"
    for table in ("defaults", "games"):
        db.execute(f"UPDATE {table} SET options = {changed} WHERE {is_own}")


def seal_chain(db: sqlite3.Connection, game_id: int, upgraded: Store) -> None:
    """Give a chain a checkpoint after its last word, as found in an upgraded copy of `db`.

    An earlier release would miscount a word that replaced another, and fail on a second pardon.
    It replays only what follows the checkpoint, which is the chain's end or else an empty step.
    """
    # Release 1.2.0 knows a chain by these options.
    options = """json_patch(options, '{"players":0,"endless":true,"spares_newcomers":true}')"""
    db.execute(f"UPDATE games SET options = {options} WHERE id = ?", (game_id,))
    try:
        record = upgraded.chains.load(game_id)
    except Exception as error:
        raise SetupError(f"Chain {game_id} cannot be read: {error!r}") from error
    steps, end = db.execute(
        """SELECT max(number) + 1, max(CASE WHEN instr(events, '["ended",') THEN number END)"""
        " FROM steps WHERE game_id = ?",
        (game_id,),
    ).fetchone()
    if not steps:  # It only holds the words of an import.
        return
    state = codec.dump(record.play.checkpoint)
    db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (game_id, end or steps, state))
    if end:
        db.execute("UPDATE bookmarks SET told = max(told, ?) WHERE game_id = ?", (end, game_id))
        return
    # The channel is read from this cursor on.
    cursor = max(record.cursor, record.bookmark.prompt_id * record.awaiting_prompt)
    step = (game_id, steps, cursor, record.active_at)
    db.execute("INSERT INTO steps VALUES (?, ?, '[]', ?, 0, ?, 0)", step)
    db.execute(
        "UPDATE bookmarks SET told = ?, sending = NULL, sending_to = 0 WHERE game_id = ?",
        (steps + 1, game_id),
    )
