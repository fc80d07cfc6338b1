-- The servers that have had their greeting. A row of 0 is left by an upgrade: it stands for all
-- that the bot is in, until it has connected and can list them.
CREATE TABLE greeted (guild_id INTEGER PRIMARY KEY);
INSERT INTO greeted SELECT 0 FROM pragma_user_version WHERE user_version > 0;
