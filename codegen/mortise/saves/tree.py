"""The tree that a save is read into. Printing and comparing know these nodes, and nothing of the format.

A node is one of the classes here, a `values.Encoded`, a list of nodes, an int, a bool, or a str that holds
a user's text, with a surrogate for each byte that is not UTF-8.
"""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

Node = object


class Word(str):
    """Text that is printed with no quotes, such as the name of an enum value."""


class Float(NamedTuple):
    """It keeps its bits, so that 0 differs from -0, and a NaN equals only itself."""

    bits: int
    size: int


class Handle(NamedTuple):
    kind: str  # "entity" or "key"
    number: int  # its index
    generation: int


class Link(NamedTuple):
    source: Handle
    target: Handle
    symmetric: bool


class Table(dict[Node, Node]):
    """Nodes by name, number, handle or link."""

    ordered = False  # whether the order of the keys is part of the state
    declared: Container[Node] | None = None  # if the keys are names from the schema, all that it allows


class OrderedTable(Table):
    ordered = True


class Struct(Table):
    """A value of a type, which is printed on one line."""

    positional = False  # as a vec3 is, which needs no names


class Links(OrderedTable):
    """The value of each link, oldest first."""


class Members(Table):
    """A set: each key has the value None."""


class OrderedMembers(Members):
    ordered = True
