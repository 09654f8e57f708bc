"""One player who will try anything, against others who call, show, press OK and never agree.

`cheat` knows the controls and nothing of how people behave. `law` says what he may bring about,
from the rule book alone, and `search` plays twin tables to see whether he can learn a hand.
"""
