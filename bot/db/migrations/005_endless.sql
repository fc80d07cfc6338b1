-- The used words of an endless channel's chain, and of the one that was last broken.
CREATE TABLE links (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    run      INTEGER NOT NULL,
    word     TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (game_id, run, word)
) WITHOUT ROWID;

-- Where an endless chain stood before one of its steps.
CREATE TABLE checkpoints (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    state   TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE karma (
    guild_id  INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    words     INTEGER NOT NULL,
    mistakes  INTEGER NOT NULL,
    karma     INTEGER NOT NULL,
    endings   TEXT NOT NULL,  -- the last letters of their latest words
    is_gone   INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX karma_by_person ON karma (person_id, guild_id);
CREATE INDEX karma_by_karma ON karma (guild_id, is_gone, karma DESC);

CREATE TABLE roles (
    guild_id    INTEGER PRIMARY KEY,
    reliable_id INTEGER,
    breaker_id  INTEGER,
    is_stuck    INTEGER NOT NULL DEFAULT 0  -- Discord refused, and the moderators were told
);

-- A role to give or take is a row whose `wanted` and `held` differ.
CREATE TABLE grants (
    guild_id  INTEGER NOT NULL,
    role_id   INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    wanted    INTEGER NOT NULL,
    held      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, role_id, person_id)
) WITHOUT ROWID;

-- A hash in place of the user's id, as a ban outlives /forgetme.
CREATE TABLE bans (
    guild_id    INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    PRIMARY KEY (guild_id, fingerprint)
) WITHOUT ROWID;

ALTER TABLE defaults ADD COLUMN is_locked INTEGER NOT NULL DEFAULT 0;
