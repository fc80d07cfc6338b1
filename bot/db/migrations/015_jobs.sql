-- Long work that is done a slice at a time, and goes on after a restart.
CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER NOT NULL,  -- 0 if the work is for no one server
    details  TEXT NOT NULL      -- JSON: what is to be done, and how far it has come
);
CREATE INDEX jobs_by_kind ON jobs (kind, guild_id);

INSERT INTO jobs (kind, guild_id, details) SELECT 'clear', guild_id, '{}' FROM clearings;
DROP TABLE clearings;

INSERT INTO jobs (kind, guild_id, details) SELECT 'rewrite-people', 0, '{}'
WHERE EXISTS (SELECT * FROM rewrites)
    OR EXISTS (SELECT * FROM sqlite_master WHERE name IN ('new_people', 'old_people'));
DROP TABLE rewrites;

-- The column `is_new` stays, unused, because SQLite can drop one only from version 3.35.
INSERT INTO jobs (kind, guild_id, details)
SELECT 'roles', guild_id, json_object('gives_reliable', is_new) FROM roles
WHERE is_new OR EXISTS (SELECT * FROM grants WHERE grants.guild_id = roles.guild_id AND wanted
    AND role_id NOT IN (ifnull(reliable_id, 0), ifnull(breaker_id, 0), ifnull(leader_id, 0)));
UPDATE roles SET is_new = 0;

-- Set while a share of a dropped run is left out of its player's figures.
ALTER TABLE run_karma ADD COLUMN is_taken_back INTEGER NOT NULL DEFAULT 0;
UPDATE run_karma SET is_taken_back = 1
WHERE (links_id, run) IN (SELECT links_id, number FROM runs WHERE fate = 'dropped');

-- These find a chain's latest runs and its longest ones without reading the others.
DROP INDEX runs_by_game;
CREATE INDEX runs_by_game ON runs (game_id);
CREATE INDEX runs_by_length ON runs (game_id, length);

ALTER TABLE chains RENAME TO longest_games;
