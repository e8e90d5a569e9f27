"""Each release made a full save, and said in plain data what it knew. Neither file ever changes."""

import json
import random
from pathlib import Path

import pytest

from rps.brain_runner import BrainRunner
from rps.brains import NAMES
from rps.game import seats
from rps.rules import LETTERS
from rps.save.store import Store
from support.saves import packed

FIXTURES = Path(__file__).parents[1] / "fixtures"


def knowledge(image):
    def opened(name=None):
        store = Store(
            bytearray(image.ljust(4096, b"\xff")), True, BrainRunner(random.Random(1).randrange)
        )
        assert (store.problem, store.rounds_lost) == (None, False)
        if name is not None:
            seats.sit_down(store.game, name)
        return store.game

    def by_name(rows):
        return {NAMES[number]: row for number, row in rows.items() if any(row)}

    def next_moves(game, name):
        game.use_brain(game.brain_number(name))
        brain, moves = game.current_brain(), ""
        brain.randrange = random.Random(2).randrange
        for player_move in random.Random(3).choices((0, 0, 1, 2), k=50):
            move = brain.choose()
            brain.observe(player_move, move)
            moves += LETTERS[move]
        return moves

    def of_player(name):
        game = opened(name)
        player, match = game.player, game.match
        score = [match.wins, match.losses, match.rounds, match.forecasts, match.right_forecasts]
        return {
            "brain": game.brain_name,
            "picked": game.picked_name(),
            "match": [match.target, *score],
            "record": by_name(player.record),
            "moves": player.moves,
            "steps": player.steps,
            "recent": "".join(map(str, player.recent)),
            "next_moves": {brain: next_moves(opened(name), brain) for brain in NAMES},
        }

    game = opened()
    return game, {
        "playing": game.player_name,
        "rounds": game.totals.rounds,
        "totals": by_name(game.totals.all_time),
        "settings": list(game.settings[:3]),
        "players": {name: of_player(name) for name in set(game.names)},
    }


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_machine_knows_all_that_the_release_knew(version):
    known = json.loads((FIXTURES / f"full-v{version}.json").read_text())
    game, found = knowledge((FIXTURES / f"full-v{version}.nvm").read_bytes())
    assert len(game.history.journal) == known.pop("journal") == 399
    assert found == known
    assert knowledge(packed(game))[1] == known
