"""The bank limits what the champion can lose to a player who sees through its forecasts."""

from micropython import const

# Nobody can beat a guess, so only a bet on the forecast can lose, and the champion bets only what
# it has. Whoever it plays, it can expect to lose no more than the balance plus the allowance.

ALL_IN = 32  # A stake is the chance, out of this, of following the forecast.
ONE_WIN = 128  # The balance counts in these parts of a win.
LIMIT = 20 * ONE_WIN  # With no limit, a cheat could win back weeks of other people's losses.
_ALLOWANCE = const(1)  # Paid in each round, so that an empty bank can start again.


class Bank:
    """This holds what the forecasts have won, and sets the stake from it."""

    balance = 6 * ONE_WIN

    def stake(self) -> int:
        # At most a third of what is left, so that bad luck cannot empty it.
        return min(ALL_IN, ALL_IN * self.balance // (3 * ONE_WIN))

    def settle(self, gain: int) -> None:
        # `gain` is 1, 0 or -1: how the forecast's move would have done. The dice play no part,
        # so a lucky guess is not spent as though it had been earned.
        winnings = gain * self.stake() * ONE_WIN // ALL_IN
        self.balance = min(LIMIT, self.balance + winnings + _ALLOWANCE)
