"""This package checks a brain that a user has written."""
