"""Games that are filmed, and refereed to their losers through the real watcher.

What each player held is known to the film alone, and is compared with what the table announced.
"""
