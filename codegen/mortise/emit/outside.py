"""The assertions that make a wrong description of an outside type fail to compile."""

from __future__ import annotations

from types import SimpleNamespace

from .. import model
from ..check import builtin
from ..check.names import Names
from . import cdecl


def descriptions(schema: model.Schema, names: Names) -> list[SimpleNamespace]:
    """A view of each described type, for outside.c.j2."""
    views = []
    for item in schema.declarations:
        if not item.outside:
            continue
        if isinstance(item, model.Record):
            details = _struct(item, names)
        elif isinstance(item, model.Enum):
            details = {"values": [(v.name, cdecl.integer_literal(v.number)) for v in item.values]}
        elif isinstance(item, model.Alias):
            details = _alias(item, names)
        else:
            model.unhandled(item)
        views.append(SimpleNamespace(kind=item.kind, c=names.of(item), Type=item.outside.c_name, **details))
    return views


def has_flat_initializer(alias: model.Alias) -> bool:
    """Whether any C type with the right numbers will do: a number, an array, a struct or a union."""
    return bool(alias.outside) and isinstance(
        alias.type, (model.Integer, model.Floating, model.Enum, model.Vector)
    )


def _is_integer(type_: model.Type) -> bool:
    return isinstance(type_, (model.Integer, model.Enum))


def _struct(record: model.Record, names: Names) -> dict[str, object]:
    members = [
        SimpleNamespace(
            name=field.name,
            declaration=cdecl.declare(field.written_type, field.name, names.spell_type),
            pointer=cdecl.declare(model.Pointer(field.written_type), "", names.spell_type),
            Type=cdecl.declare(field.written_type, "", names.spell_type),
            is_integer=_is_integer(field.type),
        )
        for field in record.fields
    ]
    # No initialiser fits every undescribed type, so only the members after the last such one are counted.
    start = max(
        (at + 1 for at, f in enumerate(record.fields) if isinstance(f.type, model.Foreign)), default=0
    )
    zeros = [_zero(field.type) for field in record.fields[start:]]
    return {"members": members, "zeros": zeros and f".{record.fields[start].name} = {', '.join(zeros)}"}


def _zero(type_: model.Type) -> str:
    is_scalar = isinstance(type_, (model.Integer, model.Floating, model.Enum, model.Pointer))
    return "0" if is_scalar or type_ is builtin.STRING else "{0}"


def _alias(alias: model.Alias, names: Names) -> dict[str, object]:
    assert alias.outside
    if not has_flat_initializer(alias):
        exact = cdecl.declare(alias.written_type, "", names.spell_type)
        pointer = cdecl.declare(model.Pointer(alias.written_type), "", names.spell_type)
        return {"Layout": exact, "pointer": pointer}
    type_ = alias.type
    element, count = (type_.element, len(type_.default)) if isinstance(type_, model.Vector) else (type_, 1)
    return {
        "Layout": names.spell_type(type_),
        "pointer": None,
        "Element": names.spell_type(element),
        "is_integer": _is_integer(element),
        "is_quaternion": type_ in (builtin.TYPES["quat"], builtin.TYPES["dquat"]),
        "zeros": ", ".join(["0"] * count),
        "probe": ", ".join([_probe(element, alias.outside.c_name)] * count),
    }


def _probe(element: model.Type, c_name: str) -> str:
    """A value that no other kind of number of the same size can hold."""
    if isinstance(element, model.Floating):
        return cdecl.floating_literal(0.5, element)
    integer = element if isinstance(element, model.Integer) else builtin.INT
    extreme = cdecl.integer_literal(integer.lowest + 1 if integer.lowest else integer.highest, integer)
    return f"{extreme} * !MRTI_NUMBER_CLASS(({c_name} *)0)"  # An enum may have either sign.
