"""Renders the header and the source of a checked schema."""

from __future__ import annotations

import functools
from pathlib import Path
from types import SimpleNamespace

import jinja2

from . import ABI, cdecl, model, reserved
from .names import Names
from .tables import Tables
from .views import Views
from .wrap import wrap


@functools.cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def emit(schema: model.Schema, names: Names, schema_file: Path) -> dict[str, str]:
    """The text of each output, by file name."""
    environment = _environment()
    header, source = f"{schema_file.stem}.h", f"{schema_file.stem}.c"
    context = _context(schema, names) | {"schema_file": schema_file.name, "header_file": header}
    return {
        header: wrap(environment.get_template("header.h.j2").render(context)),
        source: wrap(environment.get_template("source.c.j2").render(context)),
    }


def _context(schema: model.Schema, names: Names) -> dict[str, object]:
    make_view = Views(schema, names).of
    views = {item: make_view(item) for item in schema.declarations}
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
        "frees_near_and_far": not field_names.isdisjoint(reserved.WINDOWS_POINTER_MACROS),
        "opaque_types": [foreign.c_name for foreign in schema.opaque],
        "early_types": [views[record] for record in _named_early(schema.records)],
        "enums": [views[enum] for enum in schema.all(model.Enum)],
        "pools": [views[pool] for pool in schema.of_kind("pool")],
        "records": [views[record] for record in schema.records],
        "declarations": [view for view in views.values() if view.kind != "enum"],
        "id_types": ids,
        "unmasked_types": numbered("singleton", "pool"),
        "mask_words": len(ids) // 64 + 1,  # There is always a spare bit, to mark an unknown id.
        "max_terms": max(1, len(ids)),
        "tables": tables,
    }


def _named_early(records: list[model.Record]) -> list[model.Record]:
    """The records that a pointer names before they are defined."""
    defined: set[model.Record] = set()
    early: dict[model.Record, None] = {}
    for record in records:
        for field in record.fields:
            named = cdecl.named_types(field.type)
            early |= {
                type_: None for type_ in named if isinstance(type_, model.Record) and type_ not in defined
            }
        defined.add(record)
    return list(early)
