"""These adapters give a bot that was written for another site the interface of a brain."""

from numbers import Integral
from types import CodeType
from typing import Any

from rps.brains import Brain
from rps.rules import LETTERS, LOSS, WIN, outcome
from rps_tools.bots.environment import BotEnvironment
from rps_tools.bots.formats import Format
from rps_tools.sandbox.faults import illegal

ROUNDS = 1000  # Of a game, on all three sites.


class _Bot(Brain):
    def __init__(self, code: CodeType, environment: BotEnvironment) -> None:
        self.code, self.environment = code, environment
        self.variables = environment.variables()
        self.their_move: int | None = None

    def choose(self) -> int:
        if self.environment.uses_numpy:
            self.environment.seeded_random.take_numpy()
        return self.take_turn()

    def take_turn(self) -> int:
        raise NotImplementedError

    def observe(self, player_move: int, machine_move: int) -> None:
        self.their_move = player_move

    def _their_letter(self) -> str:
        return "" if self.their_move is None else LETTERS[self.their_move]


class _ContestBot(_Bot):
    """rpscontest.com's: a script that is run once a round, and keeps its variables."""

    def take_turn(self) -> int:
        self.variables["input"] = self._their_letter()
        exec(self.code, self.variables)
        output = self.variables.get("output")
        if output not in tuple(LETTERS):
            raise ValueError(f'output is {output!r:.40}, which is not "R", "P" or "S"')
        return LETTERS.index(str(output))


class _FreeCodeCampBot(_Bot):
    """freeCodeCamp's: `player` is called once a round, and keeps its notes in default arguments."""

    def take_turn(self) -> int:
        if self.their_move is None:
            exec(self.code, self.variables)
        player = self.variables.get("player") or _last_callable(self.variables)
        move = player(self._their_letter())
        if move not in tuple(LETTERS):
            raise illegal("player", player, move, '"R", "P" or "S"')
        return LETTERS.index(move)


class _Fields(dict[str, Any]):
    """Kaggle's bots write both `observation.step` and `observation["step"]`."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        self.__dict__ = self


class _KaggleBot(_Bot):
    """Kaggle's: the last thing in the file that can be called is called once a round."""

    agent: Any = None
    step = reward = 0

    def take_turn(self) -> int:
        if self.agent is None:
            exec(self.code, self.variables)
            self.agent = _last_callable(self.variables)
        observation = _Fields(step=self.step, reward=self.reward, remainingOverageTime=60)
        if self.their_move is not None:
            observation["lastOpponentAction"] = self.their_move
        configuration = _Fields(
            signs=3,
            episodeSteps=ROUNDS,
            tieRewardThreshold=20,
            actTimeout=1,
            agentTimeout=60,
            runTimeout=1200,
            __raw_path__=self.variables["__file__"],
        )
        wanted = self.agent.__code__.co_argcount if hasattr(self.agent, "__code__") else 2
        move = self.agent(*(observation, configuration)[:wanted])
        if not isinstance(move, Integral) or move not in (0, 1, 2):
            raise illegal("its last function", self.agent, move, "0, 1 or 2")
        return int(move)

    def observe(self, player_move: int, machine_move: int) -> None:
        super().observe(player_move, machine_move)
        self.step += 1
        self.reward += {WIN: -1, LOSS: +1}.get(outcome(player_move, machine_move), 0)


def _last_callable(variables: dict[str, Any]) -> Any:
    callables = [value for value in variables.values() if callable(value)]
    if not callables:
        raise ValueError("it is neither a brain nor a bot, since it has no function to call")
    return callables[-1]


BY_FORMAT = {
    Format.RPSCONTEST: _ContestBot,
    Format.KAGGLE: _KaggleBot,
    Format.FREECODECAMP: _FreeCodeCampBot,
}
