-- From this format on, a day is a date in a server's own time zone.

-- A server's time zone, and where and when its morning post comes.
CREATE TABLE homes (
    guild_id      INTEGER PRIMARY KEY,
    channel_id    INTEGER NOT NULL DEFAULT 0,
    zone          TEXT NOT NULL DEFAULT 'UTC',
    hour          INTEGER NOT NULL DEFAULT 9,
    due_at        REAL,                        -- NULL while the post is switched off
    last_day      INTEGER NOT NULL DEFAULT 0,  -- the last morning that has been dealt with
    mornings_left INTEGER NOT NULL DEFAULT 0,  -- until it goes quiet, if nobody plays
    solved_day    INTEGER NOT NULL DEFAULT 0,  -- the last puzzle whose par it has shown
    post          TEXT                         -- JSON: what that morning's post was about
);
CREATE INDEX homes_by_zone ON homes (zone);
CREATE INDEX homes_by_time ON homes (due_at);
