"""At a start, this keeps a brain's file that has hung the board from doing so again."""

import microcontroller
import supervisor

from rps.devices import sleep_note
from rps.devices.time_limit import TOO_LONG
from rps.game.game import FILES_OFF, Game
from rps.save.store import JOURNAL_LONG


def why_files_are_off(game: Game, usual_brain: str, is_paper_held: bool) -> str:
    """The reason why no brain's file may run, or nothing if they may.

    After a watchdog reset that only one file can have caused, that file alone is blocked.
    """
    run_reason, run_reasons = supervisor.runtime.run_reason, supervisor.RunReason
    reset_reason, reset_reasons = microcontroller.cpu.reset_reason, microcontroller.ResetReason
    # A SAMD51 cannot tell why it was reset, so there a file leaves a note while it runs.
    was_file_running = sleep_note.take(sleep_note.BRAIN_RUNNING)
    if is_paper_held:
        return "Paper was held down"
    if run_reason != run_reasons.STARTUP:  # A computer often causes a reload just after power-on.
        is_reload = run_reason in (run_reasons.AUTO_RELOAD, run_reasons.REPL_RELOAD)
        return "They were switched off" if is_reload and game.settings[FILES_OFF] else ""
    is_watchdog_reset = reset_reason == reset_reasons.WATCHDOG
    if not (is_watchdog_reset or was_file_running):
        return ""
    starting_brain = game.picked_name() or usual_brain
    suspects = _suspects(game, starting_brain)
    names = " or ".join(suspects) or "a file"
    if not is_watchdog_reset:  # The reset button may have been pressed, so no file is blocked.
        return f"I restarted while {names} was thinking"
    if len(suspects) != 1:
        return f"I gave up waiting for {names}"
    game.brains.runner.time_limit(names).block(game.history)
    if names != starting_brain:  # The starting brain is named when it refuses to load.
        game.brains.warnings.append(f"{names}: {TOO_LONG}.")
    return ""


def _suspects(game: Game, starting_brain: str) -> "list[str]":
    """The files that may have been running: the one that played, and any that a compaction woke."""
    brains, history = game.brains, game.history
    names = {game.brain_name, starting_brain}
    if len(history.journal) >= min(JOURNAL_LONG, history.room // 2):  # A compaction was near.
        names.update([name for number, name in enumerate(brains.names) if brains.pending(number)])
    files = [name for name in names if name in brains.runner.files]
    return sorted([name for name in files if brains.runner.can_run(name, history)])
