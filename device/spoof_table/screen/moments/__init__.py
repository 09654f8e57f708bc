"""The moments that take the whole screen."""
