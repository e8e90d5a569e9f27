"""This package finds out why a board does not work, for `rps doctor`.

The scripts in on_board/ only gather facts, and the modules here judge them.
"""
