-- Who wants to be notified when a lobby opens in a server.
CREATE TABLE subscribers (
    guild_id  INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    ignored   INTEGER NOT NULL DEFAULT 0,  -- how many calls in a row they have not answered
    turn_at   REAL NOT NULL DEFAULT 0,  -- when their turn last came, as a call holds only so many
    PRIMARY KEY (guild_id, person_id)
) WITHOUT ROWID;
CREATE INDEX subscribers_by_person ON subscribers (person_id);
CREATE INDEX subscribers_by_turn ON subscribers (guild_id, turn_at, ignored);

-- When a server's subscribers were last called.
CREATE TABLE calls (guild_id INTEGER PRIMARY KEY, called_at REAL NOT NULL);
