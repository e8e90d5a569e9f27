"""What the machine has to tell or ask before play can go on."""

from micropython import const

from rps.scenes.pages import Question, Text
from rps.scenes.scene import Stage

_GUARD_MS = const(800)


class Notice(Text):
    def __init__(self, app: Stage) -> None:
        super().__init__(app, app.sitting.notices[:1])

    def done(self) -> None:
        self.sitting.notices.pop(0)
        self.app.home()

    def tap(self, button: int) -> None:
        if self.age() >= _GUARD_MS:  # It may have come up between two quick taps.
            super().tap(button)

    def hold(self) -> None:
        self.done()

    back = hold


def newer_save(app: Stage) -> Question:
    text = "My save is from a newer version. Erase it?"
    return Question(app, "Newer save", text, app.sitting.erase, app.sitting.keep_newer_save)
