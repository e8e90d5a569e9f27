import pytest

from rps_tools.common.errors import CommandError
from rps_tools.link import ports
from support.computer import PICO_USB_ID

MICROPYTHON_USB_ID = (0x2E8A, 0x0005)


def test_the_one_known_board_is_chosen_among_strangers(computer):
    computer.plug_serial("a-printer")
    computer.plug_serial("pico", PICO_USB_ID)
    assert ports.choose("") == "pico"


def test_unknown_devices_are_named_and_never_opened(computer):
    computer.plug_serial("bridge")
    computer.plug_serial("micropython", MICROPYTHON_USB_ID)
    with pytest.raises(CommandError, match=r"left alone: bridge.*micropython.*--port\. Or else"):
        ports.choose("Or else")
    assert computer.connections == []


def test_several_boards_are_listed(computer):
    computer.plug_serial("one", PICO_USB_ID, serial_number="1")
    computer.plug_serial("two", PICO_USB_ID, serial_number="2")
    with pytest.raises(CommandError, match=r"one \(Raspberry Pi Pico\), two .*--port"):
        ports.choose("")


def test_a_boards_data_port_is_not_taken_for_its_console(computer):
    computer.plug_serial("COM3", PICO_USB_ID, serial_number="1", location="1-2:x.2")
    computer.plug_serial("COM4", PICO_USB_ID, serial_number="1", location="1-2:x.0")
    assert ports.choose("") == "COM4"
