"""Decodes the values of described types.

A type with no saved field takes no bytes, so a small file may hold billions of its values. An array of them
is decoded as its length alone. Everything else takes at least a byte, so the work follows the file's size.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .cursor import Cursor, decode, require
from .description import Field, Kind, Role, Type
from .tree import Float, Handle, Node, Struct


class Encoded(NamedTuple):
    """A value, or an array of them, that is known to be sound. Most need no decoding to be found equal."""

    type: Type
    length: int | None  # None for a single value
    data: bytes
    strings: Sequence[str]


def read_encoded(cursor: Cursor, type_: Type, strings: Sequence[str], length: int | None = None) -> Encoded:
    count = 1 if length is None else length
    if not type_.varies:
        return Encoded(type_, length, cursor.take(count * type_.size), strings)
    start, decoder = cursor.at, _Decoder(cursor, strings)
    for _ in range(count):
        decoder.value(type_)
    return Encoded(type_, length, cursor.data[start : cursor.at], strings)


def decoded(node: Node) -> Node:
    """Any other node is returned as it is."""
    if not isinstance(node, Encoded):
        return node
    decoder = _Decoder(Cursor(node.data), node.strings)
    if node.length is None:
        return decoder.value(node.type)
    if not node.type.size:
        return node.length
    values = [decoder.value(node.type) for _ in range(node.length)]
    if node.type.role is Role.LIST and len(node.type.fields) == 1:
        return [element for value in values for element in value.values()]
    return values


class _Decoder:
    def __init__(self, cursor: Cursor, strings: Sequence[str]) -> None:
        self._cursor = cursor
        self._strings = strings

    def value(self, type_: Type) -> Struct:
        value = Struct()
        value.declared, value.positional = type_.fields, type_.role is Role.BUILT_IN
        for field in type_.parts:
            if field.members:
                live = self._cursor.number()
                require(live <= len(field.members), "a union's live member is past the last")
                if not live:
                    continue
                field = field.members[live - 1]
            lengths = field.lengths
            if lengths and field.is_counted:
                lengths = (self._cursor.number(), *lengths[1:])
                require(lengths[0] <= field.lengths[0], "a count is past the end of its array")
            value[field.name] = self._array(field, lengths) if lengths else self._element(field)
        return value

    def _array(self, field: Field, lengths: tuple[int, ...]) -> Node:
        length, inner = lengths[0], lengths[1:]
        if not field.size:
            return length
        if inner:
            return [self._array(field, inner) for _ in range(length)]
        if field.is_text:
            text = self._cursor.text()
            require(len(text) <= length, "a text is longer than its array")
            return decode(text)
        if field.kind is Kind.CHAR:
            row = self._cursor.take(length)
            return decode(row if field.is_counted and len(field.lengths) == 1 else row.rstrip(b"\0"))
        return [self._element(field) for _ in range(length)]

    def _element(self, field: Field) -> Node:
        kind = field.kind
        if kind is Kind.FLOATING:
            return Float(self._cursor.number(field.size), field.size)
        if kind is Kind.STRUCT and field.type:
            return self.value(field.type)
        if kind in (Kind.ENTITY, Kind.KEY):
            return Handle("key" if kind is Kind.KEY else "entity", *self._cursor.numbers(2))
        number = self._cursor.number(field.size, signed=kind in (Kind.SIGNED, Kind.ENUM))
        if kind is Kind.STRING:
            return self._strings[number] if number < len(self._strings) else Struct(unknown_string=number)
        if kind is Kind.BOOL and number <= 1:
            return bool(number)
        return field.value_names.get(number, number)
