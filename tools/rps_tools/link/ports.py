"""This module finds a board's serial port by USB id alone, so that no other device is disturbed."""

from serial.tools import list_ports

from rps_tools.common.errors import CommandError

# The ids that CircuitPython gives each supported board. The M5Stack is absent on purpose: it has
# a generic USB-serial bridge, and so may a 3D printer.
_USB_IDS = {
    (0x239A, 0x80F4): "Raspberry Pi Pico",
    (0x239A, 0x8120): "Raspberry Pi Pico W",
    (0x2E8A, 0x000B): "Raspberry Pi Pico 2",
    (0x239A, 0x8162): "Raspberry Pi Pico 2 W",
    (0x239A, 0x80F2): "Feather RP2040",
    (0x239A, 0x8108): "MacroPad RP2040",
    (0x239A, 0x80EE): "Feather ESP32-S2 Reverse TFT",
    (0x239A, 0x8124): "Feather ESP32-S3 Reverse TFT",
    (0x2886, 0x802D): "Wio Terminal",
}


def plugged_in() -> dict[str, str]:
    """The console port of each supported board that is plugged in, with the board's name."""
    consoles: dict[str, tuple[str, str]] = {}
    # A board with usb_cdc.data turned on has two ports, and the console is the first.
    for port in sorted(list_ports.comports(), key=lambda port: (port.location or "", port)):
        if name := _USB_IDS.get((port.vid or 0, port.pid or 0)):
            consoles.setdefault(port.serial_number or port.device, (port.device, name))
    return dict(consoles.values())


def choose(other_remedies: str) -> str:
    """The port of the one supported board. `other_remedies` end the message if there is none."""
    boards = plugged_in()
    if len(boards) > 1:
        listed = ", ".join(f"{port} ({name})" for port, name in boards.items())
        raise CommandError(f"several boards are plugged in: {listed}. Pick one with --port")
    if not boards:
        raise CommandError(f"no board found. {_advice()}. {other_remedies}")
    return next(iter(boards))


def _advice() -> str:
    text = "Plug it in with a USB cable that carries data: some only charge."
    others = [f"{port.device} ({port.description})" for port in list_ports.comports() if port.vid]
    if others:
        return (
            f"{text} These USB serial ports have no known CircuitPython id and were left alone: "
            f"{', '.join(others)}. If one is your board, such as an M5Stack, name it with --port"
        )
    return f"{text} A board behind a USB-serial bridge, such as an M5Stack, needs --port PORT"
