"""Now rps._attendant, which is given the few things that it uses."""

from rps import _attendant
from rps._attendant import DIM_MS, SLEEP_MS, VISIT_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.app import App
    from rps.panels import Panel


class Attendant(_attendant.Attendant):
    def __init__(self, app: "App", sleep_ms: int) -> None:
        super().__init__(sleep_ms, app.is_exhibit, app._tidy_up, app.notify)
        self._app = app

    def attach(self, panel: "Panel", at_the_start: bool = False) -> None:
        super().attach(panel)
        if at_the_start and self._app.is_exhibit:
            self._app._end_visit()

    def touch(self) -> bool:
        was_awake = super().touch()
        if not was_awake:
            self._app.home()
        return was_awake
