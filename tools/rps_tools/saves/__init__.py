"""This package backs up and restores a machine's saved memory, and reports its statistics."""
