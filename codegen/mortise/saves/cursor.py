"""Reads the terms of the format's notation, and never reads or allocates past the end of the data."""

from __future__ import annotations

import struct
from collections.abc import Iterator

_END_OF_LIST = 0xFFFFFFFF
_LONGEST_NAME = 255
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}


class SaveError(Exception):
    """Why a file is refused, in one line."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise SaveError(f"it is damaged: {fault}")


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def escape(text: str) -> str:
    """Makes text safe on a terminal. Different texts stay different."""
    if text.isprintable() and "\\" not in text and '"' not in text:
        return text
    return "".join(map(_escape_character, text))


def _escape_character(character: str) -> str:
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    code = ord(character)
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:
        return f"\\x{code & 0xFF:02x}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


class Cursor:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    @property
    def left(self) -> int:
        return len(self.data) - self.at

    def take(self, size: int) -> bytes:
        start = self.at
        self.at += size
        require(self.at <= len(self.data), "a part is longer than what holds it")
        return self.data[start : self.at]

    def number(self, size: int = 4, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), "little", signed=signed)

    def numbers(self, count: int) -> tuple[int, ...]:
        data = self.take(4 * count)
        return struct.unpack(f"<{count}I", data)

    def flag(self) -> bool:
        number = self.number(1)
        require(number <= 1, "a flag is neither 0 nor 1")
        return number == 1

    def text(self) -> bytes:
        end = self.data.find(0, self.at)
        require(end >= 0, "a text has no end")
        return self.take(end + 1 - self.at)[:-1]

    def name(self) -> str:
        """It is escaped here, so it is safe wherever it is printed."""
        text = self.text()
        require(len(text) <= _LONGEST_NAME and min(text, default=32) >= 32, "a name is not a name")
        return escape(decode(text))

    def array(self) -> range:
        """The positions of an array whose items take at least a byte each."""
        count = self.number()
        require(count <= self.left, "an array has more items than bytes")
        return range(count)

    def items(self) -> Iterator[int]:
        """Yields the u32 that starts each item of a list. The caller reads the rest of the item."""
        return iter(self.number, _END_OF_LIST)

    def indexes(self) -> list[int]:
        """The members of a set, ascending."""
        members: list[int] = []
        least = 0
        for word in self.items():
            bits = self.number(8)
            require(word >= least and bits, "a set has an empty word, or one out of order")
            members += [64 * word + bit for bit in range(bits.bit_length()) if bits >> bit & 1]
            least = word + 1
        return members
