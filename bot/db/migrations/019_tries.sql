-- On a day's board of the puzzle, the try that made the score. Fewer tries rank higher.
ALTER TABLE seasons ADD COLUMN tries INTEGER NOT NULL DEFAULT 1;

-- `words` is now the best finished try, or the first try while that is under way.
ALTER TABLE routes ADD COLUMN later_words TEXT;  -- JSON: the latest try, if it is not that one
ALTER TABLE routes ADD COLUMN tries INTEGER NOT NULL DEFAULT 1;
ALTER TABLE routes ADD COLUMN best_try INTEGER NOT NULL DEFAULT 1;
ALTER TABLE routes ADD COLUMN has_seen_par INTEGER NOT NULL DEFAULT 0;
-- The end of the next day where the try is being played, or 0 if none is under way.
ALTER TABLE routes ADD COLUMN finish_by REAL NOT NULL DEFAULT 0;
-- JSON: the score that was last shared in each channel.
ALTER TABLE routes ADD COLUMN shared_in TEXT NOT NULL DEFAULT '{}';
DROP INDEX routes_by_day;
CREATE INDEX routes_by_puzzle ON routes (day, language, finish_by);

-- Until now, finishing a route showed par.
UPDATE routes SET has_seen_par = NOT EXISTS (
    SELECT 1 FROM puzzles, json_each(stops) AS stop
    WHERE puzzles.day = routes.day AND puzzles.language = routes.language AND stop.value NOT IN (
        SELECT json_extract(word.value, '$[0]') FROM json_each(routes.words) AS word
    )
);
UPDATE routes SET finish_by = (day + 2) * 86400 WHERE NOT has_seen_par;

-- Its par route may have been posted, so it takes no more tries, whatever a time zone says.
ALTER TABLE puzzles ADD COLUMN is_over INTEGER NOT NULL DEFAULT 0;

-- A person keeps their longest streak and their last two, which a late finish could still join.
ALTER TABLE streaks ADD COLUMN zone TEXT NOT NULL DEFAULT 'UTC';  -- where its last day was played
ALTER TABLE streaks ADD COLUMN skipped TEXT NOT NULL DEFAULT '[]';  -- JSON: its latest unplayed days
DROP INDEX streaks_by_end;

-- The same for a server, in which a day is played if anyone has a score on its board.
CREATE TABLE group_streaks (
    guild_id  INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    length    INTEGER NOT NULL,
    zone      TEXT NOT NULL DEFAULT 'UTC',
    skipped   TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (guild_id, first_day)
) WITHOUT ROWID;
INSERT INTO group_streaks (guild_id, first_day, last_day, length)
SELECT guild_id, min(first_day), max(first_day), count(DISTINCT first_day) FROM seasons
WHERE period = 'day' AND board LIKE 'daily-%' GROUP BY guild_id;

-- The times in which the bot was off for long enough to lose a whole day in some time zone.
CREATE TABLE downtimes (ended_at REAL PRIMARY KEY, began_at REAL NOT NULL) WITHOUT ROWID;
-- The days that stored streaks were excused stay excused. Days in a row make one downtime.
INSERT INTO downtimes
SELECT (max(day) + 1) * 86400, min(day) * 86400 FROM days_down AS down
GROUP BY day - (SELECT count(*) FROM days_down WHERE day < down.day);
DROP TABLE days_down;

-- How many puzzles a person has finished, and how many of them at par or better.
CREATE TABLE solvers (
    person_id INTEGER PRIMARY KEY,
    finished  INTEGER NOT NULL,
    at_par    INTEGER NOT NULL
);
-- Nothing has counted them so far. These are the puzzles of which there is still a trace.
INSERT INTO solvers
SELECT person_id, max(finished), max(at_par) FROM (
    SELECT person_id, sum(length) AS finished, 0 AS at_par FROM streaks GROUP BY person_id
    UNION ALL SELECT person_id, 1, 0 FROM seasons WHERE period = 'all' AND board LIKE 'daily-%'
    UNION ALL SELECT person_id, count(*), sum(
        (SELECT sum(length(json_extract(value, '$[0]'))) FROM json_each(words))
        <= (SELECT sum(length(value)) FROM json_each(route))
    ) FROM routes JOIN puzzles USING (day, language) WHERE has_seen_par GROUP BY person_id
) GROUP BY person_id;

-- The server in which a person last used the puzzle. Its time zone is theirs outside a server.
CREATE TABLE last_servers (person_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL);
CREATE INDEX last_servers_by_guild ON last_servers (guild_id);
INSERT OR IGNORE INTO last_servers SELECT person_id, guild_id FROM visits ORDER BY day DESC;

-- The last day on which anyone used the puzzle in a server.
CREATE TABLE last_visits (guild_id INTEGER PRIMARY KEY, day INTEGER NOT NULL);
INSERT INTO last_visits SELECT guild_id, max(day) FROM visits GROUP BY guild_id;

CREATE INDEX visits_by_guild ON visits (guild_id, day);
