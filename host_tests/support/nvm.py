"""nvm that erases and programs as each port does, a step at a time, so that power can be cut."""

HALF_ERASED = bytes(cell | 0x55 for cell in range(256))


class PowerCut(BaseException):
    pass


class Nvm:
    size, blank, platform = 4096, 0xFF, ""

    def __init__(self, image=b""):
        self.cells = bytearray(image).ljust(self.size, bytes([self.blank]))
        self.reads = self.writes = self.erases = 0
        self.steps_until_cut = None
        self.fault = None  # An exception to raise, or "deaf" to drop writes.
        self.on_erase = self.on_step = lambda: None

    def __getitem__(self, where):
        self.reads += 1
        return self.cells[where]

    def __setitem__(self, where, data):
        if len(self.cells[where]) != len(data):
            raise ValueError("Slice and value different lengths.")
        self.writes += 1
        if isinstance(self.fault, Exception):
            raise self.fault
        if self.fault is None:
            for _ in self.steps(where.start, bytes(data)):
                self.on_step()
                if self.steps_until_cut is not None:
                    if self.steps_until_cut == 0:
                        raise PowerCut
                    self.steps_until_cut -= 1

    def steps(self, start, data):
        image = bytearray(self.cells)
        image[start : start + len(data)] = data
        yield
        self.erases += 1
        self.on_erase()
        # An erase that is cut short has raised only some of the bits.
        self.cells[:] = self.cells.translate(HALF_ERASED)
        yield
        self.cells[:] = b"\xff" * self.size
        yield from self.program(0, image)

    def program(self, start, data):
        """Programming only clears bits, and may stop with a byte half done."""
        stride = 1 if len(data) < 16 else 61
        for at in range(0, len(data), stride):
            piece = data[at : at + stride]
            if piece.strip(b"\xff"):
                yield
                self.cells[start + at] &= data[at] | 0xAA
                yield
                span = slice(start + at, start + at + len(piece))
                bits = int.from_bytes(self.cells[span]) & int.from_bytes(piece)
                self.cells[span] = bits.to_bytes(len(piece))
        yield


class Rp2Nvm(Nvm):
    platform = "RP2040"

    def steps(self, start, data):
        if self.cells[start : start + len(data)].strip(b"\xff"):
            return super().steps(start, data)
        return self.program(start, data)


class SamdNvm(Nvm):
    size, platform = 8192, "MicroChip SAMD51"


class EspNvm(Nvm):
    size, blank, platform = 8192, 0x00, "Espressif"
    has_gap = staticmethod(lambda: True)  # Is there 8 KB of heap in one piece?

    def __getitem__(self, where):
        self.allocate()
        return super().__getitem__(where)

    def __setitem__(self, where, data):
        self.allocate()  # Before the erase, so the old save survives.
        super().__setitem__(where, data)

    def allocate(self):
        if not self.has_gap():
            raise MemoryError("memory allocation failed, allocating 8192 bytes")

    def steps(self, start, data):
        image = bytearray(self.cells)
        image[start : start + len(data)] = data
        yield
        self.erases += 1
        self.on_erase()
        self.cells[:] = bytes(self.size)  # The old blob is deleted before the new one is stored.
        yield
        self.cells[:] = image
        yield


PORTS = (Rp2Nvm, SamdNvm, EspNvm)
