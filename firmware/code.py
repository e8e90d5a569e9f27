"""The rock-paper-scissors machine. The game is in lib/rps, the wiring in lib/rps_board.py."""

try:
    try:
        import rps_board

        from rps.machine import Machine
    except ValueError:
        print("This CircuitPython refuses the compiled files in lib. Run `rps flash` again.")
        raise
    Machine(rps_board).run()
except (ImportError, OSError) as error:
    import os
    import time

    if getattr(error, "errno", 2) != 2:  # 2 is "no such file".
        raise
    advice = "Copy all the files again, or run `rps flash`."
    for name in os.listdir("/"):
        if name.lower()[:4] in ("lib ", "lib("):  # Such as "lib (1)" or "lib 2".
            advice = f'Move all that is in "{name}" into "lib".'
    time.sleep(2)  # Until a console can hear.
    raise ImportError(f"A file is missing ({error}). {advice}") from None
