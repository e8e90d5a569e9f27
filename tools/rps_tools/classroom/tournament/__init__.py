"""`rps tournament`: every brain and bot in a folder against every other."""
