"""Starting and stopping a brain's practice matches."""

from rps.brains import PRACTISING
from rps.game import events
from rps.scenes.pages import Question
from rps.scenes.scene import Stage


def _start(app: Stage) -> None:
    app.sitting.pick(PRACTISING)
    app.sitting.game.new_match(events.START_PRACTICE)


def start_or_stop(app: Stage) -> Question:
    def stop() -> None:
        app.sitting.game.new_match(events.STOP_PRACTICE)

    practice = app.sitting.game.wake_practice()
    app.sitting.game.keeper.put_away()  # A page needs the RAM.
    if practice.active:
        text = f"{practice.played} of {practice.length} matches played. Stop practising?"
        return Question(app, "Practice", text, stop)
    text = f"Play {practice.length} matches, so that the {PRACTISING} can tune itself?"
    return Question(app, "Practice", text, lambda: _start(app))


def request(app: Stage) -> Question:
    def refuse() -> None:
        app.sitting.game.record(events.REFUSE_PRACTICE)
        app.leave_menu()

    text = "I keep losing matches. May I practise again?"
    return Question(app, f"The {PRACTISING} asks", text, lambda: _start(app), refuse)
