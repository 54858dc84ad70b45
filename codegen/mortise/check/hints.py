"""The `min` and `max` attributes, which suggest a range to an editor. Nothing enforces them."""

from __future__ import annotations

from collections.abc import Sequence

from .. import model
from ..base.diagnostics import Diagnostics, SchemaError
from . import builtin


def check_hints(records: Sequence[model.Record], diagnostics: Diagnostics) -> None:
    for field in (field for record in records for field in record.fields if field.attributes.hints):
        with diagnostics.recover():
            _check_field(field)


def _check_field(field: model.Field) -> None:
    hints, spans = field.attributes.hints, field.attributes.spans
    element, lengths = model.flatten(field.type)
    number = element.element if isinstance(element, model.Vector) else element
    is_text = number is builtin.CHAR and bool(lengths)
    for name, value in hints.items():
        if not isinstance(number, (model.Integer, model.Floating)) or number is builtin.BOOL or is_text:
            raise SchemaError(spans[name], f"'{name}' applies only to numbers, vectors and arrays of them")
        if isinstance(number, model.Integer) and not (
            value == int(value) and number.lowest <= value <= number.highest
        ):
            message = f"'{name}' must be a whole number from {number.lowest:,} to {number.highest:,}"
            raise SchemaError(spans[name], f"{message}, not {value:,}")
        if number is builtin.FLOAT and abs(value) > float.fromhex("0x1.fffffep127"):
            raise SchemaError(spans[name], f"'{name}' is too large for a float")
    if len(hints) == 2 and hints["min"] > hints["max"]:
        raise SchemaError(
            spans["min"], f"'min' is {hints['min']:,}, which is more than 'max', {hints['max']:,}"
        )
