"""Gets over a setting that names a pin which cannot do its job. Imported only then."""

from rps import Any, Iterable, const
from rps.devices import BUTTON_ROLES, pins, rejection
from rps.panels import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Names = dict[str, str]


def go_back(build: "Any", names: "Names", roles: "Iterable[str]", rejections: "list[str]") -> None:
    """Use the usual pins for these roles, and name each setting that had moved one."""
    for role in sorted(roles):
        usual = build.PINS.get(role, "")
        if names.get(role, usual) != usual:
            rejections.append(rejection(f"RPS_{role}_PIN", names.pop(role), usual))
            if usual:
                names[role] = usual


def open_on_usual_pins(
    build: "Any", names: "Names", rejections: "list[str]", error: Exception
) -> Panel:
    """For a display that has failed to open. Raises that error again if this is no better."""
    roles = [role for role in names if role not in BUTTON_ROLES and role != "LED"]
    usual = dict(names)
    go_back(build, usual, roles, [])
    if usual == names:
        raise error
    if isinstance(error, ValueError):  # The chip cannot use those pins, however they are wired.
        go_back(build, names, roles, rejections)
    try:
        panel: Panel = build.open_display(pins(usual))
    except (OSError, RuntimeError, ValueError) as second:
        raise (second if usual == names else error) from None
    go_back(build, names, roles, rejections)
    return panel
