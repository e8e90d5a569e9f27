"""This package renders standalone web pages: one file each, with no script and nothing to fetch.

A page is a template in templates/ that extends base.html and fills its `title` and `body` blocks.
"""

import re
from pathlib import Path

import jinja2

from rps_tools.common import outputs
from rps_tools.common.user_text import counted, shown


def _as_text(value: object) -> object:
    """Escaping leaves control codes in, and some of those turn the rest of a line around."""
    return shown(value) if isinstance(value, str) and not hasattr(value, "__html__") else value


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["counted"] = counted


def kind(name: str, selector: str, suffixes: tuple[str, ...] = ()) -> outputs.Kind:
    """Each of our pages is told by a selector that only its style has."""
    start = rf"{outputs.OUR_PAGE}.*\n{re.escape(selector)} {{"
    return outputs.Kind(name, outputs.matching(start.encode()), suffixes)


def render(template: str, **values: object) -> str:
    """Every value is shown as text on one line, whatever it holds."""
    return _TEMPLATES.get_template(template).render(values)


def write(path: Path, template: str, **values: object) -> None:
    outputs.write(path, render(template, **values))
