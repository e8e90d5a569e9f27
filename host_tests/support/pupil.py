"""Someone at the simulator's keys, who reads its screen."""

from rps_tools.simulator import front_end
from support.glass import Glass


class Pupil:
    def __init__(self, controls):
        self.controls = controls

    @property
    def glass(self):
        return Glass(self.controls.device.bench.screen)

    @property
    def game(self):
        return self.controls.device.machine.app.controller.game

    def keys(self, keys, pause_ms=100):
        for key in keys:
            assert self.controls.strike(key, pause_ms)

    def choose(self, item):
        self.keys("h")
        for _ in range(9):
            if self.glass.shows("> " + item):
                return self.keys("s")
            self.keys("p")
        raise AssertionError(f"the menu has no {item}")

    def finish_match(self, habit):
        while not self.game.match.over:
            self.keys(habit[self.game.match.rounds % len(habit)], 20)

    def take_turn(self, typed, habit):
        self.keys(typed)
        self.finish_match(habit)
        for _ in range(20):
            if not self.controls.card:
                self.keys("p", 1000)
        assert self.controls.card.heading == "Thank you,"
        self.keys("\n")


def seat(monkeypatch, at_the_keys):
    """That function is given a Pupil, in place of a window being opened."""
    monkeypatch.setattr(front_end, "has_desktop", lambda: False)
    monkeypatch.setattr(front_end, "run", lambda controls, *_: at_the_keys(Pupil(controls)))
