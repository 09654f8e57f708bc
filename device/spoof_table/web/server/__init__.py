"""The page's own process, and what every request must get past."""
