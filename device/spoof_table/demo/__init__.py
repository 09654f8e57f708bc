"""The desktop demo: the whole table, with house players and a drawn camera."""
