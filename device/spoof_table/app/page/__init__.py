"""The table's side of the page: it starts the server, and answers it."""
