"""What is shown in place of play: the first run, menus, and an idle table."""
