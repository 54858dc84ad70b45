"""The constant tables of the generated source: defaults, and the descriptions that the runtime reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import SimpleNamespace

from .. import model
from ..check import builtin
from ..check.live_defaults import live_part
from ..check.names import Names
from ..check.transform_kinds import KINDS, Local
from . import cdecl, outside, subsystems

_FLAGS = ("direct", "tracked", "hooks", "excluded", "transient", "single", "symmetric")
_KIND_OF_TYPE: dict[model.Type, str] = {
    builtin.BOOL: "BOOL",
    builtin.CHAR: "CHAR",
    builtin.ENTITY: "ENTITY",
    builtin.STRING: "STRING",
}
_KIND_OF_CLASS: dict[type, str] = {
    model.Floating: "FLOAT",
    model.Enum: "ENUM",
    model.Key: "KEY",
    model.Record: "STRUCT",
    model.Vector: "STRUCT",
    model.Pointer: "POINTER",
    model.Foreign: "EXTERN",
}


@dataclass
class Layout:
    """The default value and the field table of a record or a vector."""

    c_type: str
    defaults: str
    initializers: list[str]
    table: str
    fields: list[str]


def _braces(members: Mapping[str, object]) -> str:
    """A designated initialiser that leaves out what is zero."""
    spelled = (f".{name} = {'true' if value is True else value}" for name, value in members.items() if value)
    return "{" + ", ".join(spelled) + "}"


def _quoted(name: str | None) -> str | None:
    return name and f'"{name}"'


def _heading(item: model.Item) -> dict[str, object]:
    return {"name": _quoted(item.name), "was": _quoted(item.was), "doc": cdecl.doc_literal(item.doc)}


def _kind(element: model.Type) -> str:
    if element not in _KIND_OF_TYPE and isinstance(element, model.Integer):
        return "INT" if element.lowest else "UINT"
    return _KIND_OF_TYPE.get(element) or _KIND_OF_CLASS[type(element)]


def _points_into_code(element: model.Type) -> bool:
    if not isinstance(element, model.Pointer):
        return False
    target = element.target
    if isinstance(target, model.Qualified):
        return target.type is builtin.CHAR and "const" in target.qualifiers
    return isinstance(target, model.Function)


def _hierarchy(hierarchy: model.Hierarchy) -> str:
    attributes = {"orphans": hierarchy.orphans, "reports_loops": hierarchy.reports_loops}
    return _braces(_heading(hierarchy) | attributes)


class Tables:
    def __init__(self, schema: model.Schema, names: Names) -> None:
        self._names = names
        used = dict.fromkeys(model.flatten(f.type)[0] for record in schema.records for f in record.fields)
        hierarchies, transforms = schema.all(model.Hierarchy), schema.all(model.Transform)
        built_in = {t: KINDS[t.builtin].local for t in transforms if t.builtin}
        used |= dict.fromkeys(part.type for local in built_in.values() for part in local.parts)
        vectors = [element for element in used if isinstance(element, model.Vector)]
        ids, singletons, pools = (schema.of_kind(*k) for k in (model.ID_KINDS, ["singleton"], ["pool"]))
        described: list[model.Item | model.Vector] = [
            *ids,
            *singletons,
            *pools,
            *schema.of_kind("relation"),
            *schema.of_kind("event"),
            *schema.of_kind("struct"),
            *schema.unions,
            *vectors,
        ]
        self.positions = {type_: position for position, type_ in enumerate(described)}

        self.enums = [self._enum(enum) for enum in schema.all(model.Enum)]
        # A union's members point to the fields of the struct around it.
        records = sorted(schema.records, key=lambda record: record.kind == "union")
        self.layouts = [*map(self._vector_layout, vectors), *map(self._record_layout, records)]
        self.variants = [
            self._variants(record) for record in records if any(f.is_variant for f in record.fields)
        ]
        self.count_faults = [self._count_fault(r, f) for r in schema.records for f in r.fields if f.counter]
        self.layouts += [self._local_layout(transform, local) for transform, local in built_in.items()]
        self.hierarchies = [_hierarchy(hierarchy) for hierarchy in hierarchies]
        self.transforms = [self._transform(transform) for transform in transforms]
        self.types = [self._type(type_) for type_ in described]
        self.elements = [self._element(each) for each in schema.all(model.List)]
        self.prefabs = [self._prefab(prefab, len(ids)) for prefab in schema.prefabs_by_name]
        self.queries = [self._query(query) for query in schema.all(model.Query)]
        self.literals = [cdecl.string_literal(text) for text in schema.strings]
        self.measured = self._measured(schema)
        world = names.stems["world"]
        members = {
            "fingerprint": f"0x{schema.fingerprint}u",
            "header_hashes": world.hashes,
            "capacity": schema.world.attributes.number("capacity"),
            "types": described and world.types,
            "id_count": len(ids),
            "singleton_count": len(singletons),
            "pool_count": len(pools),
            "relation_count": len(schema.of_kind("relation")),
            "event_count": len(schema.of_kind("event")),
            "type_count": len(described),
            "features": subsystems.of(schema).features and world.features,
            "hierarchies": hierarchies and world.hierarchies,
            "transforms": transforms and world.transforms,
            "hierarchy_count": len(hierarchies),
            "transform_count": len(transforms),
            "prefabs": self.prefabs and world.prefabs,
            "prefab_count": len(self.prefabs),
            "queries": self.queries and world.queries,
            "query_count": len(self.queries),
            "literals": self.literals and world.literals,
            "literal_count": len(self.literals),
            "count_faults": self.count_faults and world.countfaults,
        }
        self.schema = {name: value for name, value in members.items() if value}

    def _measured(self, schema: model.Schema) -> list[tuple[str, list[str]]]:
        """The C types whose layout two libraries must agree on, with their fields. The header has no struct
        for a list's element, and C++ may not have the members of an outside one."""
        records = (record for record in schema.records if record.kind != "element")
        elements = (
            cdecl.declare(each.value.type, "", self._names.spell_type) for each in schema.all(model.List)
        )
        return [
            *((self._names.of(r).Type, [] if r.outside else [f.name for f in r.fields]) for r in records),
            *((element, []) for element in elements),
            *((self._names.of(prefab).Type, []) for prefab in schema.all(model.Prefab)),
        ]

    def _enum(self, enum: model.Enum) -> SimpleNamespace:
        values = [_braces(_heading(v) | {"value": self._names.of(v).CONSTANT}) for v in enum.values]
        c = self._names.of(enum)
        description = _braces(_heading(enum) | {"was": None, "values": c.values, "value_count": len(values)})
        return SimpleNamespace(c=c, values=values, description=description)

    def _record_layout(self, record: model.Record) -> Layout:
        c = self._names.of(record)
        fields = [self._field(c.Type, f.name, f.type, self._attributes(record, f)) for f in record.fields]
        return Layout(c.Type, c.defaults, self._defaults(record), c.fields, fields)

    def _defaults(self, record: model.Record) -> list[str]:
        default = live_part(record, record.default)
        return self._members(record, default) if isinstance(default, model.Aggregate) else []

    def _entry(self, record: model.Record, field: model.Field) -> str:
        return f"&{self._names.of(record).fields}[{record.positions[field]}]"

    def _attributes(self, record: model.Record, field: model.Field) -> dict[str, object]:
        struct, path = record.struct or record, record.name.partition(".")[2]
        return {
            "was": _quoted(field.was),
            "transient": "transient" in field.attributes,
            "has_default": field.has_default,
            **{flag: flag in field.attributes for flag in ("text", "unique", "indexed")},
            "counter": field.counter and self._entry(struct, field.counter),
            "tag": field.tag and self._entry(struct, field.tag),
            "tag_value": field.tag_value and self._names.of(field.tag_value).CONSTANT,
            "union_offset": record.struct and f"offsetof({self._names.of(struct).Type}, {path})",
            "defaults": field.is_variant and f"&{self._names.of(record).variants}.{field.name}",
            "doc": cdecl.doc_literal(field.doc),
            **{f"has_{end}": True for end in field.attributes.hints},
            **{end: float(number) for end, number in field.attributes.hints.items()},
        }

    def _variants(self, record: model.Record) -> SimpleNamespace:
        """The defaults of the members of its unions, side by side in a struct."""
        parts = record.default.parts if isinstance(record.default, model.Aggregate) else {}
        members = {f: live_part(f.type, parts.get(at)) for f, at in record.positions.items() if f.is_variant}
        return SimpleNamespace(
            name=self._names.of(record).variants,
            declarations=[cdecl.declare(f.type, f.name, self._names.spell_type) for f in members],
            initializers=[f".{f.name} = {self._initializer(f.type, v)}" for f, v in members.items() if v],
        )

    def _count_fault(self, record: model.Record, array: model.Field) -> str:
        assert array.counter
        counter = f"{(record.struct or record).name}.{array.counter.name}"
        length = model.flatten(array.type)[1][0]
        text = f"the count {counter} is outside 0 to {length}, the length of {record.name}.{array.name}"
        return f"{{{self._entry(record, array)}, {_quoted(text)}}}"

    def _vector_layout(self, vector: model.Vector) -> Layout:
        c = self._names.of(vector)
        numbers = [cdecl.floating_literal(float(x), vector.element) for x in vector.default]
        members: dict[str, model.Type] = dict.fromkeys(vector.members, vector.element)
        initializers = [f".{name} = {x}" for name, x, set_ in zip(members, numbers, vector.default) if set_]
        if not members:
            members = {"m": model.Array(vector.element, len(numbers))}
            initializers = [f".m = {{{', '.join(numbers)}}}"]
        fields = [self._field(vector.c_name, name, type_, {}) for name, type_ in members.items()]
        return Layout(vector.c_name, c.initial, initializers, c.members, fields)

    def _local_layout(self, transform: model.Transform, local: Local) -> Layout:
        c = self._names.of(transform)
        initializers = [f".{part.name} = {part.identity}" for part in local.parts if part.identity]
        fields = [self._field(local.c_name, part.name, part.type, {}) for part in local.parts]
        return Layout(local.c_name, c.defaults, initializers, c.fields, fields)

    def _transform(self, transform: model.Transform) -> str:
        assert transform.hierarchy
        c = self._names.of(transform)
        kind: dict[str, object] = (
            {"builtin": f"MRTI_{transform.builtin.upper()}"}
            if transform.builtin
            else {"custom": f"&{c.kind}", "lacks_inverse": not transform.inverts}
        )
        return _braces({"id": c.ID, "hierarchy": self._names.of(transform.hierarchy).number, **kind})

    def _prefab(self, prefab: model.Prefab, id_count: int) -> SimpleNamespace:
        assert prefab.values
        c = self._names.of(prefab)
        words = {0: 0}
        grouped = (target for target in prefab.members if "transient" not in target.attributes)
        for word, bit in sorted(divmod(self.positions[target], 64) for target in grouped):
            words[word] = words.get(word, 0) | 1 << bit
        mask = ", ".join(f"[{word}] = {bits:#x}u" for word, bits in words.items())
        members = [
            _braces(
                {"id": self._names.of(target).ID, "offset": field and f"offsetof({c.Type}, {field.name})"}
            )
            for target, field in prefab.members.items()
        ]
        description = {
            **_heading(prefab),
            "mask": f"(const uint64_t[{id_count // 64 + 1}]){{{mask}}}",
            "members": members and c.entries,
            "member_count": len(members),
            "size": f"sizeof({c.Type})",
            "align": f"_Alignof({c.Type})",
            "defaults": f"&{c.defaults}",
        }
        initializers = self._defaults(prefab.values)
        return SimpleNamespace(
            c=c, initializers=initializers, members=members, description=_braces(description)
        )

    def _query(self, query: model.Query) -> str:
        flags: dict[model.Item, dict[str, object]] = {}
        for flag, targets in (
            ("with", query.required),
            ("optional", [member.target for member in query.members if member.optional]),
            ("without", [target for target in query.without if target not in query.skipped]),
            ("changed", query.changed),
            ("reads", [member.target for member in query.members]),
            ("writes", [member.target for member in query.members if member.writable]),
        ):
            for target in targets:
                flags.setdefault(target, {})[flag] = True
        entries = [*flags.items()]
        entries += [(t, {"any": number}) for number, targets in enumerate(query.any_of, 1) for t in targets]
        terms = [_braces({"id": self._names.of(target).ID, **members}) for target, members in entries]
        table = terms and f"(const MrtQueryTerm[]){{{', '.join(terms)}}}"
        return _braces(_heading(query) | {"terms": table, "term_count": len(terms)})

    def _field(self, owner: str, name: str, type_: model.Type, attributes: Mapping[str, object]) -> str:
        element, lengths = model.flatten(type_)
        linked = element.pool if isinstance(element, model.Key) else element
        position = self.positions[linked] if isinstance(linked, (model.Record, model.Vector)) else None
        return _braces(
            {
                "name": _quoted(name),
                "kind": f"MRT_KIND_{_kind(element)}",
                "varies": builtin.varies(element),
                "points_into_code": _points_into_code(element),
                "offset": f"offsetof({owner}, {name})",
                "size": f"sizeof({cdecl.declare(element, '', self._names.spell_type)})",
                "count": " * ".join(map(str, lengths)) or 1,
                "rank": len(lengths),
                "dimensions": lengths and f"(const size_t[]){{{', '.join(map(str, lengths))}}}",
                "type": position is not None and f"&{self._names.stems['world'].types}[{position}]",
                "enumeration": isinstance(element, model.Enum) and f"&{self._names.of(element).enum}",
                **attributes,
            }
        )

    def _type(self, type_: model.Item | model.Vector) -> str:
        c = self._names.of(type_)
        members: dict[str, object] = {"name": _quoted(type_.name)}
        if isinstance(type_, model.Vector):
            members["role"] = "MRT_ROLE_BUILTIN"
            members |= _layout_members(type_.c_name, c.initial, c.members, len(type_.members) or 1)
            return _braces(members)
        is_union = type_.kind == "union"
        role = "STRUCT" if is_union else type_.kind.upper()
        members |= _heading(type_) | {"role": f"MRT_ROLE_{role}", "is_union": is_union}
        members |= {flag: flag in type_.attributes for flag in _FLAGS}
        members["group"] = _quoted(type_.group)
        members["inherited"] = _quoted(type_.attributes.name("inherited"))
        members["capacity"] = type_.attributes.number("capacity")
        value: model.Item = type_
        if isinstance(type_, model.Transform):
            members |= {"direct": True, "tracked": True}
            value = type_.struct or type_
            if type_.builtin:
                local = KINDS[type_.builtin].local
                members |= _layout_members(local.c_name, c.defaults, c.fields, len(local.parts))
        if isinstance(type_, model.List):
            members |= {"direct": True, "size": f"sizeof({c.View})", "align": f"_Alignof({c.View})"}
            return _braces(members | {"defaults": f"&(const {c.View}){{0}}", "element": f"&{c.description}"})
        if isinstance(value, model.Record):
            c = self._names.of(value)
            members |= _layout_members(c.Type, c.defaults, c.fields, len(value.fields))
            members["partly_live"] = value.partly_live
            members["key_count"] = len(value.keys)
            members["label"] = next(
                (self._entry(value, f) for f in value.fields if "label" in f.attributes), None
            )
        elif not isinstance(value, (model.Tag, model.EmptyRelation, model.EmptyEvent, model.Transform)):
            model.unhandled(value)
        return _braces(members)

    def _element(self, list_: model.List) -> SimpleNamespace:
        assert list_.element
        c = self._names.of(list_)
        members = {
            "name": _quoted(list_.name),
            "role": "MRT_ROLE_LIST",
            "hooks": "hooks" in list_.attributes,
            **_layout_members(c.Type, c.defaults, c.fields, 1),
            "partly_live": list_.element.partly_live,
        }
        return SimpleNamespace(name=c.description, description=_braces(members))

    def _members(self, record: model.Record, value: model.Aggregate) -> list[str]:
        fields = ((record.fields[at], part) for at, part in value.parts.items())
        return [f".{field.name} = {self._initializer(field.written_type, part)}" for field, part in fields]

    def _initializer(self, type_: model.Type, value: model.Scalar | model.Aggregate) -> str:
        while isinstance(type_, model.Alias) and not outside.has_flat_initializer(type_):
            type_ = type_.written_type
        if isinstance(type_, model.Alias):
            return self._flat_initializer(type_.type, value)
        if isinstance(value, model.Scalar):
            return self._scalar(type_, value)
        if isinstance(type_, model.Record):
            return f"{{{', '.join(self._members(type_, value))}}}"
        if isinstance(type_, model.Vector):
            numbers = self._flat_initializer(type_, value)
            return numbers if type_.members else f"{{{numbers}}}"
        if not isinstance(type_, model.Array):
            model.unhandled(type_)
        elements = (
            ("" if at == 0 or at - 1 in value.parts else f"[{at}] = ")
            + self._initializer(type_.element, part)
            for at, part in value.parts.items()
        )
        return f"{{{', '.join(elements)}}}"

    def _flat_initializer(self, type_: model.Type, value: model.Scalar | model.Aggregate) -> str:
        """A number or a vector with no inner braces, which fits however a C type nests its numbers."""
        if isinstance(value, model.Aggregate):
            assert isinstance(type_, model.Vector)
            parts = (value.parts.get(at, model.Scalar(0.0)) for at in range(len(type_.default)))
            return f"{{{', '.join(self._initializer(type_.element, part) for part in parts)}}}"
        if isinstance(value.value, model.EnumValue):
            value = model.Scalar(value.value.number)
        return self._scalar(builtin.INT if isinstance(type_, model.Enum) else type_, value)

    def _scalar(self, type_: model.Type, scalar: model.Scalar) -> str:
        value = scalar.value
        if isinstance(value, bytes):
            return cdecl.string_literal(value)
        if isinstance(value, model.EnumValue):
            return str(self._names.of(value).CONSTANT)
        if isinstance(type_, model.Floating):
            return cdecl.floating_literal(value, type_)
        if isinstance(type_, model.Integer):
            return cdecl.integer_literal(int(value), type_)
        if isinstance(type_, model.Enum) or type_ is builtin.STRING:
            return f"({self._names.spell_type(type_)}){cdecl.integer_literal(int(value))}"
        return model.unhandled(type_)


def _layout_members(c_type: str, defaults: str, fields: str, field_count: int) -> dict[str, object]:
    return {
        "size": f"sizeof({c_type})",
        "align": f"_Alignof({c_type})",
        "defaults": f"&{defaults}",
        "fields": fields,
        "field_count": field_count,
    }
