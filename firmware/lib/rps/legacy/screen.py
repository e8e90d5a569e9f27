"""Now rps.drawing.screen and rps.drawing.table."""

from rps.old_members import add_to

from rps.drawing.artwork import WHITE
from rps.drawing.screen import Screen
from rps.drawing.table import CUP, FLAG, UNKNOWN, VERSUS

add_to(Screen)
