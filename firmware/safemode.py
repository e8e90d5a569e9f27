"""The rock-paper-scissors machine restarts after a brownout, instead of waiting in safe mode."""

import time

import microcontroller
import supervisor

# Safe mode skips boot.py, which keeps anyone nearby from reaching the files over Bluetooth.
try:
    supervisor.runtime.ble_workflow = False
except NotImplementedError:  # This CircuitPython has no Bluetooth.
    pass

# Any other reason may be a fault that a restart would only repeat, so it waits for a person.
if supervisor.runtime.safe_mode_reason == supervisor.SafeModeReason.BROWNOUT:
    time.sleep(2)  # Let the supply recover.
    try:
        import alarm

        alarm.sleep_memory[:4] = b"dip!"  # So that boot.py does not make the log's file grow.
    except ImportError:
        pass
    microcontroller.reset()
