-- All that was stored before this is English.
ALTER TABLE house_words RENAME TO old_words;
CREATE TABLE house_words (
    guild_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    word     TEXT NOT NULL,
    blocked  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, language, word)
) WITHOUT ROWID;
INSERT INTO house_words SELECT guild_id, 'en', word, blocked FROM old_words;
DROP TABLE old_words;

ALTER TABLE chains ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
DROP INDEX chains_by_length;
CREATE INDEX chains_by_length ON chains (guild_id, language, length DESC);

-- A person's records move out of their standing, as each language has its own.
CREATE TABLE bests (
    person_id    INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    language     TEXT NOT NULL,
    longest_word TEXT NOT NULL,
    best_chain   INTEGER NOT NULL,
    PRIMARY KEY (person_id, guild_id, language)
) WITHOUT ROWID;
INSERT INTO bests SELECT person_id, guild_id, 'en', longest_word, best_chain FROM standings;

ALTER TABLE standings RENAME TO old_standings;
CREATE TABLE standings (
    guild_id  INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    games     INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    words     INTEGER NOT NULL,
    mistakes  TEXT NOT NULL,  -- JSON: how often, by fault
    mu        REAL,           -- these three are NULL until a rated game
    sigma     REAL,
    rating    INTEGER,
    is_gone   INTEGER NOT NULL DEFAULT 0
);
INSERT INTO standings
SELECT guild_id, person_id, games, wins, losses, words, mistakes, mu, sigma, rating, is_gone
FROM old_standings ORDER BY rowid;
DROP TABLE old_standings;
CREATE UNIQUE INDEX standings_by_person ON standings (person_id, guild_id);
CREATE INDEX standings_by_rating ON standings (guild_id, is_gone, rating DESC);
CREATE INDEX standings_by_wins ON standings (guild_id, is_gone, wins DESC);
CREATE INDEX standings_by_words ON standings (guild_id, is_gone, words DESC);
