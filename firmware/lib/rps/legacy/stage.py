"""The app now holds its scene itself, and rps._loader its code. A Stage is a view of the app."""

from rps._loader import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rps.scenes.scene import Scene


def _of_the_app(name: str) -> "Any":
    return property(
        lambda self: getattr(self._app, name), lambda self, value: setattr(self._app, name, value)
    )


class Stage:
    scene = _of_the_app("scene")
    next = _of_the_app("_next")
    shows_a_page = _of_the_app("_shows_a_page")

    def __init__(self, app: "Any") -> None:
        self._app = app

    def show(self, scene: "Scene") -> None:
        self._app.show(scene)

    def change(self) -> None:
        self._app._change_scene(*self.next)

    def clear(self, short_of_memory: bool) -> None:
        self._app._was_short_of_memory |= short_of_memory
        self._app._close_scene()
        unload()
