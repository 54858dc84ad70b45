"""Evaluates constant expressions: integers exactly, and the rest in double precision."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ..base.diagnostics import AlreadyReportedError, SchemaError, did_you_mean
from ..parse import syntax
from ..parse.lexer import Kind
from . import literals
from .literals import Number

_STANDARD: dict[str, Number] = {
    "true": Number(1),
    "false": Number(0),
    **{f"INT{bits}_MIN": Number(-(1 << bits - 1)) for bits in (8, 16, 32, 64)},
    **{f"INT{bits}_MAX": Number((1 << bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"UINT{bits}_MAX": Number((1 << bits) - 1) for bits in (8, 16, 32, 64)},
    "INT_MIN": Number(-(1 << 31)),
    "INT_MAX": Number((1 << 31) - 1),
    "UINT_MAX": Number((1 << 32) - 1),
    "FLT_MAX": Number(float.fromhex("0x1.fffffep127")),
    "FLT_EPSILON": Number(2.0**-23),
    "DBL_MAX": Number(sys.float_info.max),
    "DBL_EPSILON": Number(sys.float_info.epsilon),
    "M_PI": Number(math.pi),
}
_BITWISE: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


@dataclass
class Scope:
    """The constants and enum values that an expression may name."""

    enums: dict[str, Mapping[str, int]] = field(default_factory=dict)
    owners: dict[str, list[str]] = field(default_factory=dict)  # the enums that have each value
    constants: dict[str, Number | None] = field(default_factory=dict)  # None for one that was refused
    only: str | None = None  # if set, the one enum whose values count
    incomplete: bool = False  # some names are missing because of an earlier error

    def add(self, enum: str, values: Mapping[str, int]) -> None:
        self.enums[enum] = values
        for name in values:
            self.owners.setdefault(name, []).append(enum)

    def within(self, enum: str) -> Scope:
        return replace(self, only=enum)

    def knows(self, name: str) -> bool:
        return name in self.owners or name in self.constants or name in _STANDARD or self.incomplete

    def look_up(self, reference: syntax.Reference) -> Number:
        name, span = reference.name
        enum = self._enum_of(reference)
        is_constant = name in self.constants and not reference.scope
        if enum is not None and name in self.enums.get(enum, ()):
            if is_constant and not self.only:
                message = f"'{name}' is both a const and a value of '{enum}'"
                raise SchemaError(span, message, f"write '{enum}.{name}', or rename the const")
            return Number(self.enums[enum][name])
        if is_constant:
            if (number := self.constants[name]) is None:
                raise AlreadyReportedError
            return number
        if name in _STANDARD and not reference.scope:
            return _STANDARD[name]
        if self.incomplete:
            raise AlreadyReportedError
        if enum is not None:
            raise SchemaError(span, f"'{enum}' has no value '{name}'", did_you_mean(name, self.enums[enum]))
        advice = did_you_mean(name, [*self.constants, *_STANDARD, *self.owners])
        if name in ("INFINITY", "HUGE_VAL"):
            advice = "a default must be finite, so use FLT_MAX or DBL_MAX"
        raise SchemaError(span, f"unknown constant '{name}'", advice)

    def _enum_of(self, reference: syntax.Reference) -> str | None:
        if reference.scope:
            enum, span = reference.scope
            if self.only not in (None, enum):
                raise SchemaError(span, f"expected a value of '{self.only}'")
            if enum not in self.enums and not self.incomplete:
                raise SchemaError(span, f"unknown enum '{enum}'", did_you_mean(enum, self.enums))
            return enum
        if self.only:
            return self.only
        name, span = reference.name
        owners = self.owners.get(name, [])
        if len(owners) > 1:
            advice = f"write '{owners[0]}.{name}' or '{owners[1]}.{name}'"
            raise SchemaError(span, f"several enums have a value '{name}'", advice)
        return owners[0] if owners else None


def integer(expression: syntax.Expression, scope: Scope, what: str, lowest: int, highest: int) -> int:
    value = evaluate(expression, scope).value
    if value != int(value) or not lowest <= value <= highest:
        message = f"{what} must be a whole number from {lowest:,} to {highest:,}, not {value:,}"
        raise SchemaError(expression.span, message)
    return int(value)


def evaluate(expression: syntax.Expression, scope: Scope) -> Number:
    if isinstance(expression, syntax.Literal):
        if expression.kind is Kind.TEXT:
            raise SchemaError(expression.span, "expected a number, found text")
        read = literals.number if expression.kind is Kind.NUMBER else literals.character
        return read(expression.pieces[0])
    if isinstance(expression, syntax.Reference):
        return scope.look_up(expression)
    if isinstance(expression, syntax.Unary):
        return _unary(expression, evaluate(expression.operand, scope))
    result = evaluate(expression.first, scope)
    for symbol, operand in expression.rest:
        result = _binary(symbol, result, evaluate(operand, scope))
    return result


def _wrapped(number: Number) -> Number:
    if number.unsigned_bits and number.value < 0:
        return number._replace(value=number.value % (1 << number.unsigned_bits))
    return number


def _unary(expression: syntax.Unary, operand: Number) -> Number:
    if expression.operator == "+":
        return operand
    if expression.operator == "-":
        return _wrapped(operand._replace(value=-operand.value))
    if not isinstance(operand.value, int):
        raise SchemaError(expression.span, "'~' needs a whole number")
    return _wrapped(operand._replace(value=~operand.value, complemented=True))


def _binary(symbol: syntax.Name, left: Number, right: Number) -> Number:
    a, b = left.value, right.value
    truncated = left.truncated or right.truncated
    if symbol.text in ("/", "%") and b == 0:
        raise SchemaError(symbol.span, "division by zero")
    if not (isinstance(a, int) and isinstance(b, int)):
        if symbol.text not in _ARITHMETIC:
            raise SchemaError(symbol.span, f"'{symbol.text}' needs whole numbers")
        real = _ARITHMETIC[symbol.text](a, b)
        if math.isinf(real):
            raise SchemaError(symbol.span, "the result is too large for a double")
        return Number(real, truncated=truncated)

    shifts = symbol.text in ("<<", ">>")
    if shifts and not 0 <= b < 64:
        raise SchemaError(symbol.span, f"a shift must be by 0 to 63 bits, not {b}")
    if symbol.text in ("/", "%"):
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)  # C rounds towards zero
        value = quotient if symbol.text == "/" else a - quotient * b
        truncated = truncated or (symbol.text == "/" and quotient * b != a)
    else:
        value = int((_BITWISE.get(symbol.text) or _ARITHMETIC[symbol.text])(a, b))
    bits = left.unsigned_bits if shifts else max(left.unsigned_bits, right.unsigned_bits)
    complemented = symbol.text in _BITWISE and (left.complemented or right.complemented)
    if complemented and bits and symbol.text == "<<":
        value %= 1 << bits
    if abs(value) >> 65:
        raise SchemaError(symbol.span, "the result does not fit in 64 bits")
    return _wrapped(Number(value, bits, complemented, truncated))
