import zipfile
from pathlib import Path

import jinja2
import pytest
from bs4 import BeautifulSoup
from hatchling.builders.wheel import WheelBuilder

from rps_tools.classroom import pages

CHECKOUT = Path(__file__).parents[3]
PAGE = pages._TEMPLATES.from_string(
    '{% extends "base.html" %}{% block title %}{{ name }}{% endblock %}'
    '{% block body %}<p title="{{ name }}">{{ name }}</p>{% endblock %}'
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ('"></title><script>x</script> & {{ 1 }}',) * 2,
        ("Zoë\u202e\x1b\udcff", r"Zoë\u202e\x1b\udcff"),
    ],
)
def test_a_name_stays_text(name, text):
    page = BeautifulSoup(pages.render(PAGE, name=name).encode(), "html.parser")
    assert {page.title.text, page.h1.text, page.p.text, page.p["title"]} == {text}
    assert not page.select("script, link, [src], [href]")


def test_a_missing_value_is_an_error_and_not_a_gap():
    with pytest.raises(jinja2.UndefinedError):
        pages.render(PAGE)


def test_the_wheel_holds_every_template(tmp_path):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    wanted = {
        f"rps_tools/classroom/pages/templates/{name}" for name in pages._TEMPLATES.list_templates()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert wanted
        assert wanted <= set(archive.namelist())
