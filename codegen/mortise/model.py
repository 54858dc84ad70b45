"""A checked schema: every name resolved, every constant evaluated. Nothing here is C text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NoReturn, TypeVar

from .base.source import Span
from .parse.syntax import Name


def unhandled(case: object) -> NoReturn:
    """Ends a dispatch on a class or a kind, so that a new one cannot be mistaken for the last case."""
    raise NotImplementedError(f"the generator has no case for {case!r}")


class Type:
    """The type of a field."""


@dataclass(frozen=True)
class Primitive(Type):
    """`void`, `entity` or `string`."""

    name: str
    c_name: str


@dataclass(frozen=True)
class Integer(Type):
    """Its range is the one that every target has."""

    name: str
    lowest: int
    highest: int
    exact_width: bool = True


@dataclass(frozen=True)
class Floating(Type):
    name: str
    suffix: str


@dataclass(frozen=True)
class Vector(Type):
    """A vector, quaternion or matrix of the runtime."""

    name: str
    c_name: str
    element: Floating
    default: tuple[float, ...]
    members: str  # one letter each; empty for a matrix, whose elements are an array


@dataclass(frozen=True)
class Foreign(Type):
    """A C type that the schema only names: an `extern`, or the target of an opaque pointer."""

    keyword: str | None
    name: str

    @property
    def c_name(self) -> str:
        return f"{self.keyword} {self.name}" if self.keyword else self.name


@dataclass(frozen=True)
class Key(Type):
    pool: Record


@dataclass(frozen=True)
class Qualified(Type):
    type: Type
    qualifiers: tuple[str, ...]


@dataclass(frozen=True)
class Pointer(Type):
    target: Type


@dataclass(frozen=True)
class Array(Type):
    element: Type
    length: int
    constant: Constant | None = field(default=None, compare=False)  # that the length was written as


@dataclass(frozen=True)
class Function(Type):
    result: Type
    parameters: tuple[Type, ...]
    variadic: bool


def unqualified(type_: Type) -> Type:
    return type_.type if isinstance(type_, Qualified) else type_


def expand(type_: Type) -> Type:
    """The same type with no alias in it."""
    if isinstance(type_, Alias):
        return type_.type
    if isinstance(type_, Qualified):
        return Qualified(unqualified(expand(type_.type)), type_.qualifiers)
    if isinstance(type_, Pointer):
        return Pointer(expand(type_.target))
    if isinstance(type_, Array):
        return replace(type_, element=expand(type_.element))
    if isinstance(type_, Function):
        return Function(expand(type_.result), tuple(map(expand, type_.parameters)), type_.variadic)
    return type_


def flatten(type_: Type) -> tuple[Type, list[int]]:
    """The innermost element of an array, and its dimensions. Any other type has no dimensions."""
    lengths = []
    while isinstance(type_, Array):
        lengths.append(type_.length)
        type_ = type_.element
    return type_, lengths


def parts(type_: Type) -> Iterator[Type]:
    """A type and all that its C declaration spells. It does not enter records."""
    yield type_
    if isinstance(type_, Qualified):
        yield from parts(type_.type)
    elif isinstance(type_, Pointer):
        yield from parts(type_.target)
    elif isinstance(type_, Array):
        yield from parts(type_.element)
    elif isinstance(type_, Function):
        for part in (type_.result, *type_.parameters):
            yield from parts(part)
    elif not isinstance(type_, NAMED_TYPES):
        unhandled(type_)


def named_types(type_: Type) -> Iterator[Type]:
    """The types that a declaration of this type mentions by name."""
    return (part for part in parts(type_) if isinstance(part, NAMED_TYPES))


@dataclass(frozen=True)
class Scalar:
    """A default that is one number, piece of text or enum value."""

    value: int | float | bytes | EnumValue


@dataclass(frozen=True)
class Aggregate:
    """A default with parts, by position. Parts that are zero are left out, and parts may be shared."""

    parts: dict[int, Scalar | Aggregate]
    size: int  # the size of its C initialiser, in the units of limits.DEFAULT_VALUES


@dataclass
class Attributes:
    """The valid attributes of one item. An absent number reads as zero."""

    spans: dict[str, Span] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    names: dict[str, Name] = field(default_factory=dict)
    hints: dict[str, float] = field(default_factory=dict)  # `min` and `max`

    def __contains__(self, attribute: str) -> bool:
        return attribute in self.spans

    def number(self, attribute: str) -> int:
        return self.numbers.get(attribute, 0)

    def name(self, attribute: str) -> str | None:
        return self.names[attribute].text if attribute in self.names else None


@dataclass(eq=False)
class Item:
    """Anything with a name: a declaration, a field or an enum value."""

    kind: str
    name: str
    span: Span
    doc: list[str]
    attributes: Attributes = field(default_factory=Attributes)
    outside: Foreign | None = None  # the C type that this struct, enum or alias describes

    @property
    def label(self) -> str:
        return f"{'extern' if self.outside else self.kind} '{self.name}'"

    @property
    def packed(self) -> bool:
        return self.kind == "pool" or (self.kind == "component" and "direct" not in self.attributes)

    @property
    def was(self) -> str | None:
        return self.attributes.name("was")

    @property
    def indexed(self) -> bool:
        """Whether it has keys, and so no writable pointer."""
        return isinstance(self, Record) and bool(self.keys)

    @property
    def group(self) -> str | None:
        """The name of a tag's group."""
        return self.attributes.name("group")

    @property
    def tracked(self) -> bool:
        """Whether it has values whose changes are recorded. A [tracked] tag marks those of other types."""
        return self.kind == "transform" or (self.kind != "tag" and "tracked" in self.attributes)


@dataclass(eq=False)
class EnumValue(Item):
    number: int = 0


@dataclass(eq=False)
class Enum(Item, Type):
    values: list[EnumValue] = field(default_factory=list)


@dataclass(eq=False)
class TaggedUnion:
    """What the members of one union share."""

    attributes: Attributes
    doc: list[str]
    tag: Field | None = None


@dataclass(eq=False)
class Constant(Item):
    type: Type = field(default_factory=Type)
    value: Scalar = Scalar(0)


@dataclass(eq=False)
class Typed(Item):
    """Only what is spelled in C needs `written_type`. All else uses `type`, which has no alias in it."""

    type: Type = field(default_factory=Type)
    with_aliases: Type | None = field(default=None, repr=False)

    @property
    def written_type(self) -> Type:
        return self.with_aliases or self.type


@dataclass(eq=False)
class Alias(Typed, Type):
    """A `typedef`, or an `extern Name : type;`. One that was refused has no `with_aliases`."""


@dataclass(eq=False)
class Field(Typed):
    """The members of an anonymous union are fields of the struct around it."""

    has_default: bool = False
    counter: Field | None = None  # of a counted array
    union: TaggedUnion | None = None  # of which it is a member
    tag_value: EnumValue | None = None  # that makes such a member live

    @property
    def tag(self) -> Field | None:
        return self.union.tag if self.union else None

    @property
    def named_union(self) -> Record | None:
        return self.type if isinstance(self.type, Record) and self.type.kind == "union" else None

    @property
    def is_variant(self) -> bool:
        """Whether it is a member of a union and not itself a union, and so has a default of its own."""
        return bool(self.union) and not self.named_union

    @property
    def was(self) -> str | None:
        """A member of a union is renamed along with its value of the tag."""
        return super().was or (self.tag_value.was if self.tag_value else None)


@dataclass(eq=False)
class Record(Item, Type):
    """A struct, component, singleton, pool or event; or a named union, named by a path such as `Order.as`."""

    fields: list[Field] = field(default_factory=list, repr=False)
    default: Scalar | Aggregate | None = None  # None is all zeros
    value_count: int = 0  # in the units of limits.VALUES_PER_TYPE
    struct: Record | None = field(default=None, repr=False)  # of a union: the struct that has its tag

    @cached_property
    def positions(self) -> dict[Field, int]:
        return {member: position for position, member in enumerate(self.fields)}

    @cached_property
    def keys(self) -> list[Field]:
        """The fields that have an index."""
        return [f for f in self.fields if "unique" in f.attributes or "indexed" in f.attributes]

    @cached_property
    def partly_live(self) -> bool:
        """Whether it holds a counted array, a text or a union, at any depth."""
        elements = (flatten(member.type)[0] for member in self.fields)
        return any(f.counter or f.union or "text" in f.attributes for f in self.fields) or any(
            isinstance(element, Record) and element.partly_live for element in elements
        )


@dataclass(eq=False)
class Tag(Item):
    @property
    def inherited(self) -> str | None:
        """The name of the hierarchy through which it is inherited."""
        return self.attributes.name("inherited")

    @property
    def inherited_or_tracked(self) -> bool:
        return "inherited" in self.attributes or "tracked" in self.attributes


@dataclass(eq=False)
class EmptyEvent(Item):
    """An event with no fields, and so with no C type. Any other is a Record."""


@dataclass(eq=False)
class List(Item):
    element: Record | None = None  # a struct whose one field is an element; it is not a declaration

    @property
    def value(self) -> Field:
        assert self.element
        return self.element.fields[0]


@dataclass(eq=False)
class EmptyRelation(Item):
    """A relation with no fields, and so with no C type. Any other is a Record."""


@dataclass(eq=False)
class Hierarchy(Item):
    @property
    def orphans(self) -> bool:
        return self.attributes.name("on_destroy") == "orphan"

    @property
    def reports_loops(self) -> bool:
        return self.attributes.name("loops") == "report"


@dataclass(eq=False)
class Transform(Item):
    """Its kind is either `builtin`, a key of transform_kinds.KINDS, or a `struct`."""

    builtin: str | None = None
    struct: Record | None = None
    hierarchy: Hierarchy | None = None

    @property
    def functions(self) -> dict[str, Name]:
        """The C functions that the user defines, by their attributes."""
        return {role: name for role, name in self.attributes.names.items() if role in ("compose", "invert")}

    @property
    def inverts(self) -> bool:
        return self.builtin is not None or "invert" in self.attributes


@dataclass
class QueryMember:
    """What an iterator exposes for one type: a pointer, or a bool for an optional tag."""

    target: Item
    span: Span
    writable: bool
    optional: bool


@dataclass(eq=False)
class Query(Item):
    members: list[QueryMember] = field(default_factory=list)
    required: list[Item] = field(default_factory=list)
    without: list[Item] = field(default_factory=list)
    changed: list[Item] = field(default_factory=list)
    any_of: list[list[Item]] = field(default_factory=list)  # the types of each `any` term
    skipped: list[Item] = field(default_factory=list)  # the excluded tags that are `without` only by default

    @property
    def writes(self) -> bool:
        """Reading a transform may compose it."""
        return any(member.writable or isinstance(member.target, Transform) for member in self.members)


@dataclass(eq=False)
class Prefab(Item):
    base: Prefab | None = field(default=None, repr=False)
    values: Record | None = None  # the struct that a spawn takes; it is not a declaration of the schema
    # Each type, those of the base first, and its field of `values`. A tag has none.
    members: dict[Item, Field | None] = field(default_factory=dict)


# The types that C spells by a name, and those among them that contain no other type of the schema.
LEAF_TYPES = (Primitive, Integer, Floating, Vector, Foreign, Key, Enum)
NAMED_TYPES = (*LEAF_TYPES, Record, Alias)

# Every kind of declaration. Each also needs a rule in parse/parser.py, its attributes in check/attributes.py,
# its symbols in check/names.py, and templates/declarations/KIND.j2. A new class also needs a view.
CLASS_OF_KIND: dict[str, type[Item]] = {
    "const": Constant,
    "typedef": Alias,
    "enum": Enum,
    "struct": Record,
    "component": Record,
    "singleton": Record,
    "pool": Record,
    "event": Record,
    "tag": Tag,
    "list": List,
    "hierarchy": Hierarchy,
    "relation": Record,
    "transform": Transform,
    "query": Query,
    "prefab": Prefab,
}
ID_KINDS = ("component", "tag", "transform", "list")
ItemT = TypeVar("ItemT", bound=Item)


@dataclass
class Schema:
    world: Item
    declarations: list[Item] = field(default_factory=list)  # in source order
    records: list[Record] = field(default_factory=list)  # each after those that it holds by value
    includes: dict[str, Span] = field(default_factory=dict)  # with their quotes or angle brackets
    externs: dict[Foreign, Span] = field(default_factory=dict)
    opaque: dict[Foreign, Span] = field(default_factory=dict)
    strings: list[bytes] = field(default_factory=list)  # a `string` default is a position here, from 1
    fingerprint: str = ""  # as in syntax.Unit

    @property
    def unions(self) -> list[Record]:
        """The named ones. They are among the records, but are not declarations."""
        return [record for record in self.records if record.kind == "union"]

    @property
    def excluded_tags(self) -> list[Item]:
        return [item for item in self.declarations if "excluded" in item.attributes]

    @property
    def prefabs_by_name(self) -> list[Prefab]:
        """In the order of the runtime's table, which it searches."""
        return sorted(self.all(Prefab), key=lambda prefab: prefab.name)

    def all(self, cls: type[ItemT]) -> list[ItemT]:
        return [item for item in self.declarations if isinstance(item, cls)]

    def of_kind(self, *kinds: str) -> list[Item]:
        return [item for item in self.declarations if item.kind in kinds]
