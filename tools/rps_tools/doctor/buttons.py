"""This check asks the user to press each button in turn, and judges what the three pins did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rps.devices import BUTTON_ROLES
from rps_tools.doctor.board_scripts import BoardScripts
from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding
from rps_tools.doctor.prompter import Prompter
from rps_tools.doctor.wiring import Wiring
from rps_tools.flash.identity import RP2350_BOARDS

# By the board's clock.
PATIENCE_MS = 10_000
QUIET_MS = 1500  # The person has finished.
_LONGEST_MS = 20_000  # A pin that picks up noise is never quiet.
_STEP_MS = 250
_BOUNCE_MS = 25  # No finger is this quick.
_TICKS_PERIOD = 1 << 29
_NO_PULL_DOWN = (
    "A Pico 2 cannot see a button that leads to 3V3, since its pin then stays high (erratum E9)."
)


@dataclass
class Trace:
    """Whether a switch conducted at first, and then the time and the new state at each edge."""

    at_first: bool
    edges: list[tuple[int, bool]] = field(default_factory=list)

    @property
    def at_last(self) -> bool:
        return self.edges[-1][1] if self.edges else self.at_first

    @property
    def spans(self) -> list[tuple[int, bool]]:
        """How long each state lasted, between two edges."""
        pairs = pairwise(self.edges)
        return [((end - start) % _TICKS_PERIOD, state) for (start, state), (end, _) in pairs]

    @property
    def moved(self) -> bool:
        """For longer than a glitch."""
        away = [ms for ms, state in self.spans if state != self.at_first]
        return self.at_last != self.at_first or max(away, default=0) >= _BOUNCE_MS

    @property
    def longest_bounce(self) -> int:
        return max((ms for ms, _ in self.spans if ms < _BOUNCE_MS), default=0)


def check(scripts: BoardScripts, wiring: Wiring, prompter: Prompter) -> Iterator[Finding]:
    for button in range(3):
        if prompter.interactive:
            finding = _try(button, scripts, wiring, prompter)
        else:
            conducting = scripts.call(
                "buttons.listen", wiring.button_pins, wiring.high, wiring.pull
            )
            finding = _judge_at_rest(button, conducting[button], wiring)
        if wiring.high[button] and _lacks_pull_downs(wiring):
            # Presses that were seen show that a resistor does the pull-down's work.
            verdict = NOTE if prompter.interactive and finding.verdict == OK else FAULT
            fact = f"It is set to lead to 3V3, from {wiring.button_pins[button]}."
            advice = (
                f"{_NO_PULL_DOWN} Unless a resistor of 8.2 kilohms or less pulls the pin down, "
                f'move that wire to ground and set RPS_{BUTTON_ROLES[button]}_PRESSED = "low".'
            )
            finding = Finding(verdict, finding.topic, fact, advice)
        yield finding


def _lacks_pull_downs(wiring: Wiring) -> bool:
    return wiring.pull and wiring.board_id in RP2350_BOARDS


def _try(button: int, scripts: BoardScripts, wiring: Wiring, prompter: Prompter) -> Finding:
    name, high = BUTTON_ROLES[button].lower(), list(wiring.high)
    traces = _record(scripts, wiring, high, prompter, f"Press {name} three times.")
    saw_nothing = not traces[button].at_first and not any(trace.moved for trace in traces)
    if saw_nothing and wiring.pull and not _lacks_pull_downs(wiring):
        # A switch that leads to the other rail shows only against the other pull.
        high[button] = not high[button]
        request = f"I saw nothing, so I will listen another way. Press {name} three times."
        again = _record(scripts, wiring, high, prompter, request)
        if any(trace.moved for trace in again):
            traces = again
    return judge(button, traces, high[button], wiring)


def _record(
    scripts: BoardScripts, wiring: Wiring, high: list[bool], prompter: Prompter, request: str
) -> list[Trace]:
    traces = list(map(Trace, scripts.call("buttons.listen", wiring.button_pins, high, wiring.pull)))
    prompter.tell(f"{request} If nothing happens, wait.")
    quiet = 0
    for _ in range(_LONGEST_MS // _STEP_MS):
        news = scripts.call("buttons.edges", _STEP_MS)
        for trace, edges in zip(traces, news, strict=True):
            trace.edges += edges
        quiet = 0 if any(news) else quiet + _STEP_MS
        is_held = any(trace.at_last != trace.at_first for trace in traces)
        is_done = any(trace.moved for trace in traces) and not is_held
        if quiet >= (QUIET_MS if is_done else PATIENCE_MS):
            break
    return traces


def judge(button: int, traces: Sequence[Trace], high: bool, wiring: Wiring) -> Finding:
    """`high` is the level at which this button's switch was taken to conduct."""
    own = traces[button]
    return (
        _wrong_pin_fault(button, traces, wiring)
        or _stuck_or_dead_fault(button, own, wiring)
        or _inverted_fault(button, own, high, wiring)
        or _bouncing_fault(button, own, wiring)
        or Finding(OK, BUTTON_ROLES[button].title(), f"It works, on {wiring.button_pins[button]}.")
    )


def _fault(button: int, fact: str, advice: str) -> Finding:
    return Finding(FAULT, BUTTON_ROLES[button].title(), fact, advice)


def _wrong_pin_fault(button: int, traces: Sequence[Trace], wiring: Wiring) -> Finding | None:
    """Finds a button that works another button's pin, as well as its own or instead of it."""
    others = [other for other in range(3) if other != button and traces[other].moved]
    if not others:
        return None
    role, pins = BUTTON_ROLES[button], wiring.button_pins
    theirs = f"{pins[others[0]]}, which is {BUTTON_ROLES[others[0]].lower()}'s pin"
    if traces[button].moved:
        advice = "If you pressed only this one, look for wires or solder that touch."
        return _fault(button, f"Joined: it also works {theirs}.", advice)
    advice = (
        f"Move its wire to {pins[button]}. Or tell settings.toml where each button is, as in:\n"
        f'RPS_{role}_PIN = "{pins[others[0]]}"'
    )
    return _fault(button, f"Swapped: it is on {theirs}.", advice)


def _stuck_or_dead_fault(button: int, trace: Trace, wiring: Wiring) -> Finding | None:
    """Finds a button whose pin never changed, or did not return to where it began."""
    pin, rail = wiring.button_pins[button], "3V3" if wiring.high[button] else "ground"
    if not trace.moved and trace.at_first:
        advice = (
            f"{pin} is joined to {rail} all the time. A button with four legs may be a quarter "
            "turn out: use two legs that are diagonally opposite."
        )
        return _fault(button, f"Stuck: {pin} never changes.", advice)
    if not trace.moved:
        advice = (
            f"One leg goes to {pin} and the other to {rail}. Touch those two wires together "
            "when asked: if that counts as a press, the button itself is at fault."
        )
        if _lacks_pull_downs(wiring):
            advice += f" {_NO_PULL_DOWN}"
        return _fault(button, f"Dead: no press reached {pin}.", advice)
    if trace.at_first != trace.at_last:
        advice = "If you were not holding it, free its cap or replace it."
        return _fault(button, "Stuck: it does not always come back up.", advice)
    return None


def _inverted_fault(button: int, trace: Trace, high: bool, wiring: Wiring) -> Finding | None:
    """Finds a button whose rail or kind of contact is not the one that the settings give."""
    role = BUTTON_ROLES[button]
    settings = []
    if high != wiring.high[button]:
        settings.append(f'RPS_{role}_PRESSED = "{"high" if high else "low"}"')
    if trace.at_first != wiring.closed[button]:
        settings.append(f'RPS_{role}_CONTACT = "{"closed" if trace.at_first else "open"}"')
    if not settings:
        return None
    kind = f"normally {'closed' if trace.at_first else 'open'}"
    fact = f"Inverted: it is {kind}, and leads to {'3V3' if high else 'ground'}."
    remedy = "Put this in settings.toml:"
    if high and not wiring.high[button]:
        remedy = "Move that wire to ground, or put this in settings.toml:"
    return _fault(button, fact, "\n".join((remedy, *settings)))


def _bouncing_fault(button: int, trace: Trace, wiring: Wiring) -> Finding | None:
    """Finds a button that bounces for longer than the debounce time."""
    bounce_ms = trace.longest_bounce
    if bounce_ms <= wiring.debounce_ms:
        return None
    advice = f"Replace it, or put this in settings.toml:\nRPS_DEBOUNCE_MS = {bounce_ms + 5}"
    return _fault(button, f"Bouncing: gaps of {bounce_ms} ms count as more presses.", advice)


def _judge_at_rest(button: int, conducts: bool, wiring: Wiring) -> Finding:
    topic, pin = BUTTON_ROLES[button].title(), wiring.button_pins[button]
    if conducts != wiring.closed[button]:
        advice = "Run `rps doctor` without --unattended, to learn which."
        return Finding(FAULT, topic, f"Stuck or inverted: {pin} reads as pressed.", advice)
    return Finding(OK, topic, f"{pin} reads as released. Nobody pressed it.")
