"""The data that the templates render: a view of each declaration, with its C names, types and flags."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from types import SimpleNamespace
from typing import Any

from .. import model
from ..check import builtin
from ..check.names import KEY_CALLS, Names, key_role, member_name, string_key_role, tree_role
from ..check.transform_kinds import KINDS
from . import cdecl

_FLAGS = {"tracked": "MRTI_TRACKED", "hooks": "MRTI_HOOKED", "capacity": "MRTI_LIMITED"}

_PLAIN_ATTRIBUTES = {"direct", "packed", "tracked", "align", "excluded", "group", "transient", "was"}


def _is_opaque_to_generator(type_: model.Type) -> bool:
    """Whether only the C compiler knows if it is an array, as with `extern X;` and `extern X : vec3;`."""
    type_ = model.unqualified(type_)
    if isinstance(type_, model.Alias):
        return bool(type_.outside) or _is_opaque_to_generator(type_.written_type)
    return isinstance(type_, model.Foreign)


def _flags(item: model.Item) -> str:
    if isinstance(item, model.Tag):
        special = {"MRTI_HOOKED": "hooks" in item.attributes, "MRTI_EXTENDED": item.inherited_or_tracked}
        return " | ".join(["MRTI_TAG", *(flag for flag, applies in special.items() if applies)])
    if isinstance(item, model.List):  # Its capacity counts elements, so its store has none.
        own = [_FLAGS[attribute] for attribute in ("tracked", "hooks") if attribute in item.attributes]
        return " | ".join(["MRTI_DIRECT", "MRTI_EXTENDED", *own])
    if not isinstance(item, (model.Record, model.Transform)):
        model.unhandled(item)
    flags = ["MRTI_DIRECT" if "direct" in item.attributes else "MRTI_PACKED"]
    flags += [flag for attribute, flag in _FLAGS.items() if attribute in item.attributes]
    return " | ".join(flags + ["MRTI_EXTENDED"] * item.indexed)


class Views:
    def __init__(self, schema: model.Schema, names: Names) -> None:
        self._names = names
        self._hierarchies = schema.all(model.Hierarchy)
        self._prefab_numbers = {prefab: number for number, prefab in enumerate(schema.prefabs_by_name)}
        self._event_numbers = {event: number for number, event in enumerate(schema.of_kind("event"))}
        self._first_users = {
            name.text: user
            for user in reversed(schema.all(model.Transform))
            for name in user.functions.values()
        }
        self._details: dict[type, Callable[[Any], dict[str, object]]] = {
            model.Constant: self._constant,
            model.Alias: self._alias,
            model.Enum: self._enum,
            model.Record: self._record,
            model.Tag: self._tag,
            model.EmptyEvent: self._event,
            model.List: self._list,
            model.EmptyRelation: self._relation,
            model.Hierarchy: self._hierarchy,
            model.Transform: self._transform,
            model.Query: self._query,
            model.Prefab: self._prefab,
        }

    def of(self, item: model.Item) -> SimpleNamespace:
        """`c` holds the item's symbols. What else there is depends on its class."""
        details = self._details[type(item)](item)
        details |= self._relation(item) if item.kind == "relation" else {}
        doc = cdecl.comment(item.doc)
        c, outside = self._names.of(item), item.outside is not None
        return SimpleNamespace(kind=item.kind, name=item.name, doc=doc, c=c, outside=outside, **details)

    def _constant(self, constant: model.Constant) -> dict[str, object]:
        value, type_ = constant.value.value, constant.type
        assert not isinstance(value, bytes)
        if isinstance(value, model.EnumValue):
            text = self._names.of(value).CONSTANT
        elif isinstance(type_, model.Floating):
            text = cdecl.floating_literal(value, type_)
        elif isinstance(type_, model.Integer):
            text = cdecl.typed_integer_literal(int(value), type_)
        else:
            text = f"({self._names.spell_type(type_)}){cdecl.integer_literal(int(value))}"
        return {"value": f"({text})" if text[0] in "(-" else text}

    def _alias(self, alias: model.Alias) -> dict[str, object]:
        spell = self._names.spell_type
        return {"declaration": cdecl.declare(alias.written_type, spell(alias), spell)}

    def _enum(self, enum: model.Enum) -> dict[str, object]:
        values = [
            SimpleNamespace(
                c=self._names.of(value),
                number=cdecl.integer_literal(value.number),
                doc=cdecl.comment(value.doc),
            )
            for value in enum.values
        ]
        return {"values": values}

    @staticmethod
    def _tag(tag: model.Tag) -> dict[str, object]:
        switches = {word: word in tag.attributes for word in ("excluded", "tracked", "hooks")}
        return {"flags": _flags(tag), "inherited": tag.inherited, "group": tag.group, **switches}

    def _event(self, event: model.Item) -> dict[str, object]:
        return {"number": self._event_numbers[event], "has_fields": isinstance(event, model.Record)}

    def _list(self, list_: model.List) -> dict[str, object]:
        element = list_.value.written_type
        const = model.Qualified(element, ("const",))
        is_outside = _is_opaque_to_generator(element)
        is_array = isinstance(list_.value.type, model.Array)

        def declare(type_: model.Type, name: str) -> str:
            return cdecl.declare(type_, name, self._names.spell_type)

        words = [word for word in ("tracked", "hooks") if word in list_.attributes]
        return {
            "summary": ", ".join([f"of {declare(element, '')}", *words]),
            "flags": _flags(list_),
            "tracked": list_.tracked,
            "hooks": "hooks" in list_.attributes,
            "is_outside": is_outside,
            "is_array": is_array,
            "element": declare(element, ""),
            "value": declare(element, "value"),
            "parameter": declare(const, "element") if is_outside or is_array else declare(element, "value"),
            "const_values": declare(model.Pointer(const), "values"),
            "writable_values": declare(model.Pointer(element), "values"),
            "pointer": declare(model.Pointer(const), ""),
            "writable_pointer": declare(model.Pointer(element), ""),
        }

    def _record(self, record: model.Record) -> dict[str, object]:
        fields = [
            SimpleNamespace(
                declaration=cdecl.declare(field.written_type, field.name, self._names.spell_type),
                doc=cdecl.comment([*field.doc, *_live_part(field)]),
                union=field.union if record.kind != "union" else None,
            )
            for field in record.fields
        ]
        groups = [
            SimpleNamespace(
                in_union=bool(union), doc=cdecl.comment(union.doc if union else []), fields=[*run]
            )
            for union, run in groupby(fields, lambda field: field.union)
        ]
        fields[0].declaration = self._alignment(record) + fields[0].declaration
        is_pool = record.kind == "pool"
        summary = ["packed" if record.packed else "direct"]
        summary += [word for word in ("tracked", "hooks") if word in record.attributes]
        return {
            "keyword": "union" if record.kind == "union" else "struct",
            "groups": groups,
            "flags": _flags(record),
            "summary": ", ".join(summary + ["indexed"] * record.indexed),
            "keys": [self._key(record, key, nth) for nth, key in enumerate(record.keys)],
            "unique": any("unique" in key.attributes for key in record.keys),
            "const": "const " if record.indexed else "",
            "packed": record.packed,
            "tracked": record.tracked,
            "tree_orders": self._tree_orders(record) if record.packed and not is_pool else [],
            "hooks": "hooks" in record.attributes,
            "Owner": self._names.of(record).Key if is_pool else "MrtEntity",
            "owners": "keys" if is_pool else "entities",
            **(self._event(record) if record.kind == "event" else {}),
        }

    def _key(self, record: model.Record, key: model.Field, nth: int) -> SimpleNamespace:
        symbols, is_text = vars(self._names.of(record)), "text" in key.attributes
        parameter = (
            "const char *key" if is_text else cdecl.declare(key.written_type, "key", self._names.spell_type)
        )
        is_number = isinstance(key.type, (model.Integer, model.Enum))
        return SimpleNamespace(
            name=key.name,
            unique="unique" in key.attributes,
            none="zero" if is_number else '""' if is_text or key.type is builtin.STRING else "null",
            parameter=parameter,
            argument=_key_argument(key),
            by_text={call: symbols[string_key_role(call, nth)] for call in KEY_CALLS}
            if key.type is builtin.STRING
            else {},
            **{call: symbols[key_role(call, key)] for call in KEY_CALLS},
        )

    def _tree_orders(self, record: model.Record) -> list[SimpleNamespace]:
        symbols = vars(self._names.of(record))
        return [
            SimpleNamespace(
                name=tree.name,
                sort=symbols[tree_role("sort", tree)],
                slice=symbols[tree_role("slice", tree)],
                number=self._names.of(tree).number,
            )
            for tree in self._hierarchies
        ]

    @staticmethod
    def _relation(relation: model.Item) -> dict[str, object]:
        flags = {word: word in relation.attributes for word in ("single", "symmetric", "hooks")}
        words = [word for word, is_set in flags.items() if is_set]
        summary = ", ".join(words if flags["single"] else ["many to many", *words])
        return {**flags, "summary": summary, "has_value": isinstance(relation, model.Record)}

    def _hierarchy(self, hierarchy: model.Hierarchy) -> dict[str, object]:
        relatives = ["parent", "first_child", "last_child", "next_sibling", "prev_sibling", "root"]
        return {
            "summary": f"children {'outlive' if hierarchy.orphans else 'die with'} their parent",
            "number": self._hierarchies.index(hierarchy),
            "reports_loops": hierarchy.reports_loops,
            "relatives": relatives + ["suspended_parent"] * hierarchy.reports_loops,
        }

    def _value_type(self, item: model.Item) -> str:
        """The type that a query points to."""
        if isinstance(item, model.Transform):
            if item.builtin:
                return KINDS[item.builtin].world_c_name
            item = item.struct or item
        return str(self._names.of(item).Type)

    def _transform(self, transform: model.Transform) -> dict[str, object]:
        assert transform.hierarchy
        kind_name = transform.struct.name if transform.struct else transform.builtin
        view: dict[str, object] = {
            "summary": f"{kind_name} in {transform.hierarchy.name}",
            "Global": self._value_type(transform),
            "defaults": self._names.of(transform.struct or transform).defaults,
            "set_parent": self._names.of(transform.hierarchy).set_parent,
            "compose": transform.attributes.name("compose"),
            "invert": transform.attributes.name("invert"),
            "declares": [
                r for r, name in transform.functions.items() if self._first_users[name.text] is transform
            ],
            "inverts": transform.inverts,
            "hooks": "hooks" in transform.attributes,
        }
        if not transform.builtin:
            return view | {"Local": view["Global"], "parts": []}
        kind = KINDS[transform.builtin]
        parts = [
            SimpleNamespace(name=part.name, Type=self._names.spell_type(part.type), PART=constant)
            for part, constant in zip(kind.local.parts, ("MRTI_POSITION", "MRTI_ROTATION", "MRTI_SCALE"))
        ]
        return view | {
            "Local": kind.local.c_name,
            "Vector": parts[0].Type,
            "parts": parts,
            "is_2d": kind.local.is_2d,
            "is_double": transform.builtin == "trs3d",
            "up_parameter": "" if kind.local.is_2d else f", {parts[0].Type} up",
            "matrix_function": kind.matrix_function,
        }

    def _alignment(self, record: model.Record) -> str:
        """C refuses an alignment below a member's own, so that one is named too: the stricter wins."""
        align = record.attributes.number("align")
        if not align:
            return ""
        first, _ = model.flatten(record.fields[0].written_type)
        if align >= builtin.LARGEST_SCALAR_BYTES and not isinstance(
            first, (model.Record, model.Foreign, model.Alias)
        ):
            return f"MRTI_ALIGNAS({align}) "
        return f"MRTI_ALIGNAS({align}) MRTI_ALIGNAS({cdecl.declare(first, '', self._names.spell_type)}) "

    def _query(self, query: model.Query) -> dict[str, object]:
        world = self._names.stems["world"].Type
        members = [self._member(member) for member in query.members]
        return {
            "members": members,
            "empty_members": "".join(f"{member.empty}, " for member in members),
            "empty_match": "".join("{NULL, 0}, " if m.element_pointer else f"{m.empty}, " for m in members),
            "terms": self._terms(query),
            "summary": _query_summary(query),
            "World": world if query.writes else f"const {world}",
            "since": "since" if query.changed else "0",
            "since_argument": ", since" if query.changed else "",
            "since_parameter": ", MrtTick since" if query.changed else "",
        }

    def _terms(self, query: model.Query) -> list[SimpleNamespace]:
        flags: dict[model.Item, list[str]] = {}
        for flag, targets in (
            ("MRTI_WITH", query.required),
            ("MRTI_WITHOUT", query.without),
            ("MRTI_OPTIONAL", [member.target for member in query.members if member.optional]),
            ("MRTI_CHANGED", query.changed),
            ("MRTI_SLOTS", [member.target for member in query.members if member.target.packed]),
        ):
            for target in targets:
                flags.setdefault(target, []).append(flag)
        terms = [(target, " | ".join(words)) for target, words in flags.items()]
        for *others, last in query.any_of:
            terms += [*((target, "MRTI_ANY") for target in others), (last, "MRTI_ANY | MRTI_LAST_ANY")]
        return [SimpleNamespace(ID=self._names.of(target).ID, flags=words) for target, words in terms]

    def _member(self, member: model.QueryMember) -> SimpleNamespace:
        c, name = self._names.of(member.target), member_name(member.target)
        is_tag = member.target.kind == "tag"
        value_type = "bool" if is_tag else self._value_type(member.target)
        element_pointer = None
        if isinstance(member.target, model.List):
            value_type = c.List if member.writable else c.View
            element_pointer = self._list(member.target)["writable_pointer" if member.writable else "pointer"]
        c_type = "bool " if is_tag else f"{'' if member.writable else 'const '}{value_type} *"
        return SimpleNamespace(
            c=c,
            name=name,
            c_type=c_type,
            empty="false" if is_tag else "NULL",
            flags=_flags(member.target),
            column_flags=_column_flags(member),
            Type=value_type,
            is_tag=is_tag,
            element_pointer=element_pointer,
            is_transform=isinstance(member.target, model.Transform),
            writable=member.writable,
            nullable=member.optional and not is_tag,
        )

    def _prefab(self, prefab: model.Prefab) -> dict[str, object]:
        members = [
            SimpleNamespace(
                ID=self._names.of(target).ID,
                flags=_flags(target),
                name=field and field.name,
                Type=field and self._local_type(target),
                is_transform=isinstance(target, model.Transform),
            )
            for target, field in prefab.members.items()
        ]
        return {
            "members": members,
            "summary": ", ".join(target.name for target in prefab.members) or "no types",
            "number": self._prefab_numbers[prefab],
            "plain": all(map(_is_plain, prefab.members)),
        }

    def _local_type(self, item: model.Item) -> str:
        """The type of the value that an entity stores."""
        if isinstance(item, model.Transform) and item.builtin:
            return KINDS[item.builtin].local.c_name
        return self._value_type(item)


def _key_argument(key: model.Field) -> str:
    """A text that is too long for the field must not pass for its own beginning, so one more byte is read."""
    if "text" in key.attributes:
        return f"mrti_text_key(key, {model.flatten(key.type)[1][0] + 1})"
    return "mrti_scalar_key(&key, sizeof key)"


def _live_part(field: model.Field) -> list[str]:
    """A line for the field's comment, if not all of it is always live."""
    sentences = [f"Live while `{field.tag.name}` is {field.name}."] if field.tag else []
    sentences += [f"The first `{field.counter.name}` are live."] if field.counter else []
    sentences += ["Text, live up to its terminator."] if "text" in field.attributes else []
    return [" ".join(sentences)] if sentences else []


def _is_plain(item: model.Item) -> bool:
    """Whether adding the type to a new entity cannot fail, and needs nothing but mrti_store_insert."""
    if item.indexed:
        return False
    return item.kind in ("component", "tag") and item.attributes.spans.keys() <= _PLAIN_ATTRIBUTES


def _column_flags(member: model.QueryMember) -> str:
    """How `each` and a parallel loop reach a member. They mark as changed only what they may write."""
    if member.target.kind == "tag":
        return "MRTI_TAG"
    layout = "MRTI_PACKED" if member.target.packed else "MRTI_DIRECT"
    return f"{layout} | MRTI_TRACKED" if member.writable and member.target.tracked else layout


def _query_summary(query: model.Query) -> str:
    words = [target.name for target in query.required]
    words += [" or ".join(target.name for target in targets) for targets in query.any_of]
    words += [f"optional {member.target.name}" for member in query.members if member.optional]
    words += [f"changed {target.name}" for target in query.changed]
    words += [f"without {target.name}" for target in query.without]
    return ", ".join(words) or "every entity"
