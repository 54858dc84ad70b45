"""Defaults and liveness. A default holds a part for every member of a union, as if they lay side by side."""

from __future__ import annotations

from typing import NamedTuple, Union

from .. import model

Value = Union[model.Scalar, model.Aggregate, None]


def number_of(value: object) -> int:
    """The value of a count or a tag."""
    if not isinstance(value, model.Scalar):
        return 0
    return value.value.number if isinstance(value.value, model.EnumValue) else int(value.value)


class _Struct(NamedTuple):
    """The innermost struct around a part, which has its tags."""

    record: model.Record
    value: model.Aggregate


def live_part(type_: model.Type, value: Value, struct: _Struct | None = None) -> Value:
    """A default without the members that their tags do not select. A union by itself has no tag."""
    element = model.flatten(type_)[0]
    if not (isinstance(value, model.Aggregate) and isinstance(element, model.Record) and element.partly_live):
        return value
    if isinstance(type_, model.Array):
        parts = {at: live_part(type_.element, part) for at, part in value.parts.items()}
    else:
        struct = struct if element.kind == "union" else _Struct(element, value)
        parts = {
            at: live_part(element.fields[at].type, part, struct)
            for at, part in value.parts.items()
            if struct and _is_selected(element.fields[at], struct)
        }
    kept = {at: part for at, part in parts.items() if part}
    return model.Aggregate(kept, value.size) if kept else None


def _is_selected(field: model.Field, struct: _Struct) -> bool:
    if not (field.tag and field.tag_value):
        return True
    return number_of(struct.value.parts.get(struct.record.positions[field.tag])) == field.tag_value.number
