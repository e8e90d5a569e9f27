"""Reading other people's programs: other sites' formats, and Python 2."""
