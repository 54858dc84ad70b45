"""Spells types, literals and comments in C."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from .. import model
from ..base import limits
from ..check import builtin
from ..check.scalars import to_single

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in emoji
_ESCAPES = {ord("\n"): "\\n", ord("\t"): "\\t", ord('"'): '\\"', ord("\\"): "\\\\"}


def declare(type_: model.Type, declarator: str, spell: Callable[[model.Type | model.Constant], str]) -> str:
    """Declares a name, or returns the name of the type if `declarator` is empty."""
    qualifiers = (
        "".join(f"{word} " for word in type_.qualifiers) if isinstance(type_, model.Qualified) else ""
    )
    type_ = model.unqualified(type_)
    if isinstance(type_, model.Pointer):
        inner = f"*{qualifiers}{declarator}".rstrip()
        binds_tighter = isinstance(type_.target, (model.Array, model.Function))
        return declare(type_.target, f"({inner})" if binds_tighter else inner, spell)
    if isinstance(type_, model.Array):
        length = spell(type_.constant) if type_.constant else type_.length
        return declare(type_.element, f"{declarator}[{length}]", spell)
    if isinstance(type_, model.Function):
        parameters = [declare(parameter, "", spell) for parameter in type_.parameters] or ["void"]
        return declare(
            type_.result, f"{declarator}({', '.join(parameters + ['...'] * type_.variadic)})", spell
        )
    return f"{qualifiers}{spell(type_)} {declarator}".rstrip()


def string_literal(data: bytes) -> str:
    """ASCII only, so that the bytes do not depend on the compiler's idea of the file's encoding."""
    text = "".join(
        _ESCAPES.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}") for byte in data
    )
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", text) + '"'  # "??" could start a trigraph


def integer_literal(value: int, type_: model.Integer = builtin.INT) -> str:
    if type_ is builtin.BOOL:
        return "true" if value else "false"
    if type_ is builtin.CHAR and 32 <= value < 127 and chr(value) not in "'\\":
        return f"'{chr(value)}'"
    if value < type_.lowest:
        return f"~({type_.name}){~value}u"  # all ones but these, at whatever width the target has
    if value in (-(1 << 31), -(1 << 63)):
        return f"({value + 1} - 1)"  # its magnitude alone does not fit the type
    return f"{value}u" if type_.lowest == 0 and value >> 31 else str(value)


def typed_integer_literal(value: int, type_: model.Integer) -> str:
    """A literal that has this type, or is an int where C would promote the type to one."""
    literal = integer_literal(value, type_)
    if type_.highest <= builtin.INT.highest and not builtin.varies(type_):
        return literal
    if builtin.varies(type_):
        return f"({type_.name}){literal}"
    suffix = "u" * (type_.lowest == 0) + "ll" * (type_.highest >> 32 != 0)
    return re.sub(r"(\d+)u?", rf"\1{suffix}", literal, count=1)


def floating_literal(value: float, type_: model.Floating) -> str:
    if type_ is builtin.FLOAT:
        roundings = (float(f"{value:.{digits}g}") for digits in range(1, 18))
        value = next(short for short in roundings if to_single(short) == value)
    return f"{value!r}{type_.suffix}"


def _printable(line: str) -> str:
    return "".join(c if c.isprintable() or c in _JOINERS else " " * c.isspace() for c in line.expandtabs(4))


def doc_literal(lines: Sequence[str]) -> str | None:
    """A doc comment as a string, cut between characters at the length that every compiler takes."""
    data = "\n".join(_printable(line).rstrip() for line in lines).strip("\n").encode()
    return string_literal(data[: limits.TEXT_BYTES].decode(errors="ignore").encode()) if data else None


def comment(lines: Sequence[str]) -> list[str]:
    """Doc comment lines, made safe: nothing in them can join the next line or reorder the display."""
    result = []
    for line in lines:
        text = _printable(line).replace("??/", "?? /").rstrip()
        result.append(f"/// {text} //" if text.endswith("\\") else f"/// {text}".rstrip())
    return result
