"""The judging of buttons, display, lights and buzzer, from facts that a board might give."""

import pytest

from rps_tools.doctor import buttons, display, extras
from rps_tools.doctor.buttons import Trace
from rps_tools.doctor.prompter import Prompter
from support.doctor import pico_wiring, read_wiring


class Facts:
    """Stands in for BoardScripts. An answer is a value, or a function of the arguments."""

    def __init__(self, **answers):
        self.answers, self.calls = answers, []

    def call(self, name, *arguments):
        self.calls.append((name, *arguments))
        answer = self.answers.get(name.split(".")[1])
        return answer(*arguments) if callable(answer) else answer


def trace(*spans, at_first=False, start=1000):
    """A switch that changes at `start`, and again after each span."""
    times = [(start + sum(spans[:count])) % (1 << 29) for count in range(len(spans) + 1)]
    return Trace(at_first, [(time, at_first == bool(at % 2)) for at, time in enumerate(times)])


def judged(own, paper=None, high=False, **wiring):
    traces = [own, paper or Trace(False), Trace(False)]
    finding = buttons.judge(0, traces, high, pico_wiring(**wiring))
    return f"{finding.fact} {finding.advice}"


CLOSED = {"closed": [True, False, False]}


@pytest.mark.parametrize(
    ("own", "others", "expected"),
    [
        (trace(80, 200, 80), {}, "It works, on GP13."),
        (trace(30, 30, 30), {}, "It works"),
        (trace(5, 5, 80), {}, "It works"),
        (trace(6, 1, 80), {}, "RPS_DEBOUNCE_MS = 11"),
        (trace(80, 12, 3), {"debounce_ms": 15}, "It works"),
        (trace(80, start=(1 << 29) - 10), {}, "It works"),
        (trace(80), {"paper": trace(2)}, "It works"),
        (trace(80), {"paper": trace(80)}, "Joined"),
        (Trace(False), {"paper": trace(80)}, 'RPS_ROCK_PIN = "GP14"'),
        (trace(3), {}, "Dead"),
        (Trace(True), {}, "Stuck: GP13 never changes. GP13 is joined to ground"),
        (trace(), {}, "does not always come back up"),
        (trace(80, at_first=True), {}, 'RPS_ROCK_CONTACT = "closed"'),
        (trace(80, at_first=True), CLOSED, "It works"),
        (trace(80), CLOSED, 'RPS_ROCK_CONTACT = "open"'),
        (trace(80, at_first=True), {"high": True}, '"high"\nRPS_ROCK_CONTACT = "closed"'),
    ],
)
def test_a_button(own, others, expected):
    assert expected in judged(own, **others)


def test_a_pin_that_never_rests_is_not_watched_for_ever():
    clock = iter(range(0, 10**9, 125))
    facts = Facts(
        listen=[False] * 3, edges=lambda ms: [[(next(clock), True), (next(clock), False)], [], []]
    )
    assert len(list(buttons.check(facts, pico_wiring(), Prompter(True)))) == 3
    assert len(facts.calls) < 300


def test_pins_with_no_pull_of_their_own_are_asked_only_once():
    facts = Facts(listen=[False] * 3, edges=[[], [], []])
    found = list(buttons.check(facts, pico_wiring(pull=False), Prompter(True)))
    assert [finding.fact[:4] for finding in found] == ["Dead"] * 3
    assert [call[2:] for call in facts.calls if "listen" in call[0]] == [([False] * 3, False)] * 3


def test_a_pico_2_is_not_listened_to_against_its_pull_downs():
    facts = Facts(listen=[False] * 3, edges=[[], [], []])
    found = list(buttons.check(facts, pico_wiring(board_id="raspberry_pi_pico2"), Prompter(True)))
    assert all(finding.fact[:4] == "Dead" and "E9" in finding.advice for finding in found)
    assert [call[2] for call in facts.calls if "listen" in call[0]] == [[False] * 3] * 3


@pytest.mark.parametrize(("board", "verdict"), [("pico", "ok"), ("pico2", "FAULT")])
def test_a_button_that_is_set_to_lead_to_3v3_is_not_good_on_a_pico_2(board, verdict):
    plan = pico_wiring(board_id=f"raspberry_pi_{board}", high=[True, False, False])
    found = buttons.check(Facts(listen=[False] * 3), plan, Prompter(False))
    assert [finding.verdict for finding in found] == [verdict, "ok", "ok"]


def test_unattended_a_normally_closed_button_rests_while_it_conducts():
    facts = Facts(listen=[True, True, False])
    found = buttons.check(facts, pico_wiring(**CLOSED), Prompter(False))
    assert [finding.verdict for finding in found] == ["ok", "FAULT", "ok"]


@pytest.mark.parametrize(
    ("typed", "verdict"), [(["Y"], "ok"), (["", "what?", " no "], "FAULT"), ([], "note")]
)
def test_a_built_in_display_is_judged_by_the_person(typed, verdict, monkeypatch):
    def keyboard(prompt):
        if not typed:
            raise EOFError
        return typed.pop(0)

    monkeypatch.setattr("builtins.input", keyboard)
    (finding,) = display.check(Facts(draw_card=31), pico_wiring(pins={}), Prompter(True))
    assert finding.verdict == verdict
    assert "31 ms" in finding.fact


def test_no_pin_is_touched_but_those_of_the_build_and_its_settings():
    wiring = read_wiring(b'RPS_BUZZER_PIN = "gp16"\nRPS_PIXELS_PIN = "GP13"\nRPS_SDA_PIN = "GP99"')
    facts = Facts(pulled_up=[True, True], scan=[], listen=[False] * 3, beep=True)
    for part in (display, buttons, extras):
        assert list(part.check(facts, wiring, Prompter(False)))
    touched = {
        (name.split(".")[0], pin)
        for name, *arguments in facts.calls
        for argument in arguments
        for pin in (argument if isinstance(argument, list) else [argument])
        if isinstance(pin, str)
    }
    assert touched == {
        *[("display", pin) for pin in ("GP4", "GP5")],
        *[("buttons", pin) for pin in ("GP13", "GP14", "GP15")],
        *[("extras", pin) for pin in ("LED", "GP16")],
    }


@pytest.mark.parametrize(
    ("order", "sent", "seen", "better"),
    [
        ("GRB", b"\0\x18\0", "green", "RGB"),
        ("RGBW", b"\x18\0\0\0", "green", "GRBW"),
        ("RGB", b"\x18\0\0", "mixed", "RGBW"),
        ("GRBW", b"\0\x18\0\0", "mixed", "GRB"),
    ],
)
def test_the_colour_that_is_seen_tells_the_order(order, sent, seen, better, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: seen)
    wiring, facts = pico_wiring(pins={"PIXELS": "GP18"}, strip_length=2, strip_order=order), Facts()
    (finding,) = extras.check(facts, wiring, Prompter(True))
    assert finding.advice.endswith(f'RPS_PIXELS_ORDER = "{better}"')
    assert [call[2] for call in facts.calls] == [sent * 2, bytes(8)]
