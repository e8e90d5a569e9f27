"""What the machine has to tell or ask before play can go on."""

from micropython import const

from rps.scenes.pages import Question, Text
from rps.scenes.scene import _Host

_GUARD_MS = const(800)


class _Notice(Text):
    def tap(self, button: int) -> None:
        if self.age() >= _GUARD_MS:  # It may have come up between two quick taps.
            super().tap(button)

    def hold(self) -> None:
        self.done()


def notice(app: _Host) -> Text:
    return _Notice(app, app.notices[:1], app.dismiss_notice)


def newer_save(app: _Host) -> Question:
    text = "My save is from a newer version. Erase it?"
    return Question(app, "Newer save", text, app.keep_newer_save, app.erase)
