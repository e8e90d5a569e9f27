"""Reads a settings.toml that is not plain ASCII. It is loaded only for such a file."""

from micropython import const

_UNREADABLE = const("?")  # No file's name has one, so a setting that needs the letter is refused.
# Word processors bring curly quotes and other kinds of space, and Notepad a mark with no width.
_AROUND = " \t\"'\u2018\u2019\u201c\u201d\u201e\xab\xbb\xa0\u202f\u3000"
_UNSEEN = "\ufeff\u200b"


def from_utf16(text: bytes) -> bytes:
    """As UTF-8. A board has no decoder for it."""
    low, result = text[0] == 0xFE, bytearray()
    for at in range(2, len(text) - 1, 2):
        code = text[at + low] | text[at + 1 - low] << 8
        result += (_UNREADABLE if 0xD800 <= code < 0xE000 else chr(code)).encode()
    return bytes(result)


def decode(word: bytes) -> str:
    try:
        text = word.decode()
    except UnicodeError:
        # One of Windows' old code pages. They agree on quotes and spaces, but not on letters.
        text = "".join([_from_code_page(code) for code in word])
    text = "".join([letter for letter in text if letter not in _UNSEEN])
    while text and text[0] in _AROUND:  # A board's `strip` goes by bytes, and would cut letters.
        text = text[1:]
    while text and text[-1] in _AROUND:
        text = text[:-1]
    return text


def _from_code_page(code: int) -> str:
    if code < 128 or code == 0xA0:
        return chr(code)
    return '"' if 0x91 <= code <= 0x94 else _UNREADABLE
