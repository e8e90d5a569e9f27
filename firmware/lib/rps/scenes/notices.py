"""These pages have what the machine must tell or ask before play can go on."""

from micropython import const

from rps.scenes.pages import Question, Text
from rps.scenes.scene import SceneHost

_GUARD_MS = const(800)


class Notice(Text):
    """This shows the first of the notices that are waiting, and removes it once it is read."""

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app, app.controller.notices[:1])

    def done(self) -> None:
        self.controller.notices.pop(0)
        self.app.home()

    def tap(self, button: int) -> None:
        if self.age() >= _GUARD_MS:  # A notice may come up between two quick taps.
            super().tap(button)

    def hold(self) -> None:
        self.done()

    back = hold


def newer_save(app: SceneHost) -> Question:
    text = "My save is from a newer version. Erase it?"
    return Question(app, "Newer save", text, app.controller.erase, app.controller.keep_newer_save)
