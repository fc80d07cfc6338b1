-- The saves and hints that people have used in endless chains in the last day. A person is a short
-- hash, so that neither /forgetme nor a new chain in the channel gives them a fresh allowance.
CREATE TABLE uses (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    channel_id  INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    allowance   TEXT NOT NULL,
    used_at     INTEGER NOT NULL
);
CREATE INDEX uses_by_person ON uses (channel_id, fingerprint);
CREATE INDEX uses_by_game ON uses (game_id);
CREATE INDEX uses_by_age ON uses (used_at);
-- The chains whose uses are only in their events. The store reads those when it opens.
CREATE TABLE unlisted_uses (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
INSERT INTO unlisted_uses SELECT id FROM games WHERE links_id IS NOT NULL;

-- The last letters of a person's latest words in one share of a run, and when they last added one.
-- After a restore, their five latest are found again from the runs that still stand.
ALTER TABLE run_karma ADD COLUMN endings TEXT NOT NULL DEFAULT '';
ALTER TABLE run_karma ADD COLUMN played_at REAL NOT NULL DEFAULT 0;

-- When a person last broke a chain, so that the role for that can be given as soon as it is chosen.
ALTER TABLE karma ADD COLUMN broke_at REAL;
CREATE TEMP TABLE breaks AS
SELECT guild_id, person_id, ended_at FROM runs
JOIN games ON games.id = runs.game_id
JOIN seats ON seats.game_id = runs.game_id AND seat = breaker
UNION ALL
SELECT guild_id, person_id, 0 FROM grants JOIN roles USING (guild_id)
WHERE role_id = breaker_id AND wanted;
CREATE INDEX temp.breaks_by_person ON breaks (person_id);
UPDATE karma SET broke_at = (
    SELECT max(ended_at) FROM breaks
    WHERE breaks.person_id = karma.person_id AND breaks.guild_id = karma.guild_id
) WHERE mistakes AND person_id IN (SELECT person_id FROM breaks);
DROP TABLE breaks;
CREATE INDEX karma_by_break ON karma (guild_id, broke_at) WHERE broke_at IS NOT NULL;

-- Set until the role for reliable players has been given to those who had earned it already.
ALTER TABLE roles ADD COLUMN is_new INTEGER NOT NULL DEFAULT 0;

-- For imported words that are all stored and have yet to begin, the options that were typed with
-- them, as JSON, and what the moderator is told once they do begin.
ALTER TABLE runs ADD COLUMN typed TEXT;
ALTER TABLE runs ADD COLUMN answer TEXT;
