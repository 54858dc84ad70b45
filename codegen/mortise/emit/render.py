"""Renders the header and the source of a checked schema."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Union

from .. import ABI, model
from ..check import reserved
from ..check.names import Names
from . import cdecl, outside, subsystems
from .tables import Tables
from .templates import Templates
from .views import Views
from .wrap import wrap

_Definition = Union[model.Record, model.Alias]
_OWN_HASH = "\0"  # stands in the header for its hash until that is known; no schema holds this character
_COMMENT_OR_SPACE = re.compile(r"//[^\n]*|/\*.*?\*/|\s+", re.DOTALL)


def emit(schema: model.Schema, names: Names, schema_file: Path) -> dict[str, str]:
    """The text of each output, by file name."""
    header, source = f"{schema_file.stem}.h", f"{schema_file.stem}.c"
    make_view = Views(schema, names).of
    views = {item: make_view(item) for item in schema.declarations}
    declarations = list(views.values())
    views |= {union: make_view(union) for union in schema.unions}
    context = _context(schema, names, views) | {"schema_file": schema_file.name, "header_file": header}
    templates = Templates(context, declarations)
    header_text = _with_own_hash(templates.render("header.h.j2"))
    return {header: wrap(header_text), source: wrap(templates.render("source.c.j2"))}


def _with_own_hash(header: str) -> str:
    code = _COMMENT_OR_SPACE.sub("", header).encode(errors="surrogatepass")
    return header.replace(_OWN_HASH, f"0x{hashlib.sha256(code).hexdigest()[:16]}u")


def _context(
    schema: model.Schema, names: Names, views: dict[model.Item, SimpleNamespace]
) -> dict[str, object]:
    tables = Tables(schema, names)

    def numbered(*kinds: str) -> list[SimpleNamespace]:
        items = sorted(schema.of_kind(*kinds), key=tables.positions.__getitem__)
        return [SimpleNamespace(c=names.of(item), id=tables.positions[item]) for item in items]

    ids = numbered(*model.ID_KINDS)
    definitions = _definitions(schema)
    field_names = {field.name for record in schema.records for field in record.fields}
    return {
        **{stem: SimpleNamespace(c=symbols) for stem, symbols in names.stems.items()},
        "World": names.stems["world"].Type,
        "Mask": names.stems["mask"].Type,
        "world_doc": cdecl.comment(schema.world.doc),
        "abi_version": ABI,
        "header_hash": _OWN_HASH,
        "includes": list(schema.includes),
        "undefines_near_and_far": not field_names.isdisjoint(reserved.WINDOWS_POINTER_MACROS),
        "opaque_types": [foreign.c_name for foreign in schema.opaque],
        "forward_declared": [views[record] for record in _forward_declared(definitions)],
        "renamed": [(symbol, item.name) for symbol, item in names.renamed.items()],
        "constants": [views[constant] for constant in schema.all(model.Constant)],
        "enums": [views[enum] for enum in schema.all(model.Enum) if not enum.outside],
        "pools": [views[pool] for pool in schema.of_kind("pool")],
        "lists": [views[each] for each in schema.all(model.List)],
        "definitions": [views[item] for item in definitions],
        "outside": outside.descriptions(schema, names),
        "id_types": ids,
        "unmasked_types": numbered("singleton", "pool", "relation", "event"),
        "has_events": bool(schema.of_kind("event")),
        "mask_words": len(ids) // 64 + 1,  # There is always a spare bit, to mark an unknown id.
        "max_terms": max(1, len(ids)),
        "tables": tables,
        "subsystems": subsystems.of(schema),
    }


def _definitions(schema: model.Schema) -> list[_Definition]:
    """The structs and typedefs of the header. A typedef comes just before the first that uses it."""
    ordered: dict[_Definition, None] = {}
    records = [record for record in schema.records if record.kind != "element"]
    pending: list[_Definition] = [*reversed(schema.all(model.Alias)), *reversed(records)]
    while pending:
        item = pending[-1]
        missing = [t for t in _spelled_by(item) if isinstance(t, model.Alias) and t not in ordered]
        pending += reversed(missing)
        if not missing:
            ordered[pending.pop()] = None
    return [item for item in ordered if not item.outside]


def _spelled_by(item: _Definition) -> list[model.Type]:
    typed: Sequence[model.Typed] = item.fields if isinstance(item, model.Record) else [item]
    return [type_ for each in typed for type_ in model.named_types(each.written_type)]


def _forward_declared(definitions: list[_Definition]) -> list[model.Record]:
    """The records that a pointer or a typedef refers to before their definition."""
    defined: set[_Definition] = set()
    early: dict[model.Record, None] = {}
    for item in definitions:
        records = (type_ for type_ in _spelled_by(item) if isinstance(type_, model.Record))
        early |= {record: None for record in records if record not in defined and not record.outside}
        defined.add(item)
    return list(early)
