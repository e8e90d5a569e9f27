"""Checking a user's brain."""
