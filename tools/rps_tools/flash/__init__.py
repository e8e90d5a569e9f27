"""This package installs the machine on a board, through its drive or its serial port."""
