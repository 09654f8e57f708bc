"""A rowdy table: players with true hands, true calls and bad habits, at the real referee.

`truth` keeps what really happened, by its own plain rules, and `audit` holds the table to it.
The players go by the screen and by what the table announces, and never look inside it.
"""
