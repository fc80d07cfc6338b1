-- The messages to put right when one of their words is blocked.
ALTER TABLE games ADD COLUMN ending_id INTEGER;
ALTER TABLE games ADD COLUMN recap_id INTEGER;
CREATE INDEX games_by_guild ON games (guild_id);

-- The only table with Discord user ids, small enough to write afresh when someone is erased.
-- No foreign key may point at it: emptying it has to free its pages whole.
CREATE TABLE people (
    id      INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL UNIQUE
);
INSERT OR IGNORE INTO people (user_id) SELECT user_id FROM seats;

ALTER TABLE seats RENAME TO old_seats;
CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    person_id INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO seats SELECT game_id, seat, id FROM old_seats LEFT JOIN people USING (user_id);
DROP TABLE old_seats;
CREATE INDEX seats_by_person ON seats (person_id);

CREATE TABLE standings (
    guild_id     INTEGER NOT NULL,
    person_id    INTEGER NOT NULL,
    games        INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    words        INTEGER NOT NULL,
    longest_word TEXT NOT NULL,
    best_chain   INTEGER NOT NULL,
    mistakes     TEXT NOT NULL,  -- JSON: how often, by fault
    mu           REAL,           -- these three are NULL until a rated game
    sigma        REAL,
    rating       INTEGER
);
CREATE UNIQUE INDEX standings_by_person ON standings (person_id, guild_id);
CREATE INDEX standings_by_rating ON standings (guild_id, rating DESC);
CREATE INDEX standings_by_wins ON standings (guild_id, wins DESC);
CREATE INDEX standings_by_words ON standings (guild_id, words DESC);

CREATE TABLE chains (
    game_id  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    length   INTEGER NOT NULL
);
CREATE INDEX chains_by_length ON chains (guild_id, length DESC);

CREATE TABLE defaults (
    guild_id INTEGER PRIMARY KEY,
    options  TEXT NOT NULL
);

CREATE TABLE house_words (
    guild_id INTEGER NOT NULL,
    word     TEXT NOT NULL,
    blocked  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, word)
) WITHOUT ROWID;

-- Servers that removed the bot, whose data is erased after a time.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at  REAL NOT NULL
);

-- Games that ended before there were standings. The store counts them when it opens.
CREATE TABLE uncounted (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
INSERT INTO uncounted SELECT DISTINCT game_id FROM steps WHERE instr(events, '["ended",');
