-- A player's wins in a row, and their highest rating. Both count from this upgrade.
ALTER TABLE standings ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN best_rating INTEGER;
UPDATE standings SET best_rating = max(rating, 1000), earlier = json_set(
    earlier, '$.streak', 0, '$.best_rating', max(json_extract(earlier, '$.rating'), 1000)
);

-- What a finished game did to each seat's figures, as JSON. It goes once the ending has been sent.
ALTER TABLE bookmarks ADD COLUMN progress TEXT NOT NULL DEFAULT '[]';

-- The words that an ending says could have been played, as JSON, so that they can be masked later.
ALTER TABLE games ADD COLUMN suggestions TEXT NOT NULL DEFAULT '[]';

-- The side that someone played for, or 0 if there were no teams. Teammates have not met.
ALTER TABLE meetings ADD COLUMN side INTEGER NOT NULL DEFAULT 0;

-- Each player's wins in a channel's latest evening.
CREATE TABLE evenings (
    person_id     INTEGER NOT NULL,  -- 0 for the computers
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    first_game_id INTEGER NOT NULL,
    last_game_id  INTEGER NOT NULL,
    played_at     REAL NOT NULL,
    PRIMARY KEY (person_id, guild_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX evenings_by_wins ON evenings (guild_id, channel_id, wins DESC);
CREATE INDEX evenings_by_time ON evenings (guild_id, channel_id, played_at);

-- This finds the channel in which a game's thread was opened.
CREATE INDEX games_in_threads ON games (channel_id) WHERE home_id != channel_id;
