"""Writes a save's tree for people, with values spelled as in the runtime's dumps."""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Iterator

from .cursor import escape
from .reader import Save
from .tree import Float, Handle, Link, Members, Node, Struct, Table, Word
from .values import decoded

_WIDTH = 100  # A longer array or set gets a line for each item.
_FLOAT = struct.Struct("<f")
_USUAL_NANS = (Float(0x7FC00000, 4), Float(0x7FF8000000000000, 8))


def number_of(real: Float) -> float:
    number: float = struct.unpack("<f" if real.size == 4 else "<d", real.bits.to_bytes(real.size, "little"))[
        0
    ]
    return number


@functools.lru_cache(maxsize=4096)
def float_text(real: Float) -> str:
    """Enough digits to give these bits again. A NaN is spelled as in a scene."""
    number = number_of(real)
    if math.isnan(number):
        return "nan" if real in _USUAL_NANS else f"nan:{real.bits:x}"
    if real.size == 4 and math.isfinite(number):
        # Rounding the largest floats to few digits can pass the largest.
        for digits in range(6 if abs(number) < 3.4e38 else 8, 10):
            rounded = float(f"{number:.{digits}g}")
            if _FLOAT.unpack(_FLOAT.pack(rounded))[0] == number:
                return repr(rounded).removesuffix(".0")
    return repr(number).removesuffix(".0")


def hash_text(save: Save) -> Word | None:
    return None if save.hash is None else Word(f"{save.hash:#018x}")


def text_of(node: Node) -> str:
    """Any node, on one line."""
    if isinstance(node, Float):
        return float_text(node)
    if isinstance(node, int):
        return str(node).lower()
    if isinstance(node, str):
        return node if isinstance(node, Word) else f'"{escape(node)}"'
    if isinstance(node, Handle):
        return f"{node.kind} {node.number}:{node.generation}" if node.number or node.generation else "null"
    if isinstance(node, Link):
        return f"{text_of(node.source)} {'with' if node.symmetric else 'to'} {text_of(node.target)}"
    if isinstance(node, (list, Table)):
        return _in_braces(_items(node))
    return text_of(decoded(node))


def step_text(table: Table, key: Node) -> str:
    """How a path or a designator names an entry: `.name` or `[key]`."""
    return f".{key}" if isinstance(key, str) and not isinstance(table, Members) else f"[{text_of(key)}]"


def _items(node: list[Node] | Table) -> list[str]:
    if isinstance(node, (list, Members)):
        return [text_of(item) for item in node]
    if isinstance(node, Struct) and node.positional:
        return [text_of(value) for value in node.values()]
    return [f"{step_text(node, key)} = {text_of(value)}" for key, value in node.items()]


def _in_braces(items: list[str]) -> str:
    return "{" + ", ".join(items) + "}"


def _is_blank(node: Node) -> bool:
    if not isinstance(node, Table) or isinstance(node, Struct):
        return False
    return all(map(_is_blank, node.values()))


def _lines(key: Node, node: Node, margin: str) -> Iterator[str]:
    heading, node = margin + (key if isinstance(key, str) else text_of(key)), decoded(node)
    if isinstance(node, (list, Members)):
        items = _items(node)
        if sum(map(len, items)) + 2 * len(items) <= _WIDTH:
            yield f"{heading} {_in_braces(items)}"
        else:
            yield heading
            yield from (f"{margin}  {item}" for item in items)
    elif not isinstance(node, Table) or (isinstance(node, Struct) and node):
        yield f"{heading} {text_of(node)}"
    else:
        yield heading
        for inner_key, inner in node.items():
            if not _is_blank(inner):
                yield from _lines(inner_key, inner, margin + "  ")


def lines_of(save: Save) -> Iterator[str]:
    yield f"format {save.format}"
    if save.hash is not None:
        yield f"hash {hash_text(save)}"
    for name, part in [*save.world.items(), ("schema", save.schema)]:
        if name == "entities" and isinstance(part, Table):
            for handle, entity in part.items():
                yield from _lines(handle, entity, "")
        elif not _is_blank(part):
            yield from _lines(name, part, "")
