"""This module gives each side of a game its own seeded random numbers.

They stand behind every source of randomness that Python has: `random`, `secrets`, `os.urandom` and
NumPy. So the seed decides the game, and a file that seeds `random` cannot affect its rival's
numbers.
"""

import random
import sys
from random import Random
from typing import Any

_FUNCTIONS = [name for name in random.__all__ if name.islower()]


class SeededRandom:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.entropy = Random(f"entropy {seed}")  # In place of the system's.
        self._numpy_bits: Any = None

    def members(self, module: str) -> dict[str, Any]:
        """What to put in place of that module's own."""
        entropy = self.entropy
        if module == "os":
            return {"urandom": entropy.randbytes}
        if module not in ("random", "secrets"):
            return {}

        class Seeded(Random):
            def seed(self, a: Any = None, version: int = 2) -> None:
                super().seed(entropy.getrandbits(64) if a is None else a, version)

        if module == "secrets":
            return {
                "choice": entropy.choice,
                "randbelow": entropy.randrange,
                "randbits": entropy.getrandbits,
                "token_bytes": lambda nbytes=32: entropy.randbytes(nbytes),
                "token_hex": lambda nbytes=32: entropy.randbytes(nbytes).hex(),
                "SystemRandom": Seeded,
            }
        dice = Seeded(self.seed)
        functions = {name: getattr(dice, name) for name in _FUNCTIONS}
        return functions | {"Random": Seeded, "SystemRandom": Seeded}

    def take_numpy(self) -> None:
        """Libraries share NumPy's dice, so the two sides take turns with them. Call before each."""
        if numpy := sys.modules.get("numpy"):
            self._numpy_bits = self._numpy_bits or numpy.random.MT19937(self.seed)
            numpy.random.set_bit_generator(self._numpy_bits)
            numpy.random.bit_generator.randbits = self.entropy.getrandbits  # For default_rng().
