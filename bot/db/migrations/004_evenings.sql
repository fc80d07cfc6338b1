-- So that a game's Rematch buttons lead to one lobby, and another player goes first.
ALTER TABLE games ADD COLUMN rematch_of INTEGER;

-- Set for someone who has left the server. Their figures wait for them, off the boards.
ALTER TABLE standings ADD COLUMN is_gone INTEGER NOT NULL DEFAULT 0;
DROP INDEX standings_by_rating;
DROP INDEX standings_by_wins;
DROP INDEX standings_by_words;
CREATE INDEX standings_by_rating ON standings (guild_id, is_gone, rating DESC);
CREATE INDEX standings_by_wins ON standings (guild_id, is_gone, wins DESC);
CREATE INDEX standings_by_words ON standings (guild_id, is_gone, words DESC);
