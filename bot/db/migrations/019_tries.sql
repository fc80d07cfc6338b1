-- On a day's board of the puzzle, the try that made the score. Fewer tries rank higher.
ALTER TABLE seasons ADD COLUMN tries INTEGER NOT NULL DEFAULT 1;
