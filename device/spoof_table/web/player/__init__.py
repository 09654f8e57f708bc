"""The pages that players use: the keypad, the league and the night's recap."""
