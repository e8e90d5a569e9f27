"""This code.py runs the whole game, and reports the scene and the free heap at each picture."""

import gc

import rps_board

from rps.drawing.screen import Screen
from rps.machine import Machine


def refresh(screen: Screen) -> None:
    screen.panel.display.refresh()
    gc.collect()
    print("probe", type(machine.app.scene).__name__, gc.mem_free())  # type: ignore[attr-defined]


Screen.refresh = refresh  # type: ignore[method-assign,assignment]
machine = Machine(rps_board)
machine.run()
