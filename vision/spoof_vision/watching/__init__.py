"""Follows each pad from frame to frame, and says when it has changed or come to rest."""
