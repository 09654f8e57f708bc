"""The printed pads, and finding them in a picture."""
