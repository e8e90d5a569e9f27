try:
    import rps_intact

    try:
        rps_intact.check()
    except ImportError as error:
        print(f"{error}. Copy all the files again, or run `rps flash`.")
        raise
    # This line goes to boot_out.txt, where it tells code.py that the check has been made.
    print("No file is cut short.")
    from rps.start.power_on import look_after_memory

    look_after_memory()
except Exception:  # The game says what is wrong, and the lines below must still run.
    pass
