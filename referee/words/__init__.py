"""Reading a word, and what the dictionary and the other lists say of it."""
