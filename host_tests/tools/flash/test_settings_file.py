import tomllib

import pytest

from rps_tools.common.errors import CommandError
from rps_tools.flash import settings

LINE = b"CIRCUITPY_PYSTACK_SIZE = 4096"
BOM = b"\xef\xbb\xbf"


@pytest.mark.parametrize("existing", [None, b""])
def test_a_new_file_opens_with_a_comment_and_sets_only_the_stack_and_the_heap(existing):
    content = settings.updated(existing)
    assert content.startswith(b"#")
    assert tomllib.loads(content.decode()) == {
        "CIRCUITPY_HEAP_START_SIZE": 98304,
        "CIRCUITPY_PYSTACK_SIZE": 4096,
    }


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
    assert settings.updated(existing) == expected % LINE
    assert settings.updated(expected % LINE) == expected % LINE


def test_the_users_own_stack_size_stands_with_a_warning_if_it_is_small():
    small, large = (b"# mine\r\n\tCIRCUITPY_PYSTACK_SIZE=%d # why\r\n" % n for n in (2000, 8192))
    assert (settings.updated(small), settings.updated(large)) == (small, large)
    assert "to 2000" in settings.warnings(small)[0]
    assert settings.warnings(large) == []


def test_utf16_is_refused_and_not_mangled():
    with pytest.raises(CommandError, match="UTF-16"):
        settings.updated("A = 1\n".encode("utf-16"))


def test_a_line_that_powershell_has_appended_in_utf16_is_no_obstacle():
    content = settings.updated(None) + 'RPS_BRAIN = "random"\r\n'.encode("utf-16-le")
    assert settings.updated(content) == content
