"""The SQLite journal, which is the one copy of the truth."""
