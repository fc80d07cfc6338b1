-- Days are counted from 1 January 1970, in UTC.

-- What a person has earned on one board in one day, week or month. The board of a daily puzzle is
-- named with its language, and also has the period `all`.
CREATE TABLE seasons (
    guild_id  INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    board     TEXT NOT NULL,
    period    TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    value     INTEGER NOT NULL,
    is_gone   INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX seasons_by_person ON seasons (person_id, guild_id, board, period, first_day);
CREATE INDEX seasons_by_value ON seasons (guild_id, board, period, first_day, is_gone, value DESC);
CREATE INDEX seasons_by_age ON seasons (period, first_day);

-- A share of a run is now kept for each day, so that a restore can take it out of the right week.
ALTER TABLE run_karma RENAME TO old_run_karma;
CREATE TABLE run_karma (
    links_id   INTEGER NOT NULL,
    run        INTEGER NOT NULL,
    person_id  INTEGER NOT NULL,
    day        INTEGER NOT NULL,  -- 0 if it was earned before there were seasons
    guild_id   INTEGER NOT NULL,
    words      INTEGER NOT NULL,
    mistakes   INTEGER NOT NULL,
    karma      INTEGER NOT NULL,
    for_starts INTEGER NOT NULL,
    for_ends   INTEGER NOT NULL,
    halved     INTEGER NOT NULL,
    PRIMARY KEY (links_id, run, person_id, day)
) WITHOUT ROWID;
INSERT INTO run_karma
SELECT links_id, run, person_id, 0, guild_id, words, mistakes, karma, for_starts, for_ends, halved
FROM old_run_karma;
DROP TABLE old_run_karma;
CREATE INDEX run_karma_by_person ON run_karma (person_id);
CREATE INDEX run_karma_by_guild ON run_karma (guild_id);

-- A puzzle is kept once it has been served, so that an upgrade cannot change it in mid-day.
CREATE TABLE puzzles (
    day      INTEGER NOT NULL,
    language TEXT NOT NULL,
    stops    TEXT NOT NULL,  -- JSON
    route    TEXT NOT NULL,  -- JSON: one that makes par
    PRIMARY KEY (day, language)
) WITHOUT ROWID;

CREATE TABLE routes (
    person_id INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    language  TEXT NOT NULL,
    words     TEXT NOT NULL,  -- JSON: each word's key, and how it was typed
    opened_at REAL NOT NULL,  -- when its player last looked at it
    PRIMARY KEY (person_id, day, language)
) WITHOUT ROWID;
CREATE INDEX routes_by_day ON routes (day);

-- The servers in which a person has used /daily on a day. Only there does that day's score show.
CREATE TABLE visits (
    person_id INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    guild_id  INTEGER NOT NULL,
    PRIMARY KEY (person_id, day, guild_id)
) WITHOUT ROWID;
CREATE INDEX visits_by_day ON visits (day);

-- A person has a second streak only while yesterday's route could still join it to the first.
CREATE TABLE streaks (
    person_id INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    length    INTEGER NOT NULL,
    PRIMARY KEY (person_id, first_day)
) WITHOUT ROWID;
CREATE INDEX streaks_by_end ON streaks (last_day);

-- When the bot was last known to be connected, and the days on which it was down for long.
CREATE TABLE last_seen (id INTEGER PRIMARY KEY, seen_at REAL NOT NULL);
CREATE TABLE days_down (day INTEGER PRIMARY KEY);
