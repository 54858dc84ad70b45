"""Lists every difference between the trees of two saves."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .as_text import hash_text, number_of, step_text, text_of
from .reader import Save
from .tree import Float, Node, Table, Word
from .values import Encoded, decoded

_ABSENT = Word("absent")


class Difference(NamedTuple):
    path: str
    a: str
    b: str


def differences(a: Save, b: Save) -> Iterator[Difference]:
    in_schema = [*_Comparison(same_schema=False, same_strings=False).nodes(".schema", a.schema, b.schema)]
    same_strings = text_of(a.world["strings"]) == text_of(b.world["strings"])
    in_world = _Comparison(same_schema=not in_schema, same_strings=same_strings).nodes("", a.world, b.world)
    found = False
    for difference in itertools.chain(in_schema, in_world):
        found = True
        yield difference._replace(path=_readable(difference.path))
    # Only a file that Mortise did not write can say the same in other bytes, as with its sections reordered.
    if not found and a.format == b.format and a.hash != b.hash:
        yield Difference("hash", text_of(hash_text(a)), text_of(hash_text(b)))


def _readable(path: str) -> str:
    """`.entities[entity 0:1].Body.mass` becomes `entity 0:1 Body.mass`, and `.pools.Mesh` `pools Mesh`."""
    if path.startswith(".entities["):
        entity, _, rest = path.removeprefix(".entities[").partition("]")
        return f"{entity} {rest[1:]}".rstrip()
    part, _, rest = path[1:].partition(".")
    return f"{part} {rest}" if rest and part.isidentifier() else path[1:]


def _shown(node: Node) -> str:
    node = decoded(node)
    return "present" if node is None or (isinstance(node, Table) and not node) else text_of(node)


def _same(a: Node, b: Node) -> bool:
    if isinstance(a, Float) and isinstance(b, Float) and a.size != b.size:
        return number_of(a).hex() == number_of(b).hex()
    return a == b


def _predecessors(keys: Iterable[Node]) -> dict[Node, Node]:
    listed = [*keys]
    return dict(zip(listed, [None, *listed]))


def _place(predecessor: Node) -> str:
    if predecessor is None:
        return "first"
    return f"after {text_of(predecessor)}"


class _Comparison:
    def __init__(self, *, same_schema: bool, same_strings: bool) -> None:
        self._same_schema = same_schema
        self._same_strings = same_strings

    def _surely_same(self, a: Node, b: Node) -> bool:
        """A quick test, which spares most nodes their decoding and their paths."""
        if isinstance(a, Encoded) and isinstance(b, Encoded):
            same_meaning = self._same_schema and (self._same_strings or not a.type.has_strings)
            return same_meaning and a.data == b.data and a.length == b.length
        return a is b

    def nodes(self, path: str, a: Node, b: Node) -> Iterator[Difference]:
        a, b = decoded(a), decoded(b)
        if isinstance(a, Table) and isinstance(b, Table):
            yield from self._entries(path, a, b)
            if a.ordered:
                yield from _moves(path, a, b)
        elif isinstance(a, list) and isinstance(b, list):
            for position, pair in enumerate(itertools.zip_longest(a, b, fillvalue=_ABSENT)):
                yield from self.nodes(f"{path}[{position}]", *pair)
        elif a is _ABSENT or b is _ABSENT or not _same(a, b):
            yield Difference(path, _shown(a), _shown(b))

    def _entries(self, path: str, a: Table, b: Table) -> Iterator[Difference]:
        """What only one schema declares is listed once with the schema, and not for each of its values."""
        for key, value in a.items():
            other = b.get(key, _ABSENT)
            if not self._surely_same(value, other) and (b.declared is None or key in b.declared):
                yield from self.nodes(path + step_text(a, key), value, other)
        for key, other in b.items():
            if key not in a and (a.declared is None or key in a.declared):
                yield Difference(path + step_text(b, key), _ABSENT, _shown(other))


def _moves(path: str, a: Table, b: Table) -> Iterator[Difference]:
    """Compares what precedes each key that both have, so one insertion does not move all that follow it."""
    before_in_b = _predecessors(key for key in b if key in a)
    for key, before in _predecessors(key for key in a if key in b).items():
        if before != before_in_b[key]:
            yield Difference(path + step_text(a, key), _place(before), _place(before_in_b[key]))
