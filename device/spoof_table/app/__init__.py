"""The running table: its loop, its session, its hardware, and what the page asks of it."""
