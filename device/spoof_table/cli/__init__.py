"""The `spoof` command: arguments and printing, in one file for each subcommand."""
