"""This module works out where everything goes on a display of any size."""

from micropython import const

_WIDEST = const(160)  # On a wider display, the rest is margin.


class Layout:
    """A layout is positions, in pixels before scaling.

    It has no methods, so that this module's code can be unloaded once the start is over.
    """

    HAND_SIZE = (32, 24)
    VERDICT_SIZE = (24, 16)

    scale: int
    width: int
    height: int
    margin: int
    text_width: int
    compact: bool  # 128x32 has one line for the reason and the button names, which take turns.
    top: int
    keys_y: int  # The keys are the names of the buttons, along the bottom.
    has_key_rule: bool  # Is there room for a dotted line above them?
    # The table.
    score_x: int
    score_y: int
    hand_scale: int
    hand_x: int
    hand_y: int
    machine_hand_y: int
    verdict_y: int
    round_y: int
    reason_y: int
    why_y: int  # The reason's second line. If this equals keys_y, the two take turns.
    # A page.
    title_y: int
    line_ys: "list[int]"


def lay_out(width: int, height: int) -> Layout:
    layout = Layout()
    layout.scale = scale = max(1, min(width // 120, height // 64))
    layout.width = width = width // scale
    layout.height = height = height // scale
    used = min(width, _WIDEST)
    layout.margin = (width - used) // 2 + max(2, (used - 120) // 6)
    layout.text_width = width - 2 * layout.margin
    layout.compact = height < 64
    if layout.compact:
        _lay_out_compact(layout)
    else:
        _lay_out_table(layout)
        _lay_out_page(layout)
    return layout


def _lay_out_compact(layout: Layout) -> None:
    layout.top = top = (layout.height - 32) // 2
    layout.hand_scale, layout.hand_x, layout.score_x = 1, layout.margin - 2, layout.width // 2 - 31
    layout.score_y = layout.hand_y = layout.machine_hand_y = layout.title_y = top
    layout.round_y = layout.verdict_y = top + 16
    layout.keys_y = layout.reason_y = layout.why_y = top + 24
    layout.line_ys = [top + 8, top + 16]
    layout.has_key_rule = False


def _lay_out_table(layout: Layout) -> None:
    # At 128x64 most rows start at multiples of 8, as an OLED is sent in bands of that height.
    # No text crosses the gap that a two-colour one has at 16.
    width, height, margin = layout.width, layout.height, layout.margin
    tall = height >= 176 and width < _WIDEST  # The machine's hand goes above the player's.
    layout.hand_scale = 2 if tall or (height >= 112 and width >= _WIDEST) else 1
    hand = layout.HAND_SIZE[1] * layout.hand_scale
    hands = 2 * hand + 24 if tall else hand
    slack = height - 40 - hands
    layout.top = top = min(slack, 2 + slack // 12)
    leading = min(slack // 8, 4)
    gap = max(0, slack - 2 * top - leading) // 3

    layout.score_x, layout.score_y = margin, top
    layout.hand_x = margin if tall else max(3, (width - 2 * 32 * layout.hand_scale - 44) // 2)
    layout.machine_hand_y = top + 16 + gap
    layout.hand_y = layout.machine_hand_y + hands - hand
    layout.verdict_y = layout.machine_hand_y + (hands - 24) // 2
    layout.round_y = layout.verdict_y + 16
    layout.reason_y = layout.machine_hand_y + hands + gap
    layout.why_y = layout.reason_y + 8 + leading
    layout.keys_y = max(layout.why_y + 8, height - top - 8)
    layout.has_key_rule = layout.keys_y - layout.why_y >= 13
    if slack < 12:  # Three rows of text would touch each other, and the hands.
        layout.why_y = layout.keys_y = height - 8 - top // 2
        layout.reason_y = layout.why_y - 11


def _lay_out_page(layout: Layout) -> None:
    layout.title_y = max(layout.top, 3)
    pitch = min(10 + (layout.height - 64) // 16, 16)
    first = layout.title_y + pitch + 3
    layout.line_ys = list(range(first, layout.keys_y - 9 - 4 * layout.has_key_rule, pitch))[:10]


def with_pictures(text: str) -> str:
    """Words such as R, RPS and R>P>S become little pictures of those moves."""
    words = text.split(" ")
    for place, word in enumerate(words):
        if not word.strip("RPS>.,:"):
            words[place] = word.replace("R", "\1").replace("P", "\2").replace("S", "\3")
    return " ".join(words)
