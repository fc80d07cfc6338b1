"""The SQL of every table, and of the bans and house rules that bind it."""
