"""The machine prints a line for each thing that happens. docs/playing.md lists the lines."""

from rps.devices import Listener
from rps.game.game import Game
from rps.rules import LETTERS, OUTCOME_NAMES, outcome


class Console(Listener):
    """This prints those lines, in a fixed form that other programs can read."""

    def ready(self, game: Game) -> None:
        print(f"ready brain={game.brain_name.replace(' ', '_')} rounds={game.totals.rounds}")

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        moves = f"player={LETTERS[player_move]} machine={LETTERS[machine_move]}"
        result = OUTCOME_NAMES[outcome(player_move, machine_move)]
        expected = LETTERS[machine_move - 1] if game.was_forecast else "none"
        print(f"round={game.totals.rounds} {moves} result={result} expected={expected}")

    def match_ended(self, game: Game) -> None:
        from rps.game.habits import habit_in

        match, habit = game.match, habit_in(game.player.recent)
        word = habit.word if habit and not habit.is_hint else "none"
        counts = f"rounds={match.rounds} forecasts={match.forecasts} right={match.right_forecasts}"
        print(f"match=end {counts} habit={word}")

    def player_changed(self, game: Game) -> None:
        print("player=new name=" + (game.player_name or "guest"))
