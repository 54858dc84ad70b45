"""Breaks the long lines of generated code, so that templates need not know how long a name is."""

from __future__ import annotations

import re

COLUMNS = 110

_LITERAL = r"""'.'|"(?:[^"\\]|\\.)*["]"""
_UP_TO_COMMA = re.compile(rf"""(?:{_LITERAL}|[^",]|,(?! ))+,?""")
_BRACKET = re.compile(rf"{_LITERAL}|[(){{}}]")
_SHORT_GROUP = 84


def wrap(code: str) -> str:
    lines = code.split("\n")
    return "\n".join(
        line if len(line) <= COLUMNS else _wrap_line(line, in_macro=before.endswith("\\"))
        for before, line in zip(["", *lines], lines)
    )


def _unclosed(text: str) -> list[int]:
    """The columns just after the brackets that the text opens and does not close."""
    columns = []
    for match in _BRACKET.finditer(text):
        if match[0] in "({":
            columns.append(match.end())
        elif match[0] in ")}" and columns:
            columns.pop()
    return columns


def _wrap_line(line: str, in_macro: bool) -> str:
    text = line.lstrip()
    if text.startswith(("//", "/*", "* ", "#")) or "///<" in text:
        return line
    first, *rest = _UP_TO_COMMA.findall(line)
    pieces: list[str] = []
    for piece in rest:
        # A short inner call or list stays on one line.
        if pieces and len(pieces[-1]) + len(piece) <= _SHORT_GROUP and _unclosed(pieces[-1]):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    column = next(iter(_unclosed(first)), COLUMNS)
    aligns = column + max(map(len, pieces), default=0) <= COLUMNS
    indent = " " * (column if aligns else len(line) - len(text) + 4)
    lines = [first]
    for piece in pieces:
        if len(lines[-1]) + len(piece) <= COLUMNS:
            lines[-1] += piece
        else:
            lines.append(indent + piece.lstrip())
    return (" \\\n" if in_macro else "\n").join(lines)
