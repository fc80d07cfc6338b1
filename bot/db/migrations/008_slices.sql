-- The game under whose id an endless chain's words are kept. The chains of one channel share it, so
-- that starting a new one moves no rows. It is NULL for any other game.
ALTER TABLE games ADD COLUMN links_id INTEGER;
UPDATE games SET links_id = id WHERE id IN (SELECT game_id FROM checkpoints);
CREATE INDEX endless_games ON games (guild_id, channel_id) WHERE links_id IS NOT NULL;

-- Set for a finished chain whose record was cleared, so that the next one does not inherit it.
ALTER TABLE games ADD COLUMN is_cleared INTEGER NOT NULL DEFAULT 0;

-- Work that is done a slice at a time, and goes on after a restart: the servers whose standings are
-- being cleared, and a row for as long as the table of people has yet to be written afresh.
CREATE TABLE clearings (guild_id INTEGER PRIMARY KEY);
CREATE TABLE rewrites (is_due INTEGER PRIMARY KEY);

CREATE INDEX bests_by_guild ON bests (guild_id);
CREATE INDEX grants_by_person ON grants (person_id);
CREATE INDEX grants_wanted ON grants (guild_id, role_id) WHERE wanted;
CREATE INDEX grants_due ON grants (guild_id) WHERE wanted != held;
