-- Why a finished game changed no rating, or only some. Its ending says so.
ALTER TABLE games ADD COLUMN unrated TEXT NOT NULL DEFAULT '';

-- Who has played in the rated games of the last day. A person is the same hash as in a ban, so that
-- /forgetme does not make anyone a new opponent. This takes the place of `games.rated_at`.
CREATE TABLE meetings (
    game_id     INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    met_at      REAL NOT NULL,
    PRIMARY KEY (game_id, fingerprint)
) WITHOUT ROWID;
CREATE INDEX meetings_by_person ON meetings (fingerprint, met_at);
CREATE INDEX meetings_by_age ON meetings (met_at);

-- The servers on whose boards a route has been entered, as JSON. A reset leaves this as it is.
ALTER TABLE routes ADD COLUMN entered_in TEXT NOT NULL DEFAULT '[]';
UPDATE routes SET entered_in = (
    SELECT '[' || coalesce(group_concat(guild_id), '') || ']' FROM seasons
    WHERE seasons.person_id = routes.person_id AND board = 'daily-' || routes.language
        AND period = 'day' AND first_day = routes.day
);
