"""SQLite: the connection, migrations, copies and long jobs."""
