"""Converts one written default to the type of its field, and refuses what does not fit."""

from __future__ import annotations

import math
import struct
from functools import cache, cached_property, reduce
from operator import or_

from .. import model
from ..base.diagnostics import SchemaError
from ..parse import syntax
from ..parse.lexer import Kind
from . import builtin, constants, literals

_BYTE_TYPES = ("char", "signed char", "unsigned char", "int8_t", "uint8_t")
_CONST_CHAR = model.Qualified(builtin.CHAR, ("const",))


def describe(type_: model.Type) -> str:
    """Names a type in a message."""
    if isinstance(type_, model.Array):
        return "this array"
    if isinstance(type_, model.Key):
        return f"'key<{type_.pool.name}>'"
    if isinstance(type_, model.Pointer):
        return "a pointer"
    if isinstance(
        type_, (model.Primitive, model.Integer, model.Floating, model.Vector, model.Foreign, model.Item)
    ):
        return f"'{type_.name}'"
    return model.unhandled(type_)


def is_text(written: syntax.Initializer) -> bool:
    return isinstance(written, syntax.Literal) and written.kind is Kind.TEXT


def is_zero(written: syntax.Initializer) -> bool:
    """Whether it is one of the spellings of zero: 0, NULL, nullptr or MRT_NULL."""
    if isinstance(written, syntax.Literal):
        return written.pieces[0].text == "0"
    return isinstance(written, syntax.Reference) and written.name.text in ("NULL", "nullptr", "MRT_NULL")


def to_single(value: float) -> float:
    """Rounds to the nearest `float`, or to infinity."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except OverflowError:
        return math.inf


class _EnumValues:
    """Finds an enum's values by number, in a time that hardly grows with how many it has."""

    def __init__(self, enum: model.Enum) -> None:
        self.by_number = {value.number: value for value in reversed(enum.values)}

    @cached_property
    def _holders(self) -> list[int]:
        """For each bit of an int, the values that have it, as a set with one bit for each value."""
        return [int("".join("01"[number >> bit & 1] for number in self.by_number), 2) for bit in range(32)]

    def is_union(self, number: int) -> bool:
        """Whether each of its bits is in some value that has no bit beyond them."""
        unfit = reduce(
            or_, (holders for bit, holders in enumerate(self._holders) if not number >> bit & 1), 0
        )
        return all(holders & ~unfit for bit, holders in enumerate(self._holders) if number >> bit & 1)


class Scalars:
    """Each method returns None for a value whose bits are all zero."""

    def __init__(self, scope: constants.Scope) -> None:
        self._scope = scope
        self._values_of = cache(_EnumValues)
        self.strings: dict[bytes, int] = {}

    def convert(self, type_: model.Type, written: syntax.Expression) -> model.Scalar | None:
        if isinstance(type_, model.Integer):
            return self._integer(type_, written)
        if isinstance(type_, model.Floating):
            return self._floating(type_, written)
        if isinstance(type_, model.Enum):
            return self._enum(type_, written)
        if is_zero(written):
            return None
        if type_ is builtin.STRING:
            return self._string(written)
        if type_ == model.Pointer(_CONST_CHAR):
            return model.Scalar(_text(written, "'const char *'"))
        if isinstance(type_, model.Pointer):
            advice = (
                "text needs 'string', or 'const char *', which is not saved" if is_text(written) else None
            )
            raise SchemaError(written.span, "the only default of this pointer is NULL", advice)
        raise SchemaError(written.span, f"{describe(type_)} always starts as zero", "remove the default")

    @staticmethod
    def characters(array: model.Array, written: syntax.Initializer) -> model.Scalar | None:
        if not (isinstance(array.element, model.Integer) and array.element.name in _BYTE_TYPES):
            raise SchemaError(written.span, "only an array of char takes text", "write a list in braces")
        data = _text(written, "this array")
        if len(data) >= array.length:
            message = f"this text needs {len(data) + 1} bytes with its NUL, but the array has {array.length}"
            raise SchemaError(written.span, message)
        return model.Scalar(data) if data else None

    def _string(self, written: syntax.Expression) -> model.Scalar | None:
        data = _text(written, "'string'")
        if 0 in data:
            raise SchemaError(written.span, "a 'string' cannot hold a NUL")
        return model.Scalar(self.strings.setdefault(data, len(self.strings) + 1)) if data else None

    def _integer(self, type_: model.Integer, written: syntax.Expression) -> model.Scalar | None:
        number = constants.evaluate(written, self._scope)
        value = int(number.value)
        if value != number.value:
            raise SchemaError(written.span, f"{number.value} is not a whole number, as '{type_.name}' needs")
        if number.complemented and type_.lowest == 0 and type_ not in (builtin.BOOL, builtin.CHAR):
            # `~mask` keeps its meaning in an unsigned type of any width.
            cleared = ~value & ((1 << number.unsigned_bits) - 1 if number.unsigned_bits else -1)
            if not 0 <= value <= type_.highest and 0 <= cleared <= type_.highest:
                if not type_.exact_width:
                    return model.Scalar(~cleared)
                value = type_.highest - cleared
        if not type_.lowest <= value <= type_.highest:
            message = f"{value} does not fit in '{type_.name}', which holds {type_.lowest} to {type_.highest}"
            advice = "write '~0' for all ones" if value == -1 and type_.highest > 127 else None
            raise SchemaError(
                written.span, message + ("" if type_.exact_width else " on every target"), advice
            )
        return model.Scalar(value) if value else None

    def _floating(self, type_: model.Floating, written: syntax.Expression) -> model.Scalar | None:
        number = constants.evaluate(written, self._scope)
        if number.truncated:
            advice = "write a decimal point, as in '1.0 / 60'"
            raise SchemaError(written.span, "this divides whole numbers, which drops the remainder", advice)
        value = float(number.value)
        if type_ is builtin.FLOAT:
            value = to_single(value)
            if math.isinf(value) or (number.value and not value):
                raise SchemaError(written.span, f"{number.value:g} does not fit in 'float'", "use 'double'")
        return model.Scalar(value) if value or math.copysign(1, value) < 0 else None

    def _enum(self, enum: model.Enum, written: syntax.Expression) -> model.Scalar | None:
        values = self._values_of(enum)
        number = constants.evaluate(written, self._scope.within(enum.name)).value
        if isinstance(number, int) and builtin.INT.lowest <= number <= builtin.INT.highest:
            if number == 0:
                return None
            if number in values.by_number or values.is_union(number):
                return model.Scalar(values.by_number.get(number, number))
        raise SchemaError(
            written.span, f"{number} is neither a value of '{enum.name}' nor a union of its flags"
        )


def _text(written: syntax.Initializer, what: str) -> bytes:
    if not (isinstance(written, syntax.Literal) and is_text(written)):
        raise SchemaError(written.span, f"the default of {what} is text in double quotes")
    return literals.text(written)
