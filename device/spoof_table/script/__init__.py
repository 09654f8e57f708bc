"""The table-script language, which plays a game from lines of text."""
