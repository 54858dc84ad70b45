"""Writes a save's tree as JSON that any parser reads with nothing lost."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator

from .as_text import float_text, hash_text, number_of
from .reader import Save
from .tree import Float, Handle, Link, Links, Members, Node, Table
from .values import decoded

_LARGEST_EXACT = 2**53 - 1  # for the many parsers that read every number as a double
_STRAY_BYTE = re.compile("([\udc80-\udcff])")


def _handle(handle: Handle) -> str:
    return f"{handle.number}:{handle.generation}"


def _key(key: Node) -> str:
    return _handle(key) if isinstance(key, Handle) else str(key)


def _text(text: str) -> object:
    """As in a scene, text that is not UTF-8 is a list of strings and bytes."""
    pieces = _STRAY_BYTE.split(text)
    if len(pieces) == 1:
        return text
    return [ord(piece) & 0xFF if at % 2 else piece for at, piece in enumerate(pieces) if piece]


def _link(link: Node, value: Node) -> object:
    assert isinstance(link, Link)
    ends = {"from": _handle(link.source), "to": _handle(link.target)}
    return {**ends, "symmetric": link.symmetric, "value": plain(value)}


def plain(node: Node) -> object:
    """A node in the types of Python's `json`."""
    node = decoded(node)
    if isinstance(node, Float):
        return float(float_text(node)) if math.isfinite(number_of(node)) else float_text(node)
    if isinstance(node, int):
        return node if abs(node) <= _LARGEST_EXACT else str(node)
    if isinstance(node, str):
        return _text(node)
    if isinstance(node, Handle):
        return _handle(node) if node.number or node.generation else None
    if isinstance(node, Links):
        return [_link(link, value) for link, value in node.items()]
    if isinstance(node, (list, Members)):
        return [plain(item) for item in node]
    if isinstance(node, Table):
        return {_key(key): plain(value) for key, value in node.items()}
    return node


def lines_of(save: Save) -> Iterator[str]:
    """Each entity, and each entry of the other parts, has a line."""
    parts = {"format": save.format, "hash": hash_text(save), **save.world, "schema": save.schema}
    yield "{"
    for name, part in parts.items():
        comma = "" if part is save.schema else ","
        if part and isinstance(part, Table) and not isinstance(part, Members):
            yield f'  "{name}": {{'
            for count, (key, value) in enumerate(part.items(), 1):
                yield f"    {json.dumps(_key(key))}: {json.dumps(plain(value))}{',' * (count < len(part))}"
            yield f"  }}{comma}"
        else:
            yield f'  "{name}": {json.dumps(plain(part))}{comma}'
    yield "}"
