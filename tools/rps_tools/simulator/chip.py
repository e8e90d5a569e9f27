"""This module supplies stand-ins for CircuitPython's built-in modules, wired to a Workbench.

They offer only what the firmware uses, with the real signatures, so a misspelt call fails.
"""

import enum
import sys
from collections import deque
from collections.abc import Callable, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

from rps_tools.simulator import drive, pins, pwm, watchdog
from rps_tools.simulator.pins import PinUser as PinUser
from rps_tools.simulator.pins import bench as bench
from rps_tools.simulator.pins import gpio as gpio
from rps_tools.simulator.workbench import BUS_NAMES, Pin, Workbench


class HardReset(BaseException):
    """`microcontroller.reset()`, which never returns."""


class _Pull(enum.Enum):
    UP = True
    DOWN = False


_ResetReason = enum.Enum("_ResetReason", "POWER_ON BROWNOUT SOFTWARE RESET_PIN WATCHDOG UNKNOWN")


class DigitalInOut(PinUser):
    __slots__ = ("_pull",)

    def __init__(self, pin: Pin) -> None:
        super().__init__(pin)
        self._pull: _Pull | None = None

    def switch_to_input(self, pull: _Pull | None = None) -> None:
        bench().outputs.pop(self.pin_name(), None)
        self._pull = pull

    def switch_to_output(self, value: bool = False) -> None:
        bench().outputs[self.pin_name()] = bool(value)

    @property
    def value(self) -> bool:
        name = self.pin_name()
        if name in bench().outputs:
            return bench().outputs[name]
        # With no pull of its own, a button's pin is left to a resistor on the board.
        resting = self._pull.value if self._pull else (name, False) in bench().wiring
        return resting != bench().driven(self._pins[0], not resting)

    @value.setter
    def value(self, value: bool) -> None:
        if self.pin_name() not in bench().outputs:
            raise AttributeError("Cannot set value when direction is input.")
        self.switch_to_output(value)

    def deinit(self) -> None:
        for pin in self._pins:
            bench().outputs.pop(pin.name, None)
        super().deinit()


def neopixel_write(digitalinout: DigitalInOut, buf: bytes, /) -> None:
    if not isinstance(digitalinout, DigitalInOut):
        raise TypeError("digitalinout must be of type DigitalInOut")
    name, data = digitalinout.pin_name(), bytes(memoryview(buf))
    if name in bench().outputs:  # On a SAMD chip, nothing comes out of an input.
        bench().pixels[name] = data
        bench().pixel_writes.append((bench().now, name, data))


class SPI(PinUser):
    __slots__ = ()

    def __init__(self, clock: Pin, MOSI: Pin | None = None, MISO: Pin | None = None) -> None:
        given = {place: pin for place, pin in ((2, clock), (3, MOSI), (0, MISO)) if pin is not None}
        super().__init__(*given.values())
        self._take_peripheral("SPI", 8, list(given))


class I2C(PinUser):
    __slots__ = ("_locked",)

    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000) -> None:
        super().__init__(scl, sda)
        self._take_peripheral("I2C", 2, (1, 0))
        if not bench().display_plugged:  # The pull-up resistors are on the display's module.
            self.deinit()
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def writeto(self, address: int, buffer: bytes) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")
        if not bench().display_plugged or address != bench().display_address:
            raise OSError(19, "No such device")

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        """An OLED's status, in which one bit says that it is off."""
        self.writeto(address, b"")
        buffer[0] = 0x06 if bench().display_on else 0x46


class Event(NamedTuple):
    key_number: int
    pressed: bool
    timestamp: int


class EventHolder:
    """What `keypad.Event()` makes, for `get_into` to fill."""

    __slots__ = Event._fields
    key_number: int
    pressed: bool
    timestamp: int


class EventQueue:
    """As in CircuitPython, events that interrupt a read go uncounted until the next `clear`."""

    __slots__ = ("_uncounted", "overflowed", "waiting")

    def __init__(self, max_events: int) -> None:
        self.waiting: deque[Event] = deque(maxlen=max_events)
        self.clear()

    def __bool__(self) -> bool:
        return len(self.waiting) > self._uncounted

    def get(self) -> Event | None:
        if not self:
            return None
        event, counted = self.waiting.popleft(), len(self.waiting)
        interruption, bench().during_read = bench().during_read, None
        if interruption:
            interruption()
        if not bench().interrupts_disabled:
            self._uncounted += len(self.waiting) - counted
        return event

    def get_into(self, holder: EventHolder, /) -> bool:
        event = self.get()
        if event:
            holder.key_number, holder.pressed, holder.timestamp = event
        return event is not None

    def clear(self) -> None:
        self.waiting.clear()
        self._uncounted = 0
        self.overflowed = False


class Keys(PinUser):
    """As from CircuitPython 9.1, a key that is down when this is made brings no event."""

    __slots__ = ("_high", "_pressed", "events")
    # What `reset` takes every key to be. In 9.1 it is True, so only keys that are up are reported.
    _pressed_after_reset = False

    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        super().__init__(*pins)
        self._high = value_when_pressed
        self.events = EventQueue(max_events)
        bench().scanners.append(self._scan)
        self._pressed = [bench().driven(pin, self._high) for pin in pins]

    def reset(self) -> None:
        self._pressed = [self._pressed_after_reset] * len(self._pins)
        self._scan()

    def deinit(self) -> None:
        bench().scanners.remove(self._scan)
        super().deinit()

    def _scan(self) -> None:
        waiting = self.events.waiting
        for key, pin in enumerate(self._pins):
            pressed = bench().driven(pin, self._high)
            if pressed == self._pressed[key]:
                continue
            self._pressed[key] = pressed
            if len(waiting) == waiting.maxlen:  # A full queue drops the new event.
                self.events.overflowed = True
            else:
                waiting.append(Event(key, pressed, bench().ticks_ms()))


def provide(name: str, **contents: Any) -> ModuleType:
    """Give the module of that name exactly these public contents, for old importers too."""
    module = sys.modules.get(name)
    if module is None or hasattr(module, "__file__"):  # Blinka's would look for real hardware.
        module = sys.modules[name] = ModuleType(name)
    for key in [key for key in vars(module) if not key.startswith("__")]:
        delattr(module, key)
    vars(module).update(contents)
    return module


def _reset() -> NoReturn:
    raise HardReset


def _delay_us(delay: int) -> None:
    bench().advance(delay // 1000)


def _disable_interrupts() -> None:
    bench().interrupts_disabled += 1


def _enable_interrupts() -> None:
    bench().interrupts_disabled -= 1


def _board_bus() -> NoReturn:
    raise NotImplementedError("the simulator has no default bus: use busio")


def connect(workbench: Workbench) -> None:
    """From now on, the firmware's imports reach this workbench."""
    pins.use(workbench)
    ticks_ms: Callable[[], int] = lambda: bench().ticks_ms()  # noqa: E731
    buses = {name: _board_bus for name in BUS_NAMES if name in workbench.board_names}
    named = {name: pin for name, pin in workbench.pins.items() if name != "DISPLAY"}
    provide("board", board_id=next(iter(workbench.build.board_ids), ""), **buses, **named)
    provide("busio", I2C=I2C, SPI=SPI)
    provide("digitalio", DigitalInOut=DigitalInOut, Pull=_Pull)
    provide("keypad", Event=EventHolder, Keys=Keys)
    provide(
        "microcontroller",
        Pin=Pin,
        nvm=workbench.nvm,
        reset=_reset,
        delay_us=_delay_us,
        disable_interrupts=_disable_interrupts,
        enable_interrupts=_enable_interrupts,
        watchdog=watchdog.WatchDogTimer(HardReset),
        cpu=SimpleNamespace(uid=b"simulated", reset_reason=_ResetReason[workbench.reset_reason]),
        ResetReason=_ResetReason,
    )
    provide("neopixel_write", neopixel_write=neopixel_write)
    provide("pwmio", PWMOut=pwm.PWMOut)
    provide("storage", getmount=drive.getmount, remount=drive.remount)
    runtime = drive.Runtime()
    runtime.run_reason = workbench.run_reason
    provide("supervisor", ticks_ms=ticks_ms, runtime=runtime, RunReason=drive.RunReason)
    provide("watchdog", WatchDogMode=watchdog.WatchDogMode)
    provide("alarm", sleep_memory=workbench.sleep_memory)
    if workbench.sleep_memory is None:
        del sys.modules["alarm"]
