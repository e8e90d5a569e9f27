"""This package scores brains against groups of opponents, called fields, for `rps arena`.

Unlike the game, the arena counts from the brain's side: +1 is a round that the brain won.
"""
