"""The careful player, which looks ahead in copies of the game that roll other dice.

`player` shares out the work over a game. If the story has a `prospects` formula, `comparison`
samples each option with `lookahead`, as far as its `horizon`. If not, `tree_search` looks for
winning endings.
"""
