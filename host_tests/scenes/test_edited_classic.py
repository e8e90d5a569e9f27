"""building.md invites people to edit classic.py on the drive."""

import re

import pytest

from rps_tools.common.paths import RPS_PACKAGE
from rps_tools.own_brains import check
from support.computer import put
from support.rig import Rig

PATH = "lib/rps/brains/classic.py"
SOURCE = (RPS_PACKAGE / "brains" / "classic.py").read_text()


def without(*methods):
    return re.sub(rf"(?s)    def ({'|'.join(methods)})\(.*?(?=    def |\Z)", "", SOURCE)


def with_counts(size):
    numbers = {"81": size, "27": size // 3, "80": size - 1, "83": size + 2, "82": size + 1}
    source = re.sub(r"\b(81|27|80|83|82)\b", lambda old: str(numbers[old[0]]), SOURCE)
    return source if size < 256 else source.replace("(self.register, self", "(0, self")


DRAWN = {
    "counts renamed": SOURCE.replace("self.counts", "self.tally"),
    "class renamed": SOURCE.replace("class Classic", "class Mine"),
    "saved by Notepad": "\ufeff" + SOURCE.replace("\n", "\r\n"),
}
NOT_DRAWN = {
    "27 counts": with_counts(27),
    "243 counts": with_counts(243),
    "no table": without("count_table"),
    "a table left behind": SOURCE.replace("return self.counts,", "return self.tally,"),
    "no save": without("dump", "load"),
}
BROKEN = {
    "SyntaxError": SOURCE.replace("def choose(self) -> int:", "def choose(self)"),
    "AttributeError": SOURCE.replace("rock = self.counts", "rock = self.tally"),
    "IndexError": SOURCE.replace("[address + PAPER]", "[address + 99]"),
    "ValueError": SOURCE.replace("return self.randrange(3)", "return 3").replace(
        "return counter(self.expected)", "return 3"
    ),
}


def edited(rig, source):
    rig.close()
    put(rig.bench.drive, {PATH: source.encode()})
    return rig.power_cycle()


def read_notices(rig):
    while rig.controller.notices:
        rig.tap("WP")


@pytest.fixture
def used(tmp_path):
    """Ann has left some rounds uncounted and some saved, and the guest is watching it learn."""
    rig = Rig(drive=tmp_path)
    rig.seat("ANN")
    rig.play_draws(9)
    rig.controller.store.compact()
    rig.play_draws(9)
    rig.seat("")
    rig.open("Watch it learn")
    rig.tap("RPSRP")
    return rig


@pytest.mark.parametrize("edit", DRAWN | NOT_DRAWN)
def test_any_sound_edit_plays_and_the_view_draws_it_or_says_that_it_cannot(used, edit):
    rig = edited(used, (DRAWN | NOT_DRAWN)[edit])
    for _ in range(3):
        rig.run(100)
        read_notices(rig)
        rig.tap("R")
    rig.controller.store.compact()
    read_notices(rig)
    rig.open("Open hand")
    rig.tap("RPH")
    rig.seat("ANN")
    rig.run(100)
    read_notices(rig)
    rig.tap("S")
    assert (rig.played[-1], rig.game.brain_name) == ("S", "classic")
    assert ("I cannot draw this classic.py" in rig.console) == (edit in NOT_DRAWN)
    assert rig.game.is_watched == (edit in DRAWN)
    assert not re.findall("Oops|Traceback|random", rig.console)


def test_counts_that_are_too_many_to_keep_for_everyone_do_not_stop_the_save(tmp_path):
    rig = edited(Rig(drive=tmp_path), with_counts(2187))
    for name in ("A", "B", "C", "D", "A"):
        rig.seat(name)
        rig.play_draws(5)
        rig.controller.store.compact()
    assert rig.power_cycle().game.totals.rounds == 25
    assert rig.game.current_brain().counts[0] == 7


@pytest.mark.parametrize("error", BROKEN)
def test_a_broken_edit_is_named_random_plays_and_undoing_it_brings_the_counts_back(used, error):
    used.tap("H" + "R")
    counts = bytes(used.game.current_brain().counts)
    rig = edited(used, BROKEN[error])
    read_notices(rig)
    assert re.search(rf"classic\.py(, line \d+)?: {error}.* So random plays for now", rig.console)
    rig.tap("RP")
    assert (rig.played, rig.game.brain_name, "Oops" in rig.console) == ("RP", "random", False)
    rig.controller.store.compact()
    assert edited(rig, SOURCE).game.current_brain().counts == counts


def test_paper_at_power_on_leaves_an_edited_classic_out(tmp_path):
    put(tmp_path, {PATH: b"raise KeyboardInterrupt"})
    rig = Rig(drive=tmp_path, wire=lambda bench: bench.closed.__setitem__(1, True))
    assert (rig.shows("Brain files off"), rig.game.brain_name) == (True, "random")


@pytest.mark.parametrize("edit", ["class renamed", "27 counts", "no table", *BROKEN])
def test_rps_check_agrees_with_the_machine(tmp_path, edit):
    (tmp_path / "classic.py").write_text((DRAWN | NOT_DRAWN | BROKEN)[edit])
    findings = check.examine(tmp_path / "classic.py")
    assert bool(findings.faults) == (edit in BROKEN), findings.faults
