"""This package measures the machine, for people who change its code.

Run it with `python -m benchmarks`. It is not in the wheel.
"""
