"""The SQL of endless chains."""
