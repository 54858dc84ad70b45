"""Reads C's number, character and string literals."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..base import limits
from ..base.diagnostics import SchemaError
from ..base.source import Span
from ..parse import syntax

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]*)(u?l{0,2}|l{1,2}u)")
_DECIMAL_FLOAT = re.compile(r"((?:[0-9]*\.[0-9]+|[0-9]+\.)(?:e[+-]?[0-9]+)?|[0-9]+e[+-]?[0-9]+)[fl]?")
_HEX_FLOAT = re.compile(r"(0x(?:[0-9a-f]*\.[0-9a-f]+|[0-9a-f]+\.?)p[+-]?[0-9]+)[fl]?")
_PIECE = re.compile(r"[^\\]+|\\(?:[0-7]{1,3}|x[0-9a-fA-F]+|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_ESCAPES = dict(zip("abfnrtv\\'\"?", b"\a\b\f\n\r\t\v\\'\"?"))


class Number(NamedTuple):
    value: int | float
    unsigned_bits: int = 0  # the width at which a negative result wraps; zero if it is signed
    complemented: bool = False  # it comes from `~`, so its leading ones are not a magnitude
    truncated: bool = False  # a division of integers dropped a remainder on the way


def number(span: Span) -> Number:
    text = span.text.lower()
    if match := _INTEGER.fullmatch(text):
        digits, suffix = match.groups()
        value = int(digits, 8) if digits.isdigit() and digits[0] == "0" else int(digits, 0)
        if value >> 64:
            raise SchemaError(span, "this number does not fit in 64 bits")
        bits = 64 if "l" in suffix or value >> 32 else 32
        return Number(value, bits if "u" in suffix else 0)
    if match := _DECIMAL_FLOAT.fullmatch(text) or _HEX_FLOAT.fullmatch(text):
        try:
            real = float.fromhex(match[1]) if "x" in text else float(match[1])
        except OverflowError:
            real = math.inf
        if math.isinf(real):
            raise SchemaError(span, "this number is too large for a double")
        return Number(real)
    advice = None
    if text.isdigit():
        advice = "a leading 0 makes it octal"
    elif re.fullmatch("[0-9]+f", text):
        advice = f"did you mean '{text[:-1]}.0f'?"
    raise SchemaError(span, f"'{span.text}' is not a number", advice)


def character(span: Span) -> Number:
    data = b"".join(islice(_unescape(span), 2))
    if len(data) != 1:
        raise SchemaError(span, "single quotes hold exactly one byte", "text goes in double quotes")
    return Number(data[0])


def text(literal: syntax.Literal) -> bytes:
    """The UTF-8 bytes of adjacent strings."""
    runs = (run for piece in literal.pieces for run in _unescape(piece))
    data = b"".join(islice(runs, limits.TEXT_BYTES + 1))
    if len(data) > limits.TEXT_BYTES:
        raise SchemaError(literal.span, f"this text is longer than the limit of {limits.TEXT_BYTES:,} bytes")
    return data


def _unescape(span: Span) -> Iterator[bytes]:
    """The bytes of each escape, and of each run between escapes."""
    for match in _PIECE.finditer(span.source.text, span.start + 1, span.end - 1):
        piece = match.group()
        try:
            yield _escaped(piece[1:]) if piece[0] == "\\" else piece.encode()
        except (KeyError, ValueError, OverflowError):
            where = Span(span.source, *match.span())
            raise SchemaError(where, "this is not a valid escape", "write '\\\\' for a backslash") from None


def _escaped(code: str) -> bytes:
    if code[0] in "01234567":
        return bytes([int(code, 8)])
    if len(code) == 1:
        return bytes([_ESCAPES[code]])
    value = int(code[1:], 16)
    return bytes([value]) if code[0] == "x" else chr(value).encode()
