"""This module opens a serial port through mpremote, and explains the cause when that fails."""

import errno
import sys

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from rps_tools.common.errors import CommandError

_WRITE_TIMEOUT_S = 5


def open_transport(port: str) -> SerialTransport:
    if not port or "://" in port:  # pyserial would take the latter for a network address.
        raise CommandError(f"'{port}' is not a serial port; name one such as /dev/ttyACM0 or COM3")
    try:
        transport = SerialTransport(port)
    except TransportError:
        raise CommandError(_why_not(port)) from None
    transport.serial.write_timeout = _WRITE_TIMEOUT_S
    return transport


def _why_not(port: str) -> str:
    """mpremote throws the cause away, so fail once more to see it."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except OSError as error:
        return _explain(port, error)
    return f"{port} was not ready. Run this again"


def _explain(port: str, error: OSError) -> str:
    # On Windows pyserial gives only text, and a port that is in use is "forbidden".
    if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return f"{port} is busy. Close the program that has it open, such as Thonny, Mu or screen"
    if error.errno in (errno.EACCES, errno.EPERM):
        remedy = (
            "Join the group that owns it (usually: sudo usermod -aG dialout $USER) and log in again"
            if sys.platform == "linux"
            else "Ask the computer's administrator for access"
        )
        return f"you have no permission to use {port}. {remedy}"
    if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"there is no port {port}. Check the name, and that the board is plugged in"
    return f"{port} does not open as a serial port: {error}"
