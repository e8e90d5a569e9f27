"""Measurements for people who change the code: `python -m benchmarks`. Not in the wheel."""
