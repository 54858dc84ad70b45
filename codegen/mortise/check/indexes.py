"""The attributes that make a field the key of an index: `unique` and `indexed`."""

from __future__ import annotations

from .. import model
from ..base import limits
from ..base.diagnostics import Diagnostics, SchemaError
from . import builtin


def check_indexes(schema: model.Schema, diagnostics: Diagnostics) -> None:
    keys = [(record, field) for record in schema.records for field in record.keys]
    if len(keys) > limits.INDEXES:
        raise diagnostics.past_limit(keys[limits.INDEXES][1].span, limits.INDEXES, "indexes")
    for record, field in keys:
        with diagnostics.recover():
            _check_key(record, field)


def _check_key(record: model.Record, field: model.Field) -> None:
    span = field.attributes.spans["unique" if "unique" in field.attributes else "indexed"]
    if "unique" in field.attributes and "indexed" in field.attributes:
        advice = "a unique field has an index too, so keep one of the two attributes"
        raise SchemaError(field.attributes.spans["indexed"], "a key is either 'unique' or 'indexed'", advice)
    if field.union:
        raise SchemaError(span, "a key cannot be a member of a union", "move it out of the union")
    if record.kind != "component":
        message = f"a key must be a field of a component itself, and this is in {record.label}"
        raise SchemaError(span, message)
    for item in (field, record):
        if "transient" in item.attributes:
            raise SchemaError(span, f"a key must be saved, and '{item.name}' is transient")
    if not _can_be_key(field):
        advice = "a key is an integer, a bool, an enum, an entity, a pool key, a string or one [text] array"
        raise SchemaError(span, f"'{field.name}' cannot be a key", advice)


def _can_be_key(field: model.Field) -> bool:
    if "text" in field.attributes:
        return len(model.flatten(field.type)[1]) <= 1
    is_reference = field.type is builtin.ENTITY or field.type is builtin.STRING
    return is_reference or isinstance(field.type, (model.Integer, model.Enum, model.Key))
