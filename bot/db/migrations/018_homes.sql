-- From this format on, a day is a date in a server's own time zone.

-- A server's time zone, and where and when its morning post comes.
CREATE TABLE homes (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL DEFAULT 0,  -- 0 if there is no morning post
    zone       TEXT NOT NULL DEFAULT 'UTC',
    hour       INTEGER NOT NULL DEFAULT 9
);
CREATE INDEX homes_by_zone ON homes (zone);
