"""Reads a screen from its pixels alone, as a person would."""

import re

from rps.drawing.layout import lay_out
from rps_tools.common.paths import RPS_PACKAGE

HANDS = ["rock", "paper", "scissors", "unknown", "cup", "flag", "cup"]
VERDICTS = ["draw", "win", "loss", "versus"]


def art(name):
    lines = (RPS_PACKAGE / "art" / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith(";")]


FONT = art("font.txt")
PICTURES = {"✊": 96, "✋": 97, "✌": 98, "★": 99}  # How tests write the font's little pictures.


def lettering(text):
    cells = [divmod(PICTURES.get(letter, ord(letter) - 32), 16) for letter in text]
    return [
        "".join(
            FONT[8 * row + y][8 * column : 8 * column + 8].rstrip(",") for row, column in cells
        )[:-1]
        for y in range(8)
    ]


def enlarged(rows, scale):
    return ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]


class Glass:
    def __init__(self, screen):
        self.screen = screen
        self.layout = lay_out(*screen().size)

    def dots(self):
        screen, scale = self.screen().convert("L"), self.layout.scale
        flat = screen.tobytes().translate(b"." + b"#" * 255).decode()
        return [
            flat[y * screen.width : (y + 1) * screen.width : scale]
            for y in range(0, screen.height, scale)
        ]

    def find(self, shape):
        """The x of each place where exactly this shape is lit."""
        return [x for x, _ in self.places(shape)]

    def places(self, shape):
        rows = self.dots()
        anchor = max(range(len(shape)), key=lambda y: shape[y].count("#"))
        return [
            (found.start(), top)
            for top in range(len(rows) - len(shape) + 1)
            for found in re.finditer(f"(?={re.escape(shape[anchor])})", rows[top + anchor])
            if all(rows[top + y].startswith(line, found.start()) for y, line in enumerate(shape))
        ]

    def where(self, text):
        """The x and y of each place where it is written."""
        shape = lettering(text)
        # Another line may use a last row that this one leaves blank.
        return self.places(shape if "#" in shape[-1] else shape[:-1])

    def shows(self, *texts):
        return all(self.where(text) for text in texts)

    def reads(self, sentence):
        """Is the sentence on screen, however it is wrapped?"""
        return self.shows(*sentence.split())

    def hands(self):
        """The names of the pictures on the left and the right."""
        layout, sheet, seen = self.layout, art("hands.txt"), [None, None]
        for place, name in enumerate(HANDS):
            shape = enlarged(sheet[24 * place : 24 * place + 24], layout.hand_scale)
            while "#" not in shape[-1]:  # A hand may have bobbed down towards the words.
                shape.pop()
            if any(x < layout.width // 4 for x in self.find(shape)):
                seen[0] = name
            mirrored = [row[::-1] for row in shape] if place < 3 else shape
            if any(x >= layout.width // 2 - 2 for x in self.find(mirrored)):
                seen[1] = name
        return tuple(seen)

    def verdict(self):
        if self.layout.compact:
            words = zip(VERDICTS, ("TIE", "YOU WIN", "I WIN", "vs"), strict=True)
            return next((name for name, word in words if self.shows(word)), None)
        sheet = art("verdicts.txt")
        for at, name in enumerate(VERDICTS):
            if self.find(sheet[16 * at : 16 * at + 14]):  # Words may begin in its last rows.
                return name
        return None

    def shows_score(self, wins, losses):
        middle = self.layout.width // 2
        left, right = (self.find(enlarged(lettering(str(n)), 2)) for n in (wins, losses))
        return any(x < middle for x in left) and any(x > middle for x in right)
