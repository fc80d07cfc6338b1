-- A server's own themes, and what it has added to the built-in ones.
CREATE TABLE themes (
    guild_id   INTEGER NOT NULL,
    language   TEXT NOT NULL,
    theme      TEXT NOT NULL,  -- the value of the option: `animals`, or `en/1234/Pokémon`
    deleted_at REAL,  -- a deleted theme is kept for as long as a game has it
    entries    TEXT NOT NULL,  -- JSON, from each key to its spelling and its words
    PRIMARY KEY (guild_id, language, theme)
);
-- This finds a server's names without reading its entries.
CREATE INDEX themes_by_guild ON themes (guild_id, deleted_at, language, theme);

-- An allowed word used to count under every theme. Those that were allowed then still do.
INSERT INTO themes (guild_id, language, theme, entries)
SELECT guild_id, language, value, json_group_object(word, word)
FROM house_words, json_each('["animals", "food", "places", "cities", "idioms"]')
WHERE NOT blocked AND (value != 'idioms' OR language = 'zh')
GROUP BY guild_id, language, value;
