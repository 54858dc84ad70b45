"""What the parser builds: a schema as it is written, with no name resolved."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, Union

from ..base.source import Span
from .lexer import Kind

# In the order in which the built-in types spell them.
ARITHMETIC_WORDS = ("signed", "unsigned", "short", "long", "char", "int", "float", "double")
# The parser needs these to tell `a [transient]` from an array. Later attributes may also name constants.
FIELD_ATTRIBUTES = ("transient", "was")
# Alone in brackets, each of these is a length if a constant has its name.
AMBIGUOUS_ATTRIBUTES = ("text", "label", "unique", "indexed")


class Name(NamedTuple):
    text: str
    span: Span


@dataclass
class Literal:
    """A number, a character, or one or more adjacent strings."""

    span: Span
    kind: Kind
    pieces: list[Span]


@dataclass
class Reference:
    """A named constant: `depth`, or `DebugView.depth`."""

    span: Span
    scope: Name | None
    name: Name


@dataclass
class Unary:
    span: Span
    operator: str
    operand: Expression


@dataclass
class Chain:
    """Operators of one precedence, applied from the left. It is flat so that a long sum is not deep."""

    span: Span
    first: Expression
    rest: list[tuple[Name, Expression]]


Expression = Union[Literal, Reference, Unary, Chain]
Designator = Union[Name, Expression]  # `.name` or `[index]`


@dataclass
class Item:
    designators: list[Designator]
    value: Initializer


@dataclass
class BraceList:
    span: Span
    items: list[Item]


Initializer = Union[Expression, BraceList]


@dataclass
class Attribute:
    name: Name
    value: Expression | None


@dataclass
class Specifier:
    """The part of a C declaration before the declarators."""

    span: Span
    words: list[str]  # one name, or several of C's arithmetic keywords
    qualifiers: frozenset[str]
    keyword: str | None  # struct, union or enum
    pool: Name | None  # of key<Pool>


@dataclass
class PointerTo:
    span: Span
    qualifiers: frozenset[str]


@dataclass
class ArrayOf:
    span: Span
    length: Expression | None


@dataclass
class FunctionOf:
    span: Span
    parameters: list[TypeName]
    variadic: bool


Derivation = Union[PointerTo, ArrayOf, FunctionOf]


@dataclass
class TypeName:
    specifier: Specifier
    derivations: list[Derivation]  # in the order in which they apply to the specifier


@dataclass(eq=False)
class UnionHead:
    """`union [tag = kind]`."""

    span: Span
    attributes: list[Attribute]
    doc: list[str]


@dataclass
class Field:
    """The members of an anonymous union are fields of the struct around it."""

    name: Name
    type: TypeName
    default: Initializer | None
    attributes: list[Attribute]
    doc: list[str]
    union: UnionHead | None = None  # of which it is a member
    members: list[Field] = field(default_factory=list)  # if it is itself a union
    attribute_brackets: list[ArrayOf] = field(default_factory=list)  # such as a final `[text]`


@dataclass
class Enumerator:
    name: Name
    value: Expression | None
    attributes: list[Attribute]
    doc: list[str]


@dataclass
class Term:
    modifiers: list[Name]
    name: Name
    others: list[Name] = field(default_factory=list)  # the further types of `any A, B`


@dataclass
class PrefabMember:
    name: Name
    value: Initializer | None


@dataclass
class Declaration:
    """Anything at the top level. For `import` and `include`, the name is the path."""

    keyword: str
    name: Name
    doc: list[str]
    attributes: list[Attribute] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    enumerators: list[Enumerator] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    c_keyword: str | None = None  # of `extern struct X;`
    value_kind: Name | None = None  # of a transform
    hierarchy: Name | None = None  # of a transform
    base: Name | None = None  # of a prefab
    members: list[PrefabMember] = field(default_factory=list)
    type: TypeName | None = None  # of a typedef or a const
    value: Initializer | None = None  # of a const
    outside: bool = False  # it is an `extern` with a description, and so a struct, an enum or a typedef
    named_after_body: bool = False  # as in `typedef struct { ... } Name;`
    damaged: bool = False  # part of its body was skipped after a syntax error


@dataclass
class Unit:
    """The declarations of a file, or of a schema with its imports in place."""

    declarations: list[Declaration] = field(default_factory=list)
    damaged: bool = False  # whole declarations were skipped, so an unknown name may be one of them
    fingerprint: str = ""  # of a whole schema: sixteen hex digits of a hash of all its tokens but comments
