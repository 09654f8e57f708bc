"""A championship's pages: the organiser's desk, the standings, and paper."""
