"""This script runs on the board, starts the game as code.py does, and stops before any play."""

import builtins
import gc
import time


def free_bytes() -> int:
    """An ESP32's `gc.mem_free` counts only one of its regions of RAM, so this takes them all."""
    taken, blocks = 0, []
    try:
        while True:
            blocks.append(bytes(1000))  # With its header, this takes 1 KB.
            taken += 1024
    except MemoryError:
        return taken + gc.mem_free()  # type: ignore[attr-defined,no-any-return]


def measure() -> "tuple[int, int] | None":
    """The milliseconds until it says that it is ready, and the bytes that are then free."""
    endings = []

    def overhear(line: object = "", *more: object, **options: object) -> None:
        if str(line).startswith("ready ") or str(line).startswith("No display"):
            endings.append(str(line))

    usual_print, machine, began = print, None, time.monotonic_ns()
    builtins.print = overhear
    try:
        import rps_board

        from rps.machine import Machine

        machine = Machine(rps_board)
        for _ in range(50):  # It needs a few, unless it crashes at each.
            if endings:
                break
            machine.step()
        if not (endings and endings[0].startswith("ready ")):
            return None
        ms = (time.monotonic_ns() - began) // 1_000_000
        return ms, free_bytes()
    except Exception:  # The real start, which comes next, will show it.
        return None
    finally:
        builtins.print = usual_print
        if machine:
            machine.close()
