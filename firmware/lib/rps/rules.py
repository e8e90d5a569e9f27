"""Each move beats the one before it, so the rules of the game are arithmetic modulo 3."""

ROCK, PAPER, SCISSORS = 0, 1, 2
LETTERS = "RPS"
MOVE_NAMES = ("rock", "paper", "scissors")

DRAW, WIN, LOSS = 0, 1, 2
OUTCOME_NAMES = ("draw", "win", "loss")


def counter(move: int) -> int:
    """The move that beats `move`."""
    return (move + 1) % 3


def outcome(player_move: int, machine_move: int) -> int:
    """DRAW, WIN or LOSS, from the player's side."""
    return (player_move - machine_move) % 3


def pack_round(player_move: int, machine_move: int) -> int:
    """A whole round as one number from 0 to 8, which is how rounds are remembered."""
    return 3 * player_move + machine_move


def unpack_round(both: int) -> "tuple[int, int]":
    """The player's move and the machine's."""
    return divmod(both, 3)
