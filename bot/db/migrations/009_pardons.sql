-- A pardon can reopen a game for a minute after it ended. These columns let it undo the ending.

-- The last game that was added to a standing, and the standing as JSON from before that.
ALTER TABLE standings ADD COLUMN game_id INTEGER;
ALTER TABLE standings ADD COLUMN earlier TEXT;

-- The message that tells a thread's result in the lobby's channel. A bookmark holds it until the
-- game is closed.
ALTER TABLE games ADD COLUMN result_id INTEGER NOT NULL DEFAULT 0;

-- The ids of the bot's messages that a pardon has made untrue, and that are yet to be deleted.
ALTER TABLE bookmarks ADD COLUMN stale TEXT NOT NULL DEFAULT '[]';
