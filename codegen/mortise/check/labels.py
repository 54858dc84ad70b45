"""The `label` attribute, which marks the field that holds a scene's labels."""

from __future__ import annotations

from collections.abc import Sequence

from .. import model
from ..base.diagnostics import Diagnostics, SchemaError
from . import builtin


def check_labels(records: Sequence[model.Record], diagnostics: Diagnostics) -> None:
    """An entity has one label, so the components have one such field between them. A pool has its own."""
    holders: dict[model.Record | None, str] = {}
    for record in records:
        for field in (field for field in record.fields if "label" in field.attributes):
            with diagnostics.recover():
                _check_field(record, field)
                path = f"{record.name}.{field.name}"
                first = holders.setdefault(record if record.kind == "pool" else None, path)
                if first != path:
                    raise SchemaError(field.attributes.spans["label"], f"'{first}' holds the labels already")


def _check_field(record: model.Record, field: model.Field) -> None:
    span = field.attributes.spans["label"]
    element, lengths = model.flatten(field.type)
    if record.kind not in ("component", "pool") or field.union:
        raise SchemaError(span, "a label must be directly in a component or a pool")
    if field.type is not builtin.STRING and not (element is builtin.CHAR and len(lengths) == 1):
        raise SchemaError(span, "only a string or an array of char can hold a label")
    if "transient" in field.attributes or "transient" in record.attributes:
        raise SchemaError(span, "a label is saved, so it cannot be transient")
    if "count" in field.attributes:
        raise SchemaError(span, "a label ends at its terminator, so it has no count")
    if lengths:
        field.attributes.spans.setdefault("text", span)
