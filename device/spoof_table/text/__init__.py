"""Text as people type it, and the files that it is kept in."""
