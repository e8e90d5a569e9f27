"""Starting and stopping a brain's practice matches."""

from rps.brains import PRACTISING
from rps.game import events
from rps.scenes.pages import Action, Question
from rps.scenes.scene import _Host


def _start(app: _Host) -> None:
    app.pick(PRACTISING)
    app.game.new_match(events.START_PRACTICE)


def start_or_stop(app: _Host, back: Action) -> Question:
    def stop() -> None:
        app.game.new_match(events.STOP_PRACTICE)
        app.leave_menu()

    practice = app.game.wake_practice()
    app.game.keepers.put_away(unless_it_would_forget=True)  # A page needs the RAM.
    if practice.active:
        text = f"{practice.played} of {practice.length} matches played. Stop practising?"
        return Question(app, "Practice", text, back, stop)
    text = f"Play {practice.length} matches, so that the {PRACTISING} can tune itself?"
    return Question(app, "Practice", text, back, lambda: _start(app))


def request(app: _Host) -> Question:
    def refuse() -> None:
        app.game.record(events.REFUSE_PRACTICE)
        app.leave_menu()

    text = "I keep losing matches. May I practise again?"
    return Question(app, f"The {PRACTISING} asks", text, refuse, lambda: _start(app))
