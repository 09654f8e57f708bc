"""The Wi-Fi of a table that is the whole machine: its own hotspot, or the pub's network."""
