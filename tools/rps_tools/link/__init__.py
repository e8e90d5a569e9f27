"""This package talks to CircuitPython over a serial port."""
