"""Schema files as text, and places in them."""

from __future__ import annotations

import bisect
import codecs
import os
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class EncodingError(Exception):
    """The bytes of a file are not text."""


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # A schema starts with ASCII, so UTF-16 without a mark shows in its first two characters.
    if re.match(rb"(?:[^\0]\0){2}", data):
        return "utf-16-le"
    if re.match(rb"(?:\0[^\0]){2}", data):
        return "utf-16-be"
    return None


def _decode(data: bytes) -> tuple[str, bool]:
    """Returns the text, and whether its encoding is a guess."""
    encoding = _wide_encoding(data)
    if encoding:
        try:
            return data.decode(encoding), False
        except UnicodeDecodeError:
            raise EncodingError(f"it looks like {encoding[:6].upper()} but is damaged") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8"), False
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace"), True


def file_name(path: Path) -> Path:
    """The last part of a path as generated code spells it: its bytes as UTF-8, in every locale."""
    return Path(os.fsencode(path.name).decode(errors="surrogateescape"))


def on_disk(name: str) -> str:
    """The reverse, for a name that a schema or generated code spells."""
    return os.fsdecode(name.encode())


class Source:
    """One file, with every kind of line end turned into a line feed."""

    def __init__(self, path: Path, data: bytes) -> None:
        text, self.encoding_guessed = _decode(data)
        if "\0" in text:
            raise EncodingError("it holds NUL bytes, so it is not a text file")
        self.path = path
        self.text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect.bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


class Span(NamedTuple):
    """A range of a file, as offsets into its text."""

    source: Source
    start: int
    end: int

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)

    def just_after(self) -> Span:
        return Span(self.source, self.end, self.end)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]
