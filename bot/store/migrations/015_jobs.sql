-- Long work that is done a slice at a time, and goes on after a restart.
CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER NOT NULL,  -- 0 if the work is for no one server
    details  TEXT NOT NULL      -- JSON: what is to be done, and how far it has come
);
