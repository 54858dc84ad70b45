"""Renders the header and the source of a checked schema."""

from __future__ import annotations

from pathlib import Path
from types import SimpleNamespace

from .. import ABI, model
from ..check import reserved
from ..check.names import Names
from . import cdecl, subsystems
from .tables import Tables
from .templates import Templates
from .views import Views
from .wrap import wrap


def emit(schema: model.Schema, names: Names, schema_file: Path) -> dict[str, str]:
    """The text of each output, by file name."""
    header, source = f"{schema_file.stem}.h", f"{schema_file.stem}.c"
    make_view = Views(schema, names).of
    views = {item: make_view(item) for item in schema.declarations}
    context = _context(schema, names, views) | {"schema_file": schema_file.name, "header_file": header}
    templates = Templates(context, list(views.values()))
    return {header: wrap(templates.render("header.h.j2")), source: wrap(templates.render("source.c.j2"))}


def _context(
    schema: model.Schema, names: Names, views: dict[model.Item, SimpleNamespace]
) -> dict[str, object]:
    tables = Tables(schema, names)

    def numbered(*kinds: str) -> list[SimpleNamespace]:
        items = sorted(schema.of_kind(*kinds), key=tables.positions.__getitem__)
        return [SimpleNamespace(c=names.of(item), id=tables.positions[item]) for item in items]

    ids = numbered(*model.ID_KINDS)
    field_names = {field.name for record in schema.records for field in record.fields}
    return {
        **{stem: SimpleNamespace(c=symbols) for stem, symbols in names.stems.items()},
        "World": names.stems["world"].Type,
        "Mask": names.stems["mask"].Type,
        "world_doc": cdecl.comment(schema.world.doc),
        "abi_version": ABI,
        "includes": list(schema.includes),
        "undefines_near_and_far": not field_names.isdisjoint(reserved.WINDOWS_POINTER_MACROS),
        "opaque_types": [foreign.c_name for foreign in schema.opaque],
        "forward_declared": [views[record] for record in _forward_declared(schema.records)],
        "enums": [views[enum] for enum in schema.all(model.Enum)],
        "pools": [views[pool] for pool in schema.of_kind("pool")],
        "records": [views[record] for record in schema.records],
        "id_types": ids,
        "unmasked_types": numbered("singleton", "pool"),
        "mask_words": len(ids) // 64 + 1,  # There is always a spare bit, to mark an unknown id.
        "max_terms": max(1, len(ids)),
        "tables": tables,
        "subsystems": subsystems.of(schema),
    }


def _forward_declared(records: list[model.Record]) -> list[model.Record]:
    """The records that a pointer refers to before their definition."""
    defined: set[model.Record] = set()
    early: dict[model.Record, None] = {}
    for record in records:
        for field in record.fields:
            named = model.named_types(field.type)
            early |= {
                type_: None for type_ in named if isinstance(type_, model.Record) and type_ not in defined
            }
        defined.add(record)
    return list(early)
