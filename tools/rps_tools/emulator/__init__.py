"""Real CircuitPython on an emulated Pico, Pico W or MacroPad. Start at `pico.Pico`."""
