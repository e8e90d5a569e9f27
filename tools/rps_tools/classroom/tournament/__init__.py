"""This package plays every brain and bot in a folder against every other, for `rps tournament`."""
