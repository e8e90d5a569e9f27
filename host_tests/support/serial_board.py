"""A strict stand-in for a board at the far end of a serial port.

It speaks the raw REPL's protocol byte by byte to the real mpremote, and runs the code that it is
sent against modules that offer only what CircuitPython's do. Its drive is a folder.
"""

import binascii
import errno
import os
import struct
from types import SimpleNamespace

import serial

CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E = range(1, 6)
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
PASTE_WINDOW = 128
CLUSTER = 512
BUILTINS = (OSError, ValueError, bytearray, getattr, len, repr, str)


class Reset(BaseException):
    pass


class Nvm:
    def __init__(self, content):
        self.content = bytearray(content)
        self.writes = 0
        self.worn_out = False

    def __len__(self):
        return len(self.content)

    def __getitem__(self, where):
        return self.content[where]

    def __setitem__(self, where, data):
        if len(data) != len(self.content[where]):
            raise ValueError("Slice and value different lengths.")
        self.writes += 1
        self.content[where] = bytes(len(data)) if self.worn_out else data


class SerialBoard:
    """`state` is "game", "stopped" (at "Press any key"), "repl", "raw", "paste" or "silent"."""

    def __init__(self, drive):
        self.drive = drive
        self.state = "game"
        self.implementation = "circuitpython"
        self.version = (10, 0, 0, "")
        self.board_id = "m5stack_core_basic"
        self.nvm = Nvm(bytes(8192))
        self.read_only = False
        self.free_bytes = 1_000_000
        self.safe_mode = False
        self.start_message = "ready brain=classic rounds=0"
        self.program_ends = False  # As soon as it has started.
        self.on_stop = lambda: None  # The game's own save.
        self.on_reset = lambda: None  # boot.py.
        self.on_code = lambda code: code  # May spoil the code, or raise.
        self.on_output = lambda output: output
        self.received = bytearray()
        self.output = bytearray()
        self._code = bytearray()
        self._globals = {}

    def receive(self, packet):
        self.received += packet
        if self.state == "paste" and CTRL_C not in packet and CTRL_D not in packet:
            windows = len(self._code) // PASTE_WINDOW  # As `_in_paste` would, but all at once.
            self._code += packet
            self.output += bytes([CTRL_A]) * (len(self._code) // PASTE_WINDOW - windows)
            return
        for byte in packet:
            was_playing = self.state == "game"
            getattr(self, f"_in_{self.state}")(byte)
            if was_playing and byte == CTRL_C:
                return  # An interrupt drops the rest of its packet.

    def _in_silent(self, byte):
        pass

    def _in_game(self, byte):
        if byte == CTRL_C:
            self.on_stop()
            self.output += b"KeyboardInterrupt:\r\n\r\nPress any key to enter the REPL.\r\n"
            self.state = "stopped"

    def _in_stopped(self, byte):
        if byte == CTRL_D:
            self._start()
        else:
            self._show_prompt()

    def _in_repl(self, byte):
        if byte == CTRL_A:
            self._show_raw_prompt()
        elif byte == CTRL_D:
            self._start()

    def _in_raw(self, byte):
        if byte == CTRL_A and self._code == bytes([CTRL_E]) + b"A":
            self.output += b"R\x01" + struct.pack("<H", PASTE_WINDOW)
            self._code.clear()
            self.state = "paste"
        elif byte == CTRL_A:
            self._show_raw_prompt()
        elif byte == CTRL_B:
            self._show_prompt()
        elif byte == CTRL_C:
            self._code.clear()
        elif byte == CTRL_D and self._code:
            self.output += b"OK"
            self._execute(self._code.decode())
            self._code.clear()
        elif byte == CTRL_D:
            assert self.implementation == "circuitpython", "this would run a stranger's boot.py"
            self._globals = {}
            self.output += b"OK\r\nweicher Neustart\r\n"  # Translated builds say it their way.
            self._show_raw_prompt()
        else:
            self._code.append(byte)

    def _in_paste(self, byte):
        if byte in (CTRL_C, CTRL_D):
            code = self._code.decode() if byte == CTRL_D else ""
            self._code.clear()
            self.state = "raw"
            self.output.append(CTRL_D)
            self._execute(code)
        else:
            self._code.append(byte)
            if len(self._code) % PASTE_WINDOW == 0:
                self.output.append(CTRL_A)

    def _show_prompt(self):
        self.output += b"\r\n>>> "
        self.state = "repl"

    def _show_raw_prompt(self):
        self._code.clear()
        self.output += RAW_BANNER
        self.state = "raw"

    def _start(self):
        self.state = "stopped" if self.safe_mode or self.program_ends else "game"
        self.output += f"\r\nweicher Neustart\r\n{self.start_message}\r\n".encode()

    def _execute(self, code):
        printed, error = [], ""
        self._globals["__builtins__"] = {
            **{builtin.__name__: builtin for builtin in BUILTINS},
            "__import__": lambda name, *_: self._modules()[name],
            "open": self._open,
            "print": lambda text: printed.append(f"{text}\r\n"),
        }
        code = self.on_code(code)
        try:
            exec(code, self._globals)
        except Reset:
            self.safe_mode = False
            self._start()
            return
        except OSError as failure:  # Anything else is a slip in the host's code: let it through.
            error = f"Traceback:\r\nOSError: [Errno {failure.errno}] {failure.strerror}\r\n"
        if self.state != "silent":
            self.output += f"{self.on_output(''.join(printed))}\x04{error}\x04>".encode()

    def _modules(self):
        reason = "supervisor.SafeModeReason." + ("USER" if self.safe_mode else "NONE")
        implementation = SimpleNamespace(name=self.implementation, version=self.version)
        mount = SimpleNamespace(readonly=self.read_only)
        modules = {"sys": SimpleNamespace(implementation=implementation)}
        if self.implementation == "circuitpython":
            modules |= {
                "binascii": SimpleNamespace(
                    a2b_base64=binascii.a2b_base64,
                    b2a_base64=binascii.b2a_base64,
                    crc32=binascii.crc32,
                ),
                "board": SimpleNamespace(board_id=self.board_id),
                "microcontroller": SimpleNamespace(
                    nvm=self.nvm, reset=self._reset, cpu=SimpleNamespace(uid=b"simulated")
                ),
                "os": self._os(),
                "storage": SimpleNamespace(getmount={"/": mount}.__getitem__),
                "supervisor": SimpleNamespace(runtime=SimpleNamespace(safe_mode_reason=reason)),
            }
        return modules

    def _os(self):
        free = self.free_bytes // CLUSTER
        return SimpleNamespace(
            listdir=lambda path: os.listdir(self._path(path)),
            stat=lambda path: tuple(os.stat(self._path(path))),
            statvfs=lambda path: (CLUSTER, CLUSTER, 2048, free, free, 0, 0, 0, 0, 255),
            mkdir=lambda path: os.mkdir(self._writable(path)),
            rmdir=lambda path: os.rmdir(self._writable(path)),
            remove=lambda path: os.remove(self._writable(path)),
            rename=lambda old, new: os.replace(self._writable(old), self._writable(new)),
            sync=lambda: None,
        )

    def _reset(self):
        self.on_reset()
        raise Reset

    def _open(self, path, mode):
        if mode == "ab":  # On a board, unlike here, a seek moves the place of the next write.
            self._writable(path).touch()
            file = self._path(path).open("r+b", buffering=0)
            file.seek(0, os.SEEK_END)
            return file
        return (self._path if mode == "rb" else self._writable)(path).open(mode, buffering=0)

    def _path(self, path):
        assert path.startswith("/")
        return self.drive / path[1:]

    def _writable(self, path):
        if self.read_only:
            raise OSError(errno.EROFS, "Read-only filesystem")
        return self._path(path)


class Connection:
    """The part of pyserial's Serial that mpremote and we use."""

    __slots__ = ("_board", "dtr", "is_open", "rts", "timeout", "write_timeout")

    def __init__(self, board):
        self._board = board
        self.is_open = False
        self.timeout = self.write_timeout = None

    def isOpen(self):
        return self.is_open

    def open(self):
        self.is_open = True
        self._board.output.clear()

    def close(self):
        self.is_open = False

    def inWaiting(self):
        return len(self._board.output)

    def read(self, size):
        output = self._board.output
        assert self.is_open
        assert self.timeout is not None or len(output) >= size, "this read would never return"
        data = bytes(output[:size])
        del output[:size]
        return data

    def write(self, data):
        if not self.is_open:
            raise serial.PortNotOpenError
        self._board.receive(data)
