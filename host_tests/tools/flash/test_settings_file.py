import tomllib

import pytest

from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.flash import settings
from support.computer import put, tree

LINE = b"CIRCUITPY_PYSTACK_SIZE = 4096"
BOM = b"\xef\xbb\xbf"
HEAP = b"CIRCUITPY_HEAP_START_SIZE = 98304"
PICO, WIO = builds.load(builds.REFERENCE), builds.load("wio-terminal")


def updated(existing):
    return settings.updated(existing, PICO)


@pytest.mark.parametrize("name", builds.names())
def test_a_new_file_opens_with_a_comment_and_sets_the_stack_and_only_an_rp2s_heap(name):
    content = settings.updated(b"", builds.load(name))
    expected = {"CIRCUITPY_PYSTACK_SIZE": 4096}
    if name not in ("feather-reverse-tft", "m5stack-core", "wio-terminal"):
        expected["CIRCUITPY_HEAP_START_SIZE"] = 98304
    assert content.startswith(b"#")
    assert tomllib.loads(content.decode()) == expected


def test_every_everyday_setting_is_there_to_be_switched_on(tmp_path):
    switched_on = settings.new_file(PICO).replace(b"# RPS_", b"RPS_")
    everyday = {"MATCH", "BRAIN", "BUZZER_PIN", "PIXELS_PIN", "PIXELS", "EXHIBIT", "LOG_FILE"}
    assert {f"RPS_{name}" for name in everyday} <= tomllib.loads(switched_on.decode()).keys()
    (tmp_path / "all.toml").write_bytes(switched_on)
    assert settings.read_own(tmp_path / "all.toml", PICO, ()) == switched_on


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_our_heap_line_is_taken_out_on_another_chip_and_the_users_own_is_not(newline):
    ours = settings.new_file(PICO).replace(b"\n", newline)
    clean = b"".join(line for line in ours.splitlines(True) if b"heap" not in line.lower())
    assert settings.updated(ours, WIO) == clean
    assert settings.updated(ours, PICO) == ours
    theirs = clean + HEAP + b"0" + newline
    assert settings.updated(theirs, WIO) == theirs


@pytest.mark.parametrize(
    ("content", "build", "expected"),
    [
        (LINE + b"\n" + HEAP, PICO, []),
        (LINE + b"\n" + HEAP, WIO, [(True, "corrupts")]),
        (LINE + b"\n" + HEAP + b"0", PICO, [(True, "corrupts")]),
        (LINE + b"\n" + HEAP[:-1], WIO, [(False, "corrupts")]),
        (b"\tCIRCUITPY_PYSTACK_SIZE=8192 # why\r\n", PICO, []),
        (b"CIRCUITPY_PYSTACK_SIZE = 0x1000", PICO, []),
        (b"CIRCUITPY_PYSTACK_SIZE = 2000", PICO, [(False, "is small")]),
        (b"CIRCUITPY_PYSTACK_SIZE = 05000", PICO, [(False, "is small")]),
        (b'CIRCUITPY_PYSTACK_SIZE = "4096"\n' + LINE, PICO, [(True, "ignores")]),
        (b"CIRCUITPY_PYSTACK_SIZE = 4_096", PICO, [(True, "ignores")]),
        (b"CIRCUITPY_PYSTACK_SIZE =\n4096", PICO, [(True, "ignores")]),
        (b"[a]\n" + LINE, PICO, [(True, "is not set")]),
    ],
)
def test_circuitpythons_own_lines_are_read_as_it_reads_them(content, build, expected):
    found = settings.problems(content, build.board_ids)
    for problem, (is_fault, words) in zip(found, expected, strict=True):
        assert (problem.is_fault, words in problem.fact) == (is_fault, True)


@pytest.mark.parametrize(
    ("existing", "expected"),
    [
        (b"A = 1\n", b"A = 1\n%s\n"),
        (b"A = 1", b"A = 1\n%s\n"),
        (BOM + b"# mine\r\nA = 1\r\n", BOM + b"# mine\r\nA = 1\r\n%s\r\n"),
        (b"# caf\xe9\n", b"# caf\xe9\n%s\n"),
        (b"A = 1\rB = 2\r", b"A = 1\rB = 2\r\n%s\n"),
        (b"A = 1\n\n  [wifi]\nB = 2\n", b"A = 1\n\n%s\n  [wifi]\nB = 2\n"),
        (b"[wifi]\nB = 2\n", b"%s\n[wifi]\nB = 2\n"),
        (b"OLD_CIRCUITPY_PYSTACK_SIZE = 1\n", b"OLD_CIRCUITPY_PYSTACK_SIZE = 1\n%s\n"),
        # CircuitPython sees none of these three.
        (b"# " + LINE + b"\n", b"# " + LINE + b"\n%s\n"),
        (b"[a]\n" + LINE, b"%s\n[a]\n" + LINE),
        (BOM + LINE + b"\n", BOM + LINE + b"\n%s\n"),
    ],
)
def test_one_line_is_added_where_circuitpython_sees_it(existing, expected):
    assert updated(existing) == expected % LINE
    assert updated(expected % LINE) == expected % LINE


def test_what_the_user_got_wrong_stands_with_a_warning(computer):
    theirs = {"settings.toml": b'CIRCUITPY_PYSTACK_SIZE = "4096"', "Settings.toml.txt": b""}
    put(drive := computer.plug_drive(), theirs)
    output = computer.succeeds("flash", "--board", PICO.name)
    assert "no quotes" in output
    assert "settings.toml.txt is not read" in output
    assert theirs.items() <= tree(drive).items()


def test_utf16_is_refused_and_not_mangled():
    with pytest.raises(CommandError, match="UTF-16"):
        updated("A = 1\n".encode("utf-16"))


def test_a_line_that_powershell_has_appended_in_utf16_is_no_obstacle():
    content = updated(b"") + 'RPS_BRAIN = "random"\r\n'.encode("utf-16-le")
    assert updated(content) == content
