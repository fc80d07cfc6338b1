-- What each open game's channel has been told. The row goes when the game closes.
CREATE TABLE bookmarks (
    game_id       INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    told          INTEGER NOT NULL DEFAULT 0,
    sending       TEXT,
    sending_to    INTEGER NOT NULL DEFAULT 0,
    said_id       INTEGER NOT NULL DEFAULT 0,
    prompt_id     INTEGER NOT NULL DEFAULT 0,
    seen_id       INTEGER NOT NULL DEFAULT 0,
    card_is_final INTEGER NOT NULL DEFAULT 0,
    result_id     INTEGER
);

-- Format 2 kept no bookmark, so a game's last events become a send in doubt, for the channel to
-- settle. A step that waits for its prompt has an older prompt after its cursor: there the step's
-- own time, as a Discord id, is where to look from.
INSERT INTO bookmarks (game_id, told, sending, sending_to, said_id)
SELECT id, number, CASE WHEN instr(events, '["ended",') THEN 'ending' ELSE 'news' END, number + 1,
    max(id, coalesce(card_id, 0), cursor, CASE
        WHEN awaiting_prompt AND number = (SELECT max(number) FROM steps WHERE game_id = id)
            AND NOT instr(events, '["ended",')
        THEN CAST((active_at - 1420070401) * 1000 AS INTEGER) << 22 ELSE 0 END)
FROM games JOIN steps ON game_id = id
WHERE is_open AND EXISTS (SELECT * FROM steps WHERE game_id = id AND instr(events, '["started",'))
    AND number = (SELECT max(number) FROM steps WHERE game_id = id AND events != '[]');
UPDATE bookmarks SET card_is_final = told > 0;
INSERT OR IGNORE INTO bookmarks (game_id) SELECT id FROM games WHERE is_open;

-- Lets a word's own row say that its announcement is under way.
ALTER TABLE steps ADD COLUMN said_id INTEGER NOT NULL DEFAULT 0;
