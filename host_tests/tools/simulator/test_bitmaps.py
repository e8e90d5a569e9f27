import random

import pytest

from support.rig import Rig


@pytest.fixture
def bitmaps():
    Rig()
    from rps_tools.simulator import bitmaps

    return bitmaps


def noise(values, seed):
    from displayio import Bitmap

    bitmap, dice = Bitmap(70, 5, values), random.Random(seed)
    for place in range(70 * 5):
        bitmap[place] = dice.randrange(values)
    return bitmap


@pytest.mark.parametrize("values", [2, 4, 16, 256])
def test_rows_at_a_time_give_what_blinkas_pixels_give(bitmaps, values):
    dice, source = random.Random(1), noise(values, 1)
    ours, theirs = noise(values, 2), noise(values, 2)
    for _ in range(200):
        (x1, x2), (y1, y2) = (sorted(dice.choices(range(most + 1), k=2)) for most in (70, 5))
        place, value = (dice.randrange(71), dice.randrange(6)), dice.randrange(values)
        part = {"x1": x1, "y1": y1, "x2": x2, "y2": y2, "skip_source_index": dice.choice((0, None))}
        for bitmap, fill, blit in (
            (ours, bitmaps.fill_region, bitmaps.blit),
            (theirs, bitmaps._fill_pixels, bitmaps._blit_pixels),
        ):
            bitmap._finish_refresh()
            fill(bitmap, x1, y1, x2, y2, value)
            blit(bitmap, source, *place, **part)
        assert (ours._data, ours._dirty_area) == (theirs._data, theirs._dirty_area)


@pytest.mark.parametrize("skip", [None, 0, 1])
def test_an_array_gives_what_blinkas_pixels_give(bitmaps, skip):
    data, ours, theirs = bytes(random.Random(1).choices((0, 1), k=350)), noise(2, 2), noise(2, 2)
    bitmaps.arrayblit(ours, data, 0, 0, 70, 5, skip)
    bitmaps._arrayblit_pixels(theirs, data, 0, 0, 70, 5, skip)
    assert ours._data == theirs._data != noise(2, 2)._data


def test_drawing_off_the_edge_is_refused_as_on_a_board(bitmaps):
    with pytest.raises(ValueError, match="x2 must be 3-70"):
        bitmaps.fill_region(noise(2, 1), 3, 0, 71, 1, 1)
    with pytest.raises(ValueError, match="x must be 0-70"):
        bitmaps.blit(noise(2, 1), noise(2, 1), -1, 0)
