"""The table during play: the ring of seats, and what lies in the middle."""
