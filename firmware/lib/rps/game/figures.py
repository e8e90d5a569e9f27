"""Figures for the statistics."""

from rps.rules import LOSS, WIN, outcome, unpack_round


def short_number(count: int) -> str:
    """At most four characters."""
    if count < 10_000:
        return str(count)
    return f"{count // 1000}k" if count < 1_000_000 else f"{count // 1_000_000}M"


def leads(rounds: bytearray) -> "list[int]":
    """The player's lead, from 0, after each round."""
    lead = [0]
    for both in rounds:
        result = outcome(*unpack_round(both))
        lead.append(lead[-1] + (result == WIN) - (result == LOSS))
    return lead
