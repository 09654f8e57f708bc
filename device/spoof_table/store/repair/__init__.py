"""Finding damage in a journal, and saving what is left."""
