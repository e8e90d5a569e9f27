import pytest

from support.rig import Rig

ECHO = """from rps.brains import Brain
class MyBot(Brain):
    last = 0
    def choose(self):
        return (self.last + 1) % 3
    def observe(self, player_move, machine_move):
        self.last = player_move
    def dump(self):
        return bytes((self.last,))
    def load(self, state):
        self.last = state[0]
"""


@pytest.fixture
def install(tmp_path):
    def install(source, name="echo.py", **options):
        (tmp_path / "brains").mkdir(exist_ok=True)
        (tmp_path / "brains" / name).write_bytes(source.encode())
        (tmp_path / "brains" / f"._{name}").write_bytes(b"\0\5macOS")
        return Rig(drive=tmp_path, **options)

    return install


def machine_moves(rig):
    return "".join(machine for _, machine, _ in rig.rounds)


def test_a_file_appears_in_the_menu_is_saved_and_can_be_removed(install, tmp_path):
    rig = install("\ufeff" + ECHO.replace("\n", "\r\n"))
    rig.tap("RRRRR")
    rig.open("Brain")
    rig.tap("P" * 3)
    assert rig.shows("Brain  7/7", "> echo.py")
    rig.tap("SRS")
    rig = rig.power_cycle()
    rig.tap("P")
    assert (rig.console.splitlines()[0], machine_moves(rig)) == (
        "ready brain=echo.py rounds=7",
        "R",
    )
    (tmp_path / "brains" / "echo.py").unlink()
    rig = rig.power_cycle()
    assert rig.console == "ready brain=classic rounds=8\n"
    assert rig.game.current_brain().counts[0] == 2


@pytest.mark.parametrize("name", ["echo", "Echo.py"])
def test_it_can_be_named_in_the_settings(install, name):
    assert "brain=echo.py" in install(ECHO, settings=f'RPS_BRAIN = "{name}"'.encode()).console


def test_one_that_cannot_save_still_remembers_through_a_visit_to_the_menu(install):
    rig = install(ECHO.split("    def dump")[0], brain="echo.py")
    rig.tap("SHRR")
    assert machine_moves(rig) == "PR"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("choose(self):", "choose(self)", "echo.py, line 4: SyntaxError"),
        ("(self.last + 1) % 3", "1 // 0", "echo.py, line 5: ZeroDivisionError"),
        ("(self.last + 1) % 3", "9", "echo.py: ValueError: choose gave 9"),
        ("return (self.last + 1) % 3", "raise SystemExit", "echo.py, line 5: SystemExit"),
        ("last = 0", "import nothing", "echo.py, line 3: ModuleNotFoundError"),
        ("(Brain)", "", "one subclass of Brain, and holds 0"),
    ],
)
def test_a_faulty_file_is_named_and_the_machine_plays_on(install, old, new, words):
    rig = install(ECHO.replace(old, new), brain="echo.py")
    assert words in rig.console
    assert rig.shows("Brain trouble", "echo.py")
    for _ in range(3):
        rig.tap("WP")
    assert rig.played
    assert rig.power_cycle(brain=None).game.totals.rounds == len(rig.played)


def test_a_name_too_long_for_the_save_is_refused(install):
    rig = install(ECHO, "x" * 30 + ".py", brain="x" * 30 + ".py")
    assert "24 letters or fewer" in rig.console
    assert "ready brain=classic" in rig.console
