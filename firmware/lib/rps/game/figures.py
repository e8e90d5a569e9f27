"""These functions work out the figures that the statistics pages show."""

from rps.rules import LOSS, WIN, outcome, unpack_round


def short_number(count: int) -> str:
    """The count in at most four characters, such as 12k."""
    if count < 10_000:
        return str(count)
    return f"{count // 1000}k" if count < 1_000_000 else f"{count // 1_000_000}M"


def leads(rounds: bytearray) -> "list[int]":
    """The player's lead, from 0, after each round."""
    lead = [0]
    for packed in rounds:
        result = outcome(*unpack_round(packed))
        lead.append(lead[-1] + (result == WIN) - (result == LOSS))
    return lead
