"""This package runs a bot that was written for Python 2, as all of rpscontest.com's were.

`syntax` has fissix rewrite what Python 3 cannot parse. What parses but means something else, such
as `3 / 2`, depends on values, so `semantics` turns it into calls to `runtime`. `version_detection`
finds what Python 2 could not have run at all.
"""
