"""This module renders text for the window, in whichever of the computer's fonts has its letters."""

import unicodedata
from functools import cache

from rps_tools.simulator.sdl import pygame

_SHRINK = 0.6875  # pygame draws its own font this much smaller than any other.


def render(text: str, size: float, color: str, widest: int) -> pygame.Surface:
    foreign = [letter for letter in text if letter.isalpha() and not letter.isascii()]
    path = _font_with(frozenset(foreign))
    font = pygame.font.Font(path, max(1, round(size * (_SHRINK if path else 1))))
    if foreign:  # So that letters join as they should. Most scripts' tags begin their names.
        font.set_script(unicodedata.name(foreign[0], "LATN").ljust(4)[:4].title())
        if unicodedata.bidirectional(foreign[0]) in ("R", "AL"):
            font.set_direction(pygame.DIRECTION_RTL)
    try:
        label = font.render(text, True, color)
    except pygame.error:  # It has no width.
        return pygame.Surface((0, 0))
    excess = label.get_width() / max(widest, 1)
    return pygame.transform.smoothscale_by(label, 1 / excess) if excess > 1 else label


_found: list[str | None] = [None]  # None is pygame's own. These are tried first.


@cache
def _font_with(letters: frozenset[str]) -> str | None:
    if not letters:
        return None
    import pygame.freetype

    pygame.freetype.init()
    for path in (*_found, *map(pygame.font.match_font, sorted(pygame.font.get_fonts()))):
        try:
            if all(pygame.freetype.Font(path, 12).get_metrics("".join(letters))):
                _found.append(path)
                return path
        except (OSError, pygame.error):  # It is not a font that can be drawn at any size.
            continue
    return None
