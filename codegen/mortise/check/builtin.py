"""The types that every schema has."""

from __future__ import annotations

from collections.abc import Sequence

from ..model import Floating, Integer, Primitive, Type, Vector
from ..parse.syntax import ARITHMETIC_WORDS


def _signed(name: str, bits: int, *, exact_width: bool = True) -> Integer:
    return Integer(name, -(1 << bits - 1), (1 << bits - 1) - 1, exact_width)


def _unsigned(name: str, bits: int, *, exact_width: bool = True) -> Integer:
    return Integer(name, 0, (1 << bits) - 1, exact_width)


LARGEST_SCALAR_BYTES = 16  # of `long double`, on any target

VOID = Primitive("void", "void")
ENTITY = Primitive("entity", "MrtEntity")
STRING = Primitive("string", "MrtString")
BOOL = Integer("bool", 0, 1)
CHAR = Integer("char", 0, 127, exact_width=False)
INT = _signed("int", 32)
FLOAT = Floating("float", "f")
DOUBLE = Floating("double", "")

_ALL: list[Primitive | Integer | Floating | Vector] = [
    VOID,
    ENTITY,
    STRING,
    BOOL,
    CHAR,
    FLOAT,
    DOUBLE,
    Floating("long double", "L"),
    _signed("signed char", 8),
    _unsigned("unsigned char", 8),
    _signed("short", 16),
    _unsigned("unsigned short", 16),
    INT,
    _unsigned("unsigned int", 32),
    _signed("long long", 64),
    _unsigned("unsigned long long", 64),
    *(_signed(name, 32, exact_width=False) for name in ("long", "ptrdiff_t", "intptr_t")),
    *(_unsigned(name, 32, exact_width=False) for name in ("unsigned long", "size_t", "uintptr_t")),
    *(_signed(f"int{bits}_t", bits) for bits in (8, 16, 32, 64)),
    *(_unsigned(f"uint{bits}_t", bits) for bits in (8, 16, 32, 64)),
    *(Vector(f"vec{n}", f"MrtVec{n}", FLOAT, (0,) * n, "xyzw"[:n]) for n in (2, 3, 4)),
    *(Vector(f"dvec{n}", f"MrtDVec{n}", DOUBLE, (0,) * n, "xyzw"[:n]) for n in (2, 3, 4)),
    Vector("quat", "MrtQuat", FLOAT, (0, 0, 0, 1), "xyzw"),
    Vector("dquat", "MrtDQuat", DOUBLE, (0, 0, 0, 1), "xyzw"),
    Vector("mat4", "MrtMat4", FLOAT, (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1), ""),
]

TYPES: dict[str, Type] = {
    **{type_.name: type_ for type_ in _ALL},
    # A struct body pasted from a generated header spells these as C does.
    **{type_.c_name: type_ for type_ in _ALL if isinstance(type_, (Primitive, Vector))},
    "_Bool": BOOL,
}

# What other languages and code bases call them.
OTHER_NAMES = {
    **{f"{p}{n}": f"int{n}_t" for p in ("i", "s", "int") for n in (8, 16, 32, 64)},
    **{f"{p}{n}": f"uint{n}_t" for p in ("u", "uint") for n in (8, 16, 32, 64)},
    "f32": "float",
    "f64": "double",
    "uint": "unsigned int",
    "byte": "uint8_t",
    "str": "string",
}


def look_up(words: Sequence[str]) -> Type | None:
    """Finds a type by any of its spellings, such as `long unsigned int`."""
    if words[0] not in ARITHMETIC_WORDS:
        return TYPES.get(words[0])
    ordered = sorted(words, key=ARITHMETIC_WORDS.index)
    if ordered[-1] in ("signed", "unsigned"):
        ordered.append("int")
    if ordered[-2:] in (["short", "int"], ["long", "int"]):
        ordered.pop()
    if ordered[0] == "signed" and ordered[1] != "unsigned" and ordered[-1] in ("short", "int", "long"):
        ordered.pop(0)
    return TYPES.get(" ".join(ordered))


def varies(type_: Type) -> bool:
    """Whether a number's width depends on the target."""
    if isinstance(type_, Integer):
        return not type_.exact_width and type_ is not CHAR
    return type_ is TYPES["long double"]
