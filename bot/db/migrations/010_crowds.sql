-- A word can come back in a chain, so it may have several positions.
ALTER TABLE links RENAME TO old_links;
CREATE TABLE links (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    run      INTEGER NOT NULL,
    word     TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (game_id, run, word, position)
) WITHOUT ROWID;
INSERT INTO links SELECT * FROM old_links;
DROP TABLE old_links;

-- The runs of endless chains that have ended, and can be restored for some days.
CREATE TABLE runs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    links_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    state    TEXT NOT NULL,
    length   INTEGER NOT NULL,
    fate     TEXT NOT NULL,
    breaker  INTEGER NOT NULL,  -- a seat of the game, or 0
    ended_at REAL NOT NULL,
    UNIQUE (links_id, number)
);
CREATE INDEX runs_by_game ON runs (game_id, length DESC);
CREATE INDEX runs_by_age ON runs (ended_at);

-- Each channel's latest chain in each language. The store files its runs when it opens.
CREATE TABLE unfiled (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
INSERT INTO unfiled SELECT max(id) FROM games WHERE links_id IS NOT NULL GROUP BY links_id;

-- The parts of a person's karma, so that /stats can show the sum.
ALTER TABLE karma ADD COLUMN for_starts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE karma ADD COLUMN for_ends INTEGER NOT NULL DEFAULT 0;
ALTER TABLE karma ADD COLUMN halved INTEGER NOT NULL DEFAULT 0;
CREATE INDEX karma_by_words ON karma (guild_id, is_gone, words DESC);

-- What each person has earned in one run, which is taken back if a restore drops that run.
CREATE TABLE run_karma (
    links_id   INTEGER NOT NULL,
    run        INTEGER NOT NULL,
    person_id  INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    words      INTEGER NOT NULL,
    mistakes   INTEGER NOT NULL,
    karma      INTEGER NOT NULL,
    for_starts INTEGER NOT NULL,
    for_ends   INTEGER NOT NULL,
    halved     INTEGER NOT NULL,
    PRIMARY KEY (links_id, run, person_id)
) WITHOUT ROWID;
CREATE INDEX run_karma_by_person ON run_karma (person_id);
CREATE INDEX run_karma_by_guild ON run_karma (guild_id);

ALTER TABLE roles ADD COLUMN leader_id INTEGER;

-- The person is named only for /moderate bans, and /forgetme takes that away.
ALTER TABLE bans ADD COLUMN person_id INTEGER;
ALTER TABLE bans ADD COLUMN ends_at REAL;
CREATE INDEX bans_by_person ON bans (person_id);
CREATE INDEX bans_by_end ON bans (ends_at) WHERE ends_at IS NOT NULL;
-- The servers whose bans have no names yet. The store looks for them when it opens.
CREATE TABLE unnamed_bans (guild_id INTEGER PRIMARY KEY);
INSERT INTO unnamed_bans SELECT DISTINCT guild_id FROM bans;

-- How many rated games a rating rests on. That was not counted before, so all games stand in.
ALTER TABLE standings ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
UPDATE standings SET rated = games WHERE rating IS NOT NULL;
ALTER TABLE games ADD COLUMN rated_at REAL;
