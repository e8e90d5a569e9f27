import re
import runpy
import shlex
from itertools import groupby
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from rps_tools import cli
from rps_tools.common import builds
from support.rig import Rig

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DRAWER = runpy.run_path(str(ROOT / "tools" / "draw_pictures.py"))
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        destination = page.parent / target if target else page
        assert destination.exists(), target
        assert not anchor or anchor in anchors(destination), f"{target}#{anchor}"


def test_every_rps_command_in_the_docs_parses():
    joined = "\n".join(map(text, PAGES)).replace("\\\n", " ")
    blocks = "".join(re.findall(r"^ *```\w*\n(.*?)^ *```", joined, re.M | re.S))
    lines = re.findall(r"^ *(?:rps|python3 tools/run.py(?! test)) (.*)", blocks, re.M)
    assert len(lines) > 20
    for line in lines:
        # `echo` is the brain that a reader adds.
        assert cli.parse(shlex.split(line.replace("echo", "random"), comments=True)).run


@pytest.mark.parametrize("name", DRAWER["PICTURES"])
def test_the_screenshots_show_todays_screens(name):
    shown = Image.open(DRAWER["IMAGES"] / name).convert("RGB")
    assert DRAWER["draw"](name) == shown, "run: python tools/draw_pictures.py"


def test_the_film_shows_todays_game():
    with Image.open(DRAWER["IMAGES"] / DRAWER["FILM"]) as film:
        shown = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(film)]
    drawn = [frame for frame, _ in groupby(frame.tobytes() for frame in DRAWER["film"]())]
    assert len(drawn) > 20
    assert list(map(hash, drawn)) == list(map(hash, shown)), "run: python tools/draw_pictures.py"


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/([^)#]*)", text(ROOT / "README.md").split("## The manual")[1])
    assert sorted(listed) == sorted(page.name for page in (ROOT / "docs").glob("[!.]*.*"))


def test_the_boards_page_lists_every_build_and_its_example_plays(tmp_path):
    page = text(ROOT / "docs" / "boards.md")
    assert sorted(re.findall(r"^\| `([a-z][a-z\d-]+)` \|", page, re.M)) == builds.names()
    (tmp_path / "qtpy.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    rig = Rig(str(tmp_path / "qtpy.py"))
    rig.tap("RPS")
    assert rig.played == "RPS"
