-- The Discord application that the file belongs to. It has no row until that is known.
CREATE TABLE application (id INTEGER PRIMARY KEY CHECK (id = 1), application_id INTEGER NOT NULL);

-- A file and its backups share this number, so a restore can tell whether one grew from the other.
CREATE TABLE origin (id INTEGER PRIMARY KEY);
INSERT INTO origin VALUES (random());

-- A chain now waits for a channel that it has lost. One that was ended for that reason waits too,
-- if its words are still kept and nothing has been played in its place.
CREATE TEMP TABLE cut_off AS
SELECT games.id AS game_id, steps.number AS last_step, cursor, runs.id AS run_id
FROM runs JOIN games ON games.id = runs.game_id JOIN steps ON steps.game_id = games.id
WHERE NOT is_open AND NOT is_cleared AND fate = 'stopped' AND ended_at = active_at
    AND steps.number = (SELECT max(number) FROM steps WHERE game_id = games.id)
    AND events = '[["ended",{"reason":"unreachable"}]]'
    AND games.id = (SELECT max(id) FROM games AS other
        WHERE other.guild_id = games.guild_id AND other.channel_id = games.channel_id);
DELETE FROM steps WHERE (game_id, number) IN (SELECT game_id, last_step FROM cut_off);
DELETE FROM runs WHERE id IN (SELECT run_id FROM cut_off);
UPDATE games SET is_open = 1 WHERE id IN (SELECT game_id FROM cut_off);
REPLACE INTO bookmarks (game_id, told, said_id, card_is_final)
SELECT game_id, last_step, cursor, 1 FROM cut_off;
DROP TABLE cut_off;
