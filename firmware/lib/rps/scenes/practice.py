"""These pages start and stop practice: a series of matches in which one brain tunes itself."""

from micropython import const

from rps.brains import PRACTISING_BRAIN
from rps.game import events
from rps.game.game import Game
from rps.scenes.pages import Question, match_warning
from rps.scenes.scene import SceneHost

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.brains.actuary.practice import Practice


def start_or_stop(app: SceneHost) -> Question:
    game = app.controller.game
    practice = _look_at_practice(game)
    if practice.active:
        text = f"{practice.played} of {practice.length} matches played. Stop practising?"
        text = match_warning(app) + text
        return Question(app, "Practice", text, lambda: game.new_match(events.STOP_PRACTICE))
    text = f"Play {practice.length} matches, so that the {PRACTISING_BRAIN} can tune itself?"
    return Question(app, "Practice", match_warning(app) + text, lambda: _start(app))


def offer_or_go_home(app: SceneHost) -> None:
    """Go to the next match, unless the brain that is playing first wants to ask for practice."""
    game = app.controller.game

    def refuse() -> None:
        game.record(events.REFUSE_PRACTICE)

    practice = _look_at_practice(game) if game.brain_name == PRACTISING_BRAIN else None
    if practice and practice.wants_more and not practice.active:
        text = "I keep losing matches. May I practise again?"
        app.open(Question, f"The {PRACTISING_BRAIN} asks", text, lambda: _start(app), refuse)
    else:
        app.home()


def _look_at_practice(game: Game) -> "Practice":
    practice: Practice = game.brains.catch_up(game.brain_number(PRACTISING_BRAIN)).practice
    game.brains.unload_all()  # The page needs the brain's RAM.
    return practice


def _start(app: SceneHost) -> None:
    app.controller.pick_brain(PRACTISING_BRAIN)
    app.controller.game.new_match(events.START_PRACTICE)
