import runpy
from pathlib import Path

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "contact_sheet.py"))


def test_its_taps_still_reach_the_screens_that_are_hard_to_get_to():
    words = "\n".join(words for visit in TOOL["visits"]("pico-ssd1306") for words in visit.screens)
    wanted = ("stars!", "Who is next?", "Hardest to beat", "Hello, TOM!", "Remove TOM", "I will")
    assert [text for text in (*wanted, "Best visit", "Brain trouble") if text not in words] == []
