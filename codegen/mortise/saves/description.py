"""The types that a save describes."""

from __future__ import annotations

import enum
import math
from dataclasses import dataclass, field

from .cursor import Cursor, SaveError, require
from .tree import OrderedTable, Table, Word

_LARGEST_VALUE = 1 << 30
_DEEPEST = 128  # structs and dimensions together, which bounds every recursion over a value
_TEXT, _COUNTED, _FIRST_MEMBER, _LATER_MEMBER = 16, 32, 64, 128


class Role(enum.IntEnum):
    COMPONENT = 0
    TAG = 1
    TRANSFORM = 2
    SINGLETON = 3
    POOL = 4
    STRUCT = 5
    BUILT_IN = 6
    LIST = 7
    RELATION = 8
    EVENT = 9


class Kind(enum.IntEnum):
    BOOL = 0
    CHAR = 1
    SIGNED = 2
    UNSIGNED = 3
    FLOATING = 4
    ENUM = 5
    ENTITY = 6
    STRING = 7
    KEY = 8
    STRUCT = 9


# Each possible kind and size of an element.
_SPELLINGS: dict[tuple[int, int], str] = {
    (Kind.BOOL, 1): "bool",
    (Kind.CHAR, 1): "char",
    **{(Kind.SIGNED, size): f"int{8 * size}_t" for size in (1, 2, 4, 8)},
    **{(Kind.UNSIGNED, size): f"uint{8 * size}_t" for size in (1, 2, 4, 8)},
    (Kind.FLOATING, 4): "float",
    (Kind.FLOATING, 8): "double",
    (Kind.ENUM, 4): "enum",
    (Kind.ENTITY, 8): "entity",
    (Kind.STRING, 4): "string",
    (Kind.KEY, 8): "key",
    (Kind.STRUCT, 0): "struct",
}


@dataclass(eq=False)
class Field:
    name: str
    kind: Kind
    size: int  # of an element, and for a struct the most that it can take
    flags: int
    lengths: tuple[int, ...]
    type: Type | None = None  # of a struct, or the pool of a key
    values: dict[str, int] = field(default_factory=dict)  # of an enum
    value_names: dict[int, Word] = field(default_factory=dict)
    members: list[Field] = field(default_factory=list)  # of the union that it is the first member of

    @property
    def is_text(self) -> bool:
        return bool(self.flags & _TEXT)

    @property
    def is_counted(self) -> bool:
        return bool(self.flags & _COUNTED)


@dataclass(eq=False)
class Type:
    name: str = ""
    role: Role = Role.STRUCT
    packed: bool = False
    fields: dict[str, Field] = field(default_factory=dict)
    parts: list[Field] = field(default_factory=list)  # the fields that take bytes; of a union, the first
    size: int = 0  # of a value, or the most that it can take if it varies
    varies: bool = False
    has_strings: bool = False
    depth: int = 0  # zero until it is measured


class Description:
    def __init__(self, cursor: Cursor, format_: int) -> None:
        self._cursor = cursor
        self._format = format_
        self._count = len(cursor.array())
        self._by_number: dict[int, Type] = {}  # A field may name a type that comes later.
        self.types = [self._read_type(self._numbered(number)) for number in range(self._count)]
        self.by_name = {type_.name: type_ for type_ in self.types}
        require(len(self.by_name) == len(self.types), "two types have one name")
        for type_ in self.types:
            _measure(type_, 0)

    def _numbered(self, number: int) -> Type:
        require(number < self._count, "a type's number is past the last")
        return self._by_number.get(number) or self._by_number.setdefault(number, Type())

    def names_of(self, cursor: Cursor) -> list[Word]:
        """Reads a list of type numbers."""
        return [Word(self._numbered(number).name) for number in cursor.items()]

    def _read_type(self, type_: Type) -> Type:
        cursor = self._cursor
        type_.name, role, type_.packed = cursor.name(), cursor.number(1), cursor.flag()
        require(role <= max(Role), "a type has an unknown role")
        require(not type_.packed or role in (Role.COMPONENT, Role.POOL), "a type cannot be packed")
        type_.role = Role(role)
        union: list[Field] = []
        for _ in cursor.array():
            added = self._read_field()
            require(added.name not in type_.fields, "two fields have one name")
            type_.fields[added.name] = added
            if added.flags & _LATER_MEMBER:
                require(union and not added.flags & _FIRST_MEMBER, "a union has no first member")
                union.append(added)
            else:
                union = added.members = [added] if added.flags & _FIRST_MEMBER else []
        return type_

    def _read_field(self) -> Field:
        cursor = self._cursor
        name, kind, size = cursor.name(), cursor.number(1), cursor.number(1)
        flags = size & 0xF0 if self._format > 1 else 0
        require((kind, size - flags) in _SPELLINGS, "a field has an unknown kind or size")
        result = Field(name, Kind(kind), size - flags, flags, cursor.numbers(cursor.number(1)))
        require(all(result.lengths), "an array has no length")
        require(len(result.lengths) >= result.is_text + result.is_counted, "a field has too few dimensions")
        require(kind == Kind.CHAR or not result.is_text, "a text is not of characters")
        if kind in (Kind.KEY, Kind.STRUCT):
            result.type = self._numbered(cursor.number())
        for _ in cursor.array() if kind == Kind.ENUM else ():
            name, number = cursor.name(), cursor.number(signed=True)
            require(name not in result.values, "two values of an enum have one name")
            result.values[name] = number
            result.value_names.setdefault(number, Word(name))
        return result

    def tree(self) -> Table:
        return OrderedTable(
            (
                type_.name,
                Table(
                    role=Word(type_.role.name.lower()),
                    **({"packed": type_.packed} if type_.role is Role.COMPONENT else {}),
                    fields=OrderedTable((name, _spell(each)) for name, each in type_.fields.items()),
                ),
            )
            for type_ in self.types
        )


def _measure(type_: Type, outer_depth: int) -> None:
    """A struct that holds itself runs into the limit on depth."""
    if outer_depth + (type_.depth or 1) > _DEEPEST:
        raise SaveError(f"its structs and arrays nest deeper than the limit of {_DEEPEST} levels")
    if type_.depth:
        return
    depth = 1
    for each in type_.fields.values():
        inner = each.type if each.kind is Kind.STRUCT and each.type else Type(size=each.size, depth=1)
        _measure(inner, outer_depth + 1 + len(each.lengths))
        depth = max(depth, 1 + len(each.lengths) + inner.depth)
        each.size = inner.size
        type_.size += each.size * math.prod(each.lengths) + 4 * (each.is_counted or bool(each.members))
        type_.varies |= bool(each.flags) or inner.varies
        type_.has_strings |= each.kind is Kind.STRING or inner.has_strings
        if (each.size or each.flags) and not each.flags & _LATER_MEMBER:
            type_.parts.append(each)
    if type_.size > _LARGEST_VALUE:
        raise SaveError(f"a value of {type_.name} is larger than the limit of {_LARGEST_VALUE >> 30} GiB")
    type_.depth = depth


def _spell(field_: Field) -> Word:
    """A field's type, much as a schema writes it."""
    if field_.type:
        text = f"key<{field_.type.name}>" if field_.kind is Kind.KEY else field_.type.name
    else:
        text = _SPELLINGS[field_.kind, field_.size]
    if field_.kind is Kind.ENUM:
        text += " {" + ", ".join(f"{name} = {number}" for name, number in field_.values.items()) + "}"
    text += "".join(f"[{length}]" for length in field_.lengths)
    notes = {_TEXT: "text", _COUNTED: "counted", _FIRST_MEMBER: "starts a union", _LATER_MEMBER: "in a union"}
    return Word(text + "".join(f" [{note}]" for flag, note in notes.items() if field_.flags & flag))
