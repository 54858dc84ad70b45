"""`mortise explain`: a schema's types, their layouts, the queries that use them, and advice."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from .. import model
from ..check import builtin
from ..check.transform_kinds import KINDS

_SMALL = 64  # bytes: a cache line, so an unused slot of the direct layout wastes little
_LARGE = 256
_WIDTH = 100
_DEFAULT_CAPACITY = 1 << 20
_INDEX_BYTES = 72  # for each entity: its place among the holders, and room for a key of its own
_WORLD_VALUE_BYTES = {"affine2": 24, "affine3": 48}  # Other world values are as large as the local ones.
# How each kind of declaration is stored unless an attribute says otherwise. None has no row in the table.
STORAGE = {
    "component": "packed",
    "tag": "one bit",
    "transform": "direct",
    "singleton": "one value",
    "pool": "packed",
    "list": "elements side by side",
    "relation": "links",
    "event": "queue",
    **dict.fromkeys(("const", "typedef", "enum", "struct", "hierarchy", "query", "prefab")),
}


def _scalar_bytes(type_: model.Type) -> int:
    if isinstance(type_, model.Integer):
        return 8 if builtin.varies(type_) else ((type_.highest - type_.lowest).bit_length() + 7) // 8
    if isinstance(type_, model.Floating):
        return {"float": 4, "double": 8}.get(type_.name, builtin.LARGEST_SCALAR_BYTES)
    if isinstance(type_, model.Vector):
        return len(type_.default) * _scalar_bytes(type_.element)
    if isinstance(type_, model.Enum) or type_ is builtin.STRING:
        return 4
    if isinstance(type_, (model.Pointer, model.Key)) or type_ is builtin.ENTITY:
        return 8
    return model.unhandled(type_)


def _estimates(records: Sequence[model.Record]) -> dict[model.Type, int | None]:
    """The bytes of each record's fields on a 64-bit target, without padding. An extern makes it None."""
    known: dict[model.Type, int | None] = {}
    for record in records:
        parts: dict[object, int] = {}  # The members of a union share one.
        is_known = True
        for field in record.fields:
            element, lengths = model.flatten(field.type)
            if isinstance(element, model.Record):
                size = known[element]
            else:
                size = None if isinstance(element, model.Foreign) else _scalar_bytes(element)
            for length in lengths:
                size = size and size * length
            is_known &= size is not None
            parts[field.union or field] = max(parts.get(field.union, 0), size or 0)
        known[record] = sum(parts.values()) if is_known else None
    return known


def _reserved_for_links(
    relation: model.Item, sizes: Mapping[model.Type, int | None], entities: int
) -> float | None:
    size = sizes[relation] if isinstance(relation, model.Record) else 0
    if size is None:
        return None
    size += -size % (relation.attributes.number("align") or 1)
    links = relation.attributes.number("capacity") or 4 * entities
    chains = entities * (12 if "symmetric" in relation.attributes else 24)
    if "single" in relation.attributes:
        return chains + min(links, entities) * (size + 84)
    return chains + links * (size + 84 + 24)  # Each link's record, and its share of the hash table.


def _reserved(item: model.Item, sizes: Mapping[model.Type, int | None], entities: int) -> float | None:
    """Roughly the bytes of address space that a type takes in a world with this capacity."""
    if item.kind == "tag":
        return entities * ((1 + ("inherited" in item.attributes)) / 8 + ("hooks" in item.attributes))
    if isinstance(item, model.List):  # room to defragment in, and the view and the block of each entity
        assert item.element
        elements = 3 * (item.attributes.number("capacity") or 8 * entities)
        size = sizes[item.element]
        return size and elements * size + entities * (20 + 8 * item.tracked + ("hooks" in item.attributes))
    value = (item.struct or item) if isinstance(item, model.Transform) else item
    if isinstance(value, model.Record):
        size = sizes[value]
    elif isinstance(value, model.EmptyEvent):
        size = 0
    elif isinstance(value, model.Transform) and value.builtin:
        size = sum(_scalar_bytes(part.type) for part in KINDS[value.builtin].local.parts)
    else:
        model.unhandled(item)
    if size is None:
        return None
    size += -size % (value.attributes.number("align") or 1)
    if isinstance(item, model.Transform):  # its world value, its tick, and what finds its source
        return entities * (
            size + _WORLD_VALUE_BYTES.get(item.builtin or "", size) + 22 + ("hooks" in item.attributes)
        )
    if item.kind == "singleton":
        return size
    capacity = item.attributes.number("capacity") or entities
    if item.kind == "event":  # the queue, and as much again for what a parallel loop sends
        return capacity * (2 * size + 8)
    by_index = 8 * item.tracked + ("hooks" in item.attributes)
    by_index += _INDEX_BYTES * len(value.keys) if isinstance(value, model.Record) else 0
    if item.kind == "pool":  # the key of each value, and the slot and the generation of each key
        return capacity * (size + 16 + by_index)
    if item.packed:  # the owner of each value, and the slot of each entity
        return min(capacity, entities) * (size + 8) + entities * (4 + by_index)
    return entities * (size + by_index)


def _in_units(size: float | None) -> str:
    if size is None:
        return "?"
    power = next(power for power in (4, 3, 2, 1, 0) if size >= 1024**power or not power)
    scaled = size / 1024**power
    return f"{scaled:.{int(power > 0 and scaled < 10)}f} {('B', 'KiB', 'MiB', 'GiB', 'TiB')[power]}"


def _uses(schema: model.Schema) -> dict[model.Item, list[str]]:
    uses: dict[model.Item, list[str]] = {}
    for query in schema.all(model.Query):
        how = dict.fromkeys(query.required, "with") | dict.fromkeys(query.without, "without")
        how |= {target: "any" for targets in query.any_of for target in targets}
        for member in query.members:
            access = "writes" if member.writable else "reads"
            how[member.target] = f"{access} if present" if member.optional else access
        for target, words in how.items():
            watches = ", changed" if target in query.changed else ""
            uses.setdefault(target, []).append(f"{query.name} ({words}{watches})")
    return uses


def _joins(schema: model.Schema) -> dict[model.Item, list[str]]:
    """For each type, the queries that access its values together with those of another type."""
    joins: dict[model.Item, list[str]] = {}
    for query in schema.all(model.Query):
        values = [member for member in query.members if member.target.kind != "tag"]
        for member in values if len(values) > 1 else ():
            if not member.optional:
                joins.setdefault(member.target, []).append(query.name)
    return joins


def _layout(item: model.Item, storage: str) -> str:
    if isinstance(item, model.Transform):
        assert item.hierarchy
        kind = item.struct.name if item.struct else item.builtin
        return f"{storage}, {kind} in {item.hierarchy.name}" + ", hooks" * ("hooks" in item.attributes)
    words = ["direct" if "direct" in item.attributes else storage]
    words += [word for word in ("tracked", "hooks", "excluded", "transient") if word in item.attributes]
    if hierarchy := item.attributes.name("inherited"):
        words.append(f"inherited in {hierarchy}")
    words += [f"group {item.group}"] * bool(item.group)
    words += ["indexed"] * item.indexed
    words += [word for word in ("single", "symmetric") if word in item.attributes]
    if capacity := item.attributes.number("capacity"):
        words.append(f"at most {capacity:,}")
    return ", ".join(words)


def _advice(schema: model.Schema, sizes: Mapping[model.Type, int | None]) -> Iterator[str]:
    joins = _joins(schema)
    for record in schema.all(model.Record):
        size, direct = sizes[record], "direct" in record.attributes
        if record.kind != "component" or size is None:
            continue
        if not direct and record in joins and size <= _SMALL and "capacity" not in record.attributes:
            yield (
                f"{record.name}: [direct] would pay if it is common. It is small, and it is joined in "
                f"{', '.join(joins[record])}, where its index costs a look-up for each entity."
            )
        elif direct and size >= _LARGE:
            yield (
                f"{record.name}: the packed layout may take less memory. A direct value "
                f"of about {size:,} bytes leaves a gap of that size wherever a neighbour lacks it."
            )


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The last column wraps between its entries."""
    widths = [max(len(row[column]) for row in rows) + 2 for column in range(len(rows[0]) - 1)]
    for *cells, last in rows:
        start = "".join(cell.ljust(width) for cell, width in zip(cells, widths))
        for entry in re.split("(?<=;) ", last):
            if len(start) > sum(widths) and len(start) + len(entry) > _WIDTH:
                yield start.rstrip()
                start = " " * sum(widths)
            start += entry + " "
        yield start.rstrip()


def _prefab_table(schema: model.Schema) -> list[str]:
    rows = [
        (
            prefab.name,
            prefab.base.name if prefab.base else "-",
            "; ".join(t.name for t in prefab.members) or "-",
        )
        for prefab in schema.all(model.Prefab)
    ]
    return [*_table([("Prefab", "Base", "Types"), *rows]), ""] if rows else []


def _live_part_table(schema: model.Schema) -> list[str]:
    rows = []
    for record in schema.records:
        for field in record.fields:
            rules = [f"if {field.tag.name} is {field.name}"] if field.tag else []
            rules += [f"as many as {field.counter.name}"] if field.counter else []
            rules += ["up to the terminator"] if "text" in field.attributes else []
            rows += [(f"{record.name}.{field.name}", "; ".join(rules))] if rules else []
    return [*_table([("Field", "Live"), *rows]), ""] if rows else []


def _index_table(schema: model.Schema) -> list[str]:
    rows = [
        (f"{record.name}.{key.name}", "at most one" if "unique" in key.attributes else "any number")
        for record in schema.records
        for key in record.keys
    ]
    return [*_table([("Index", "Holders of a key"), *rows]), ""] if rows else []


def _hint_table(schema: model.Schema) -> list[str]:
    rows = [
        (
            f"{record.name}.{field.name}",
            *(str(field.attributes.hints.get(end, "-")) for end in ("min", "max")),
        )
        for record in schema.records
        for field in record.fields
        if field.attributes.hints
    ]
    return [*_table([("Hints", "Min", "Max"), *rows]), ""] if rows else []


def explain(schema: model.Schema) -> str:
    sizes, uses = _estimates(schema.records), _uses(schema)
    rows = [("Type", "Kind", "Layout", "Bytes", "Reserves", "Queries")]
    entities = schema.world.attributes.number("capacity") or _DEFAULT_CAPACITY
    for item in schema.declarations:
        if not (storage := STORAGE[item.kind]):
            continue
        value = item.element if isinstance(item, model.List) else item
        size = f"{sizes[value] or '?'}" if isinstance(value, model.Record) else "-"
        estimate = _reserved_for_links if item.kind == "relation" else _reserved
        reserved, queries = _in_units(estimate(item, sizes, entities)), "; ".join(uses.get(item, ["-"]))
        rows.append((item.name, item.kind, _layout(item, storage), size, reserved, queries))
    lines = [*_table(rows), "", "Bytes are those of the fields on a 64-bit target, without padding."]
    lines += [
        f"Reserves is roughly the address space taken in a world with room for {entities:,} entities.",
        "",
    ]
    lines += _live_part_table(schema) + _index_table(schema) + _hint_table(schema) + _prefab_table(schema)
    for paragraph in list(_advice(schema, sizes)) or ["Nothing in the schema suggests another layout."]:
        lines += textwrap.wrap(paragraph, _WIDTH, subsequent_indent="  ")
    return "\n".join(lines) + "\n"
