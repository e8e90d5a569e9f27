"""The rock-paper-scissors machine. The game is in lib/rps, the wiring in lib/rps_board.py."""

import supervisor

try:
    with open("/boot_out.txt", "rb") as file:
        checked = b"No file is cut short" in file.read()  # By boot.py, at power-on.
except OSError:
    checked = False
try:
    if not checked or supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
        import rps_intact

        rps_intact.check()
    import rps_board

    from rps.machine import Machine

    Machine(rps_board).run()
except (ImportError, OSError, ValueError):
    import time

    time.sleep(2)  # Until a console can hear.
    print("If a file is missing, cut short or refused, copy them all again or run `rps flash`.")
    raise
