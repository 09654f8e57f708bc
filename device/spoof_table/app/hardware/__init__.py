"""The machine and what is plugged into it: finding, running and checking each part."""
