"""This package reads and runs other people's programs, in other sites' formats or in Python 2."""
