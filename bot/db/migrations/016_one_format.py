"""Converts all that earlier releases stored, so that the running code knows only one format.

A restore can carry converted chains back into an earlier format, where that release adds rows of
its own. So each row may be old or converted already, and converting it twice changes nothing.
"""

import hashlib
import json
import logging
import re
import sqlite3
import time
import unicodedata
from collections.abc import Iterator
from copy import copy
from typing import Any

log = logging.getLogger(__name__)

Fields = dict[str, Any]
Events = list[tuple[str, Fields]]

DAY = 86400
ROWS_AT_ONCE = 500

# Every stored field, with the default for which it was left out. `...` marks one that never was.
# fmt: off
OPTIONS = {
    "players": ..., "mode": "classic", "lives": 1, "timer": 0, "dictionary": False, "computers": 0,
    "difficulty": "medium", "twist": "none", "thread": False, "rounds": 5, "theme": "none",
    "strict": False, "pace": "live", "language": "en", "chat": True, "before_preset": {},
    "implied": [], "topic": "",
}
CHAIN_OPTIONS = {
    "dictionary": False, "twist": "none", "theme": "none", "language": "en", "chat": True,
    "saves": 0, "mistakes": "break", "repeats": 0,
}
DEMAND = {
    "overlap": 1, "min_letters": 3, "banned": "", "required": "", "seconds": 0, "relaxed": False,
    "or_overlap": 0, "link": "", "or_link": "",
}
RUN: Fields = {
    "number": 0, "length": 0, "last": "", "seat": 0, "demand": DEMAND, "to_beat": 0, "saves": 0,
    "saves_spent": 0, "imported": 0, "seed": 0,
}
CHECKPOINT = {"seed": 0, "best": 0, "run": RUN, "highest_run": 0}
EVENTS: dict[str, Fields] = {
    "started": {"people": ..., "seed": ...},
    "turn": {
        "sides": ..., "demand": DEMAND, "withdrawn": "", "after_pardon": False, "replaced": "",
        "after_block": False,
    },
    "word": {
        "seat": ..., "position": ..., "word": ..., "points": 0, "by_vote": False, "typed": "",
        "by_command": False, "replaces": "",
    },
    "slip": {
        "seat": ..., "position": ..., "fault": ..., "word": "", "first_said": 0, "link": "",
        "demand": DEMAND, "typed": "", "cost": "full", "saves_left": 0, "at": 0,
    },
    "query": {"seat": ..., "word": ..., "typed": ""},
    "vote": {"seat": ..., "word": ..., "allows": True},
    "reminder": {},
    "returned": {"seat": ...},
    "left": {"seat": ..., "absent": False, "removed": False, "removed_by": 0},
    "ended": {"reason": ..., "winners": [], "stopped_by": 0},
    "called": {"seats": [], "is_new": False},
    "joined": {"seat": ..., "lives": ..., "points": 0},
    "withdrawn": {"seat": ..., "word": ...},
    "hint": {"seat": ..., "at": 0},
    "offer": {"seat": ..., "is_first": False},
    "milestone": {"length": ..., "is_record": False},
    "restored": {"run": RUN, "is_import": False},
    "saves": {"saves": ...},
    "options": {},
    "pardoned": {"seat": ..., "by_self": False},
    "cleared": {},
}
# fmt: on

_dump = json.JSONEncoder(separators=(",", ":")).encode


def upgrade(db: sqlite3.Connection) -> None:
    db.create_function("vietnamese_key", 1, _vietnamese_key)
    db.create_function("filled_options", 1, lambda text: _dump(_filled(json.loads(text), OPTIONS)))
    db.create_function("hash", 2, _hash)
    _end_displaced_games(db)
    for game_id, is_open in _in_order(db, "SELECT id, is_open FROM games WHERE id > ?"):
        try:
            _convert_game(db, game_id)
        except (ValueError, LookupError, TypeError) as error:
            if is_open:
                raise sqlite3.DatabaseError(f"game {game_id} cannot be read: {error!r}") from error
            # Nothing may ever read it again, so it must not keep the bot from starting.
            log.warning("The finished game %d is damaged: %r", game_id, error)
    db.execute("UPDATE defaults SET options = filled_options(options)")
    _convert_figures(db)
    _convert_vietnamese_lists(db)
    _convert_greetings(db)
    _empty_job_tables(db)


def _convert_game(db: sqlite3.Connection, game_id: int) -> None:
    query = "SELECT options, links_id FROM games WHERE id = ?"
    text, links_id = db.execute(query, (game_id,)).fetchone()
    options = _filled(json.loads(text), OPTIONS if links_id is None else CHAIN_OPTIONS)
    db.execute("UPDATE games SET options = ? WHERE id = ?", (_dump(options), game_id))
    language, chain = options["language"], Chain(db, game_id, links_id)
    change = "UPDATE steps SET events = ? WHERE game_id = ? AND number = ?"
    for number, events in _events(db, game_id, language, chain):
        db.execute(change, (_dump(events), game_id, number))
    if links_id is not None:
        chain.finish(language)


def _events(
    db: sqlite3.Connection, game_id: int, language: str, chain: "Chain"
) -> Iterator[tuple[int, Events]]:
    """Convert one game's events in their order, and give them with the number of their step."""
    query = (
        "SELECT number, events, state FROM steps LEFT JOIN checkpoints USING (game_id, number)"
        f" WHERE game_id = {game_id} AND number > ?"
    )
    on_turn = 0
    for number, text, checkpoint in _in_order(db, query):
        if checkpoint:
            chain.resume(json.loads(checkpoint))
        events = []
        for tag, stored in json.loads(text):
            if tag == "corrected":  # A respelling changed nothing.
                continue
            if tag == "restored" and not stored.get("run"):
                stored["run"] = chain.restore_broken(number)
            if tag == "turn" and "seat" in stored:  # Seat 0 stood for anyone, in a chain.
                on_turn = stored["seat"]
                stored["sides"] = [on_turn] if on_turn else []
            # Some events left it unsaid that the seat on turn had done them.
            event = _filled({"seat": on_turn} | stored, EVENTS[tag], language)
            chain.apply(tag, event)
            events.append((tag, event))
        yield number, events


def _filled(stored: Fields, defaults: Fields, language: str = "") -> Fields:
    """Fill in the fields that were left out, drop those that are gone, and renew the keys."""
    fields: Fields = {
        name: stored[name] if default is ... else stored.get(name, default)
        for name, default in defaults.items()
    }
    for name, inner in (("demand", DEMAND), ("run", RUN)):
        if name in fields:
            fields[name] = _filled(fields[name], inner, language)
    if language != "vi":
        return fields
    if fields.get("typed") == "" and _vietnamese_key(fields["word"]) != fields["word"]:
        fields["typed"] = fields["word"]
    keys = fields.keys() & {"word", "last", "link", "withdrawn"}
    return fields | {name: _vietnamese_key(fields[name]) for name in keys}


def _vietnamese_key(key: str) -> str:
    """After any consonant, y is the same as i: `hùng vỹ` has the key `hùng vĩ`."""
    pattern = r"(?<![^ ])([b-df-hj-np-tv-xzđ]+)y(?=[\u0300\u0301\u0303\u0309\u0323]?( |$))"
    return unicodedata.normalize("NFC", re.sub(pattern, r"\1i", unicodedata.normalize("NFD", key)))


class Chain:
    """Follows an endless chain through its events, to find what was not stored about its runs."""

    def __init__(self, db: sqlite3.Connection, game_id: int, links_id: int | None) -> None:
        self.db, self.id, self.links_id = db, game_id, links_id
        self.before_slip: Chain | None = None
        self.has_ended = False
        query = "SELECT state FROM checkpoints WHERE game_id = ? AND number = 0"
        self.resume(json.loads((db.execute(query, (game_id,)).fetchone() or ["{}"])[0]))

    @property
    def next_run(self) -> int:
        return int(max(self.run["number"], self.highest_run) + 1)

    def resume(self, stored: Fields) -> None:
        state = _filled(stored, CHECKPOINT)
        self.seed, self.best, self.highest_run = state["seed"], state["best"], state["highest_run"]
        self.run: Fields = state["run"]
        self.broken = _filled(stored["broken"], RUN) if "broken" in stored else None

    def apply(self, tag: str, event: Fields) -> None:
        match tag:
            case "started":
                self.seed = event["seed"]
            case "turn":
                self.run = self.run | {"demand": event["demand"]}
            case "word":
                said = {"length": event["position"], "last": event["word"], "seat": event["seat"]}
                self.run = self.run | said
                self.best = max(self.best, event["position"] - self.run["imported"])
            case "slip":
                self.before_slip = None  # Or each copy would keep all the earlier ones.
                self.before_slip = copy(self)
                if event["cost"] == "full":
                    self.broken = self.run | {"seat": event["seat"]}
                    self.run = RUN | {"number": self.next_run, "to_beat": self.best}
                elif event["cost"] == "save":
                    spent = self.run["saves_spent"] + 1
                    self.run = self.run | {"saves": event["saves_left"], "saves_spent": spent}
            case "saves":
                self.run = self.run | {"saves": event["saves"]}
            case "pardoned" if self.before_slip:
                vars(self).update(vars(self.before_slip))
            case "restored":
                self.highest_run, self.run, self.broken = self.next_run - 1, event["run"], None
                self.seed = self.run["seed"] or self.seed
                self.best = max(self.run["to_beat"], self.run["length"] - self.run["imported"])
            case "cleared":
                self.best, self.run = 0, self.run | {"to_beat": 0}
            case "ended":
                self.has_ended = True

    def restore_broken(self, step: int) -> Fields:
        """Give the run that a restore brought back without naming it: the last broken one.

        Such a restore freed the number of the run that it dropped, and the next run is stored under
        that. So the chain gets a checkpoint there, and is never again replayed from before it.
        """
        if not self.broken:
            raise LookupError("no run is broken")
        to_beat = self.best if self.best > self.broken["length"] else 0
        self.run = self.broken | {"seat": 0, "to_beat": to_beat}
        state = {"seed": self.seed, "best": self.best, "run": self.run}
        self.db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (self.id, step, _dump(state)))
        self.db.execute(
            "UPDATE bookmarks SET told = ?1, sending = NULL, sending_to = 0"
            " WHERE game_id = ?2 AND told < ?1",
            (step, self.id),
        )
        return self.run

    def finish(self, language: str) -> None:
        """Convert all else that the chain has, once its last event has been applied."""
        is_unfiled = self._is_listed_in("unfiled")
        if is_unfiled and self.broken:
            self._file_broken(self.broken)
        if self.has_ended and (is_unfiled or self._is_listed_in("displaced")):
            self._file(self.run | {"seed": self.seed}, "stopped", 0)
        if self._is_listed_in("unlisted_uses"):
            _list_uses(self.db, self.id)
        self._delete_dropped_words()
        if language == "vi":
            self.db.execute(
                "UPDATE links SET word = vietnamese_key(word)"
                " WHERE game_id = ? AND word != vietnamese_key(word)",
                (self.id,),
            )
        self._convert_states(language)

    def _is_listed_in(self, table: str) -> bool:
        query = f"SELECT 1 FROM {table} WHERE game_id = ?"
        return bool(self.db.execute(query, (self.id,)).fetchone())

    def _file_broken(self, run: Fields) -> None:
        """Its seat is that of its breaker, whom a restore refunds from the run's own shares."""
        if self._file(run | {"seat": 0}, "broken", run["seat"]):
            self.db.execute(
                "INSERT OR IGNORE INTO run_karma (links_id, run, person_id, day, guild_id, words,"
                " mistakes, karma, for_starts, for_ends, halved)"
                " SELECT links_id, ?, person_id, 0, guild_id, 0, 1, -10, 0, 0, 0"
                " FROM games JOIN seats ON game_id = id JOIN karma USING (guild_id, person_id)"
                " WHERE id = ? AND seat = ? AND mistakes",
                (run["number"], self.id, run["seat"]),
            )

    def _file(self, run: Fields, fate: str, breaker: int) -> bool:
        """File a run if its words are still there. It was kept for good, so its days start now."""
        which = (self.id, self.links_id, run["number"])
        return bool(
            self.db.execute(
                "INSERT OR IGNORE INTO runs (game_id, links_id, number, state, length, fate,"
                " breaker, ended_at) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8"
                " WHERE EXISTS (SELECT * FROM links WHERE game_id = ?2 AND run = ?3)",
                (*which, _dump(run), run["length"], fate, breaker, time.time()),
            ).rowcount
        )

    def _delete_dropped_words(self) -> None:
        """A restore left the words that it dropped under the number of the channel's next run."""
        self.db.execute(
            "DELETE FROM links WHERE game_id = ?1 AND run = ?2"
            " AND NOT EXISTS (SELECT * FROM runs WHERE links_id = ?1 AND number = ?2)"
            " AND NOT EXISTS (SELECT * FROM games AS own JOIN games AS later"
            " USING (guild_id, channel_id, links_id)"
            " WHERE own.id = ?3 AND later.id > own.id AND later.links_id IS NOT NULL)",
            (self.links_id, self.next_run, self.id),
        )

    def _convert_states(self, language: str) -> None:
        query = f"SELECT number, state FROM checkpoints WHERE game_id = {self.id} AND number > ?"
        for number, text in _in_order(self.db, query):
            self.db.execute(
                "UPDATE checkpoints SET state = ? WHERE game_id = ? AND number = ?",
                (_dump(_filled(json.loads(text), CHECKPOINT, language)), self.id, number),
            )
        query = "SELECT id, state, length FROM runs WHERE game_id = ?"
        for run_id, text, length in self.db.execute(query, (self.id,)).fetchall():
            run = _filled(json.loads(text), RUN, language)
            if length:  # An import that has yet to begin has neither a length nor a seed.
                run["seed"] = run["seed"] or self.id
            self.db.execute("UPDATE runs SET state = ? WHERE id = ?", (_dump(run), run_id))


def _list_uses(db: sqlite3.Connection, game_id: int) -> None:
    """List the saves and hints of a chain's last day, which were kept only in its events."""
    steps = db.execute(
        "SELECT json_extract(events, '$[0]') FROM steps WHERE game_id = ?1 AND events != '[]'"
        " AND active_at > (SELECT max(active_at) - ?2 FROM steps WHERE game_id = ?1)"
        " ORDER BY number DESC",
        (game_id, DAY),
    )
    is_pardoned = False
    for tag, event in (json.loads(text) for (text,) in steps):
        if tag == "hint" or (tag == "slip" and event["cost"] == "save" and not is_pardoned):
            db.execute(
                "INSERT INTO uses SELECT game_id, channel_id,"
                " substr(hash(channel_id, user_id), 1, 4), ?, ? FROM seats"
                " JOIN games ON games.id = game_id JOIN people ON people.id = person_id"
                " WHERE game_id = ? AND seat = ?",
                ("hint" if tag == "hint" else "save", event["at"], game_id, event["seat"]),
            )
        if tag in ("pardoned", "slip"):
            is_pardoned = tag == "pardoned"


def _end_displaced_games(db: sqlite3.Connection) -> None:
    """Of two games that are open in one channel, the older one was cut off. It ends in silence."""
    start = """SELECT * FROM steps WHERE game_id = id AND instr(events, '["started",')"""
    last = "SELECT events FROM steps WHERE game_id = id ORDER BY number DESC LIMIT 1"
    latest: dict[int, int] = {}
    db.execute("CREATE TEMP TABLE displaced (game_id INTEGER PRIMARY KEY)")
    for game_id, channel_id, links_id, has_started in db.execute(
        f"SELECT id, channel_id, links_id, EXISTS ({start}) FROM games WHERE is_open"
        f""" AND NOT instr(coalesce(({last}), ''), '["ended",') ORDER BY id DESC"""
    ).fetchall():
        if latest.setdefault(channel_id, game_id) == game_id:
            continue
        if not has_started:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            continue
        db.execute(
            "INSERT INTO steps SELECT game_id, max(number) + 1, ?, cursor, 0, ?, 0"
            " FROM steps WHERE game_id = ?",
            ('[["ended",{"reason":"unreachable"}]]', time.time(), game_id),
        )
        db.execute("UPDATE games SET is_open = 0 WHERE id = ?", (game_id,))
        db.execute("DELETE FROM bookmarks WHERE game_id = ?", (game_id,))
        table = "uncounted" if links_id is None else "displaced"
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES (?)", (game_id,))


def _convert_figures(db: sqlite3.Connection) -> None:
    """Karma from before its parts were kept counts as easy endings, or as halved if it is less."""
    rest = "karma - (2 * words + for_starts + for_ends - halved - 10 * mistakes)"
    db.execute(
        f"UPDATE karma SET for_ends = for_ends + max({rest}, 0), halved = halved - min({rest}, 0)"
        f" WHERE {rest}"
    )
    db.execute("UPDATE standings SET earlier = json_insert(earlier, '$.rated', 0)")


def _convert_vietnamese_lists(db: sqlite3.Connection) -> None:
    """If a word was listed in both spellings, and one of them was blocked, it stays blocked."""
    db.execute(
        "REPLACE INTO house_words SELECT guild_id, language, vietnamese_key(word), max(blocked)"
        " FROM house_words WHERE language = 'vi' GROUP BY 1, 2, 3"
    )
    db.execute("DELETE FROM house_words WHERE language = 'vi' AND word != vietnamese_key(word)")
    db.execute("UPDATE bests SET longest_word = vietnamese_key(longest_word) WHERE language = 'vi'")
    db.execute(
        "UPDATE standings SET earlier = json_set(earlier, '$.longest_word',"
        " vietnamese_key(json_extract(earlier, '$.longest_word')))"
        " WHERE instr(json_extract(earlier, '$.longest_word'), ' ')"  # No other key has a space.
    )


def _convert_greetings(db: sqlite3.Connection) -> None:
    """Server 0 stood for every server that had the bot before there were greetings."""
    # A server that the bot joined before this time is not greeted. A new file has no row.
    db.execute("CREATE TABLE greetings_began (began_at REAL NOT NULL)")
    if db.execute("DELETE FROM greeted WHERE guild_id = 0").rowcount:
        db.execute("INSERT INTO greetings_began VALUES (?)", (time.time(),))
        for table in ("games", "defaults", "house_words"):
            db.execute(f"INSERT OR IGNORE INTO greeted SELECT guild_id FROM {table}")


def _empty_job_tables(db: sqlite3.Connection) -> None:
    # Only the running code can rate a game.
    db.execute(
        """INSERT INTO jobs (kind, guild_id, details)"""
        """ SELECT 'count', guild_id, '{"game_id": ' || id || '}'"""
        " FROM uncounted JOIN games ON id = game_id ORDER BY id"
    )
    # A ban was kept only as a hash, which is matched against the server's players.
    for table in ("karma", "standings"):
        named = db.execute(
            f"SELECT person_id, guild_id, hash(guild_id, user_id) FROM {table}"
            " JOIN unnamed_bans USING (guild_id) JOIN people ON id = person_id"
        )
        change = "UPDATE bans SET person_id = ? WHERE guild_id = ? AND fingerprint = ?"
        db.executemany(change, named)
    for table in ("uncounted", "unfiled", "unlisted_uses", "unnamed_bans", "displaced"):
        db.execute(f"DROP TABLE {table}")


def _hash(place_id: int, user_id: int) -> bytes:
    return hashlib.sha256(f"{place_id}:{user_id}".encode()).digest()


def _in_order(db: sqlite3.Connection, query: str) -> Iterator[Any]:
    """Give the rows of a query a few at a time. Its one parameter is the last row's first value."""
    after = -(2**63)
    while rows := db.execute(f"{query} ORDER BY 1 LIMIT {ROWS_AT_ONCE}", (after,)).fetchall():
        yield from rows
        after = rows[-1][0]
