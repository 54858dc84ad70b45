"""Warns of fields that look like data, but that a save would leave out."""

from __future__ import annotations

from .. import model
from ..base.diagnostics import Diagnostics
from . import builtin


def how_to_describe(foreign: model.Foreign) -> str:
    """The line that makes an outside type a saved one."""
    parts = "values" if foreign.keyword == "enum" else "members"
    with_parts = f"'extern {foreign.c_name} {{ {parts} }}'"
    return with_parts if foreign.keyword else f"{with_parts} or 'extern {foreign.c_name} : type;'"


def warn_of_unsaved_fields(schema: model.Schema, diagnostics: Diagnostics) -> None:
    lists = {field: each for each in schema.all(model.List) if each.element for field in each.element.fields}
    for field in _fields_meant_for_saving(schema):
        element, _ = model.flatten(field.type)
        if isinstance(element, model.Foreign):
            reason = f"the schema does not describe '{element.c_name}'"
            alternative = how_to_describe(element)
        elif isinstance(element, model.Pointer) and model.unqualified(element.target) is builtin.CHAR:
            reason, alternative = (
                "it is a pointer",
                f"'string {field.name};' or 'char {field.name}[64] [text];'",
            )
        else:
            continue
        subject = f"'{field.name}'"
        if field in lists:
            subject = f"an element of '{lists[field].name}'"
            alternative = alternative if isinstance(element, model.Foreign) else "'string'"
        advice = f"write {alternative} to save it, or mark it [transient]"
        diagnostics.warning(field.span, f"{subject} is not saved or hashed, as {reason}", advice)


def _fields_meant_for_saving(schema: model.Schema) -> list[model.Field]:
    """All but those that are transient, or lie in a struct whose every use is."""
    saved: dict[model.Type, bool] = {t.struct: True for t in schema.all(model.Transform) if t.struct}
    fields: list[model.Field] = []
    for record in reversed(schema.records):  # A holder comes before what it holds.
        stored = record.kind not in ("struct", "union") and "transient" not in record.attributes
        is_saved = stored or saved.get(record, record.kind == "struct")
        for field in record.fields:
            kept = is_saved and "transient" not in field.attributes
            element, _ = model.flatten(field.type)
            saved[element] = kept or saved.get(element, False)
            fields += [field] * kept
    return fields
