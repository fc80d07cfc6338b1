-- Equal scores rank by fewer tries, so the index of the boards has those too.
DROP INDEX seasons_by_value;
CREATE INDEX seasons_by_value ON seasons (guild_id, board, period, first_day, is_gone, value DESC, tries);
