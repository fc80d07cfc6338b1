CREATE TABLE games (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    home_id    INTEGER,
    card_id    INTEGER,
    options    TEXT NOT NULL,
    seated_at  REAL NOT NULL,              -- the last change to the lobby
    is_open    INTEGER NOT NULL DEFAULT 1  -- until the ending has been posted, or cannot be
);
CREATE INDEX open_games ON games (id) WHERE is_open;

-- Events name seats, so that a person can be erased here without rewriting history.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    user_id INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- One row for each action, so that a word costs one insert.
CREATE TABLE steps (
    game_id         INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number          INTEGER NOT NULL,
    events          TEXT NOT NULL,
    cursor          INTEGER NOT NULL,
    awaiting_prompt INTEGER NOT NULL,
    active_at       REAL NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
