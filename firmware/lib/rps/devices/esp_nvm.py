"""An ESP32 copies all 8 KB of its nvm to the heap for every access, however small."""

from micropython import const

from rps import Any, Callable

_BLOCK = const(8192 + 64)


class EspNvm:
    """This wraps that nvm, and reserves a block of heap for it, which a used heap may lack."""

    def __init__(self, nvm: "Any") -> None:
        self._nvm = nvm
        self.reserve: bytearray | None = bytearray(_BLOCK)

    def __getitem__(self, where: slice) -> bytearray:
        data: bytearray = self._with_block(lambda: self._nvm[where])
        return data

    def __setitem__(self, where: slice, data: bytearray) -> None:
        def write() -> None:
            self._nvm[where] = data

        self._with_block(write)

    def _with_block(self, access: "Callable[[], Any]") -> "Any":
        """Free the block for just that access. If it still finds no RAM, it raises OSError."""
        self.reserve = None
        try:
            return access()
        except MemoryError:
            raise OSError("there is no RAM to reach nvm") from None
        finally:
            try:
                self.reserve = bytearray(_BLOCK)
            except MemoryError:
                pass  # The next access tries again.
