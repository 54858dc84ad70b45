"""Every C symbol that the generator emits, and what happens when two would collide.

A name that the user wrote always keeps its spelling. A derived one, such as a call or an iterator's type,
gets a trailing `_` if it is taken. That holds for every role in the tables, so a new role needs no code.

Templates spell no symbol themselves: they take each from the tables here, so the check cannot miss one.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import SimpleNamespace

from .. import model
from ..base.diagnostics import Diagnostics, SchemaError
from ..base.source import Span
from . import builtin, reserved
from .transform_kinds import KINDS

STEMS = ("world", "entity", "string", "mask", "query")
# What later releases may add to any declaration. A longer list could rename calls that work today.
RESERVED_CALLS = """add_hooks add_many added begin capacity changed clear contains copy detach each ensure
    entities find from_text insert_after interpolate is_null is_valid next remove_hooks remove_many removed
    replace reserve right roots same set_hooks to_local to_text to_world up"""
RESERVED_TYPES = "Accessor Hooks Iter"
KEY_CALLS = ("find", "count", "begin")
_ITERATOR_MEMBERS = ("entity", "count", "cursor")
_WORD = re.compile(
    r"[A-Z]{2,}s(?![a-z])|[A-Z][A-Z0-9]*(?![a-z])|[A-Z]?[a-z0-9]+(?:(?<=[0-9])[A-Z](?![a-z]))?"
)


def _calls(roles: str) -> dict[str, str]:
    return {role: "{prefix}_{name}_" + role for role in roles.split()}


def _types(roles: str) -> dict[str, str]:
    return {role: "{Prefix}{Name}" + role for role in roles.split()}


def _internal(roles: str) -> dict[str, str]:
    """Each role is one word, so two declarations never share a symbol."""
    return {role: "mrti_{prefix}_{name}_" + role for role in roles.split()}


_TYPE = {"Type": "{Prefix}{Name}"}
_CONSTANT = {"CONSTANT": "{PREFIX}_{NAME}"}
_ID = {"ID": "{PREFIX}_ID_{NAME}"}
_RECORD = _TYPE | _calls("default") | _internal("defaults fields")
_STORED = _RECORD | _calls("get edit set")
_PACKED = _types("Pack") | _calls("pack sort") | _internal("comparer")
_HOOKS = _types("Hooks") | _calls("add_hooks remove_hooks set_hooks") | _internal("caller listener")

# Each table maps a role, by which a template asks, to the pattern of its symbol.
_BY_STEM: dict[str, dict[str, str]] = {
    "world": _TYPE
    | _calls("create destroy size clear sweep tidy tick validate")
    | _calls("copy hash differs save save_size save_memory load load_memory load_with migrate")
    | _calls("type find_type singleton edit_singleton pool_value")
    | _calls("get_event count_events send_event drop_events")
    | _calls("save_json save_json_with load_json load_json_with")
    | _internal(
        "schema types literals features hierarchies transforms stateparts loadparts migrator sceneparts"
    )
    | _calls("sync make_patch apply_patch restoring")
    | _internal("syncparts patchparts")
    | _calls("compact")
    | _calls("base const_base")
    | _calls("from from_const adopt")
    | _internal("hashes table")
    | _internal("prefabs queries compactparts countfaults")
    | {"GUARD": "MRTI_{PREFIX}_INCLUDED"},
    "entity": _calls("create spawn spawn_prefab destroy destroy_later alive count")
    | _calls("clone clone_with dump has get edit add set remove"),
    "string": _calls("intern find text"),
    "mask": _TYPE
    | _calls("has with without same from of")
    | {"MASK": "{PREFIX}_MASK", "NONE": "{PREFIX}_MASK_NONE", "BITS": "{PREFIX}_MASK_BITS"},
    "query": _TYPE | _calls("begin next count first"),
}
_BY_KIND: dict[str, dict[str, str]] = {
    "const": _CONSTANT,
    "typedef": _TYPE,
    "enum": _TYPE | _calls("to_text from_text") | _internal("values enum"),
    "struct": _RECORD,
    "component": _STORED | _ID | _calls("add has remove count"),
    "singleton": _STORED | {"ID": "{PREFIX}_SINGLETON_{NAME}"},
    "pool": _STORED
    | _PACKED
    | _types("Key Iter")
    | _calls("insert erase has count same is_null begin next")
    | {"ID": "{PREFIX}_POOL_{NAME}"},
    "event": _types("Iter")
    | _calls("send send_by count drop clear begin next dump")
    | {"ID": "{PREFIX}_EVENT_{NAME}"},
    "tag": _ID | _calls("add has remove count"),
    "list": _ID
    | _types("View List")
    | _calls("push insert set resize erase get edit add has remove count")
    | _internal("defaults fields description")
    | {"Type": "mrti_{prefix}_{name}_element"},
    "hierarchy": _types("Children Walk")
    | _calls("set_parent insert_before sort_children has_parent has_children child_count depth is_ancestor")
    | _calls("parent first_child last_child next_sibling prev_sibling root")
    | _calls("children next_child walk next_in_walk skip_subtree dump")
    | _internal("number"),
    "relation": _types("Iter")
    | _calls("link unlink unlink_from has target from to next count count_from count_to")
    | {"ID": "{PREFIX}_RELATION_{NAME}"},
    "transform": _ID
    | _calls("default add has remove count local world peek flush set_local set_locals pin pinned"),
    "query": _TYPE
    | _types("Span")
    | _calls("begin next each spans next_span span_entity parallel count first")
    | _internal("termlist terms visit layout"),
    "prefab": _TYPE | _calls("default spawn spawn_many") | _internal("defaults entries"),
}
_RESERVED = _calls(RESERVED_CALLS) | _types(RESERVED_TYPES)
_UNION = _TYPE | _internal("defaults fields")
# An outside type keeps its own C name, and those of its values.
_OUTSIDE = {
    "struct": _internal("defaults fields described"),
    "typedef": _internal("described"),
    "enum": _calls("to_text from_text") | _internal("values enum"),
}
_WRITTEN_ROLES = ("Type", "CONSTANT")  # the user's own name, with the prefix
_VECTOR = _internal("initial members")
_MACRO_ROLES = ("GUARD", "MASK", "NONE")


def _transform_patterns(transform: model.Transform) -> dict[str, str]:
    patterns = _calls("set_world reparent unpin") if transform.inverts else {}
    if not transform.builtin:
        patterns |= _internal("inverter") if transform.inverts else {}
        return patterns | _internal("composer step batch tolocal kind")
    for part in KINDS[transform.builtin].local.parts:
        patterns |= _calls(
            " ".join(f"{call}_{part.name}" for call in ("local", "world", "set_local", "set_world"))
        )
    if transform.builtin == "trs3d":
        patterns |= _calls("relative_matrix")
    return patterns | _calls("translate rotate look_at forward matrix") | _internal("defaults fields")


def tree_role(call: str, hierarchy: model.Item) -> str:
    return f"{call}_by_{snake_case(hierarchy.name)}"


def key_role(call: str, key: model.Field) -> str:
    return f"{call}_by_{key.name}"


def string_key_role(call: str, nth: int) -> str:
    """The internal call that takes a `string` key as a number or as a text."""
    return f"{call}key{nth}"


def _key_patterns(component: model.Record) -> dict[str, str]:
    patterns = _types("Iter") | _calls("try_set next")
    for nth, key in enumerate(component.keys):
        patterns |= _calls(" ".join(key_role(call, key) for call in KEY_CALLS))
        if key.type is builtin.STRING:
            patterns |= _internal(" ".join(string_key_role(call, nth) for call in KEY_CALLS))
    return patterns


def _patterns(item: model.Item, hierarchies: list[model.Item]) -> dict[str, str]:
    patterns = dict(_UNION if item.kind == "union" else (_OUTSIDE if item.outside else _BY_KIND)[item.kind])
    if isinstance(item, model.Record) and any(field.is_variant for field in item.fields):
        patterns |= _internal("variants")
    if isinstance(item, model.Record):
        patterns |= {"event": _RECORD, "relation": _STORED}.get(item.kind, {})
    if item.kind == "component" and item.packed:
        patterns |= _PACKED
        for tree in hierarchies:
            patterns |= _types("Slice") | _calls(f"{tree_role('sort', tree)} {tree_role('slice', tree)}")
    if isinstance(item, model.Hierarchy) and item.reports_loops:
        patterns |= _calls("suspended_parent")
    if isinstance(item, model.Transform):
        patterns |= _transform_patterns(item)
    if "inherited" in item.attributes:
        patterns |= _calls("has_own")
    if isinstance(item, model.Record) and item.kind == "component" and item.keys:
        del patterns["edit"]
        patterns |= _key_patterns(item)
    if item.tracked:
        patterns |= _calls("changed")
    if "hooks" in item.attributes:
        patterns |= _HOOKS
    return patterns


def snake_case(name: str) -> str:
    """`DebugView` becomes debug_view, `AABB` aabb, `HTTPServer` http_server and `Mesh2D` mesh2d."""
    return "_".join(_WORD.findall(name)).lower()


def _pascal_case(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in name.split("_"))


@functools.lru_cache(maxsize=4)  # The prefix and one name are asked for over and over.
def _forms(key: str, name: str) -> dict[str, str]:
    snake = snake_case(name)
    return {key: snake, key.upper(): snake.upper(), key.title(): _pascal_case(name)}


def member_name(target: model.Item) -> str:
    """The member of an iterator that points to a type's value."""
    name = snake_case(target.name)
    return f"{name}_" if name in _ITERATOR_MEMBERS or reserved.is_risky_member(name) else name


class Names:
    """The symbols of one schema. Building it reports every name that would not compile."""

    def __init__(self, schema: model.Schema, diagnostics: Diagnostics) -> None:
        self._prefix = schema.world.name or "world"
        self._symbols: dict[model.Item | model.Vector, SimpleNamespace] = {}
        self._internal_start = f"mrti_{snake_case(self._prefix)}_"
        self._stem_starts = tuple(f"{snake_case(self._prefix)}_{stem}_" for stem in STEMS)
        self.owners: dict[str, model.Item] = {}
        self._reserved_for: dict[str, model.Item] = {}  # the symbols that later releases may add
        self.stems = {stem: self._spell(patterns, stem) for stem, patterns in _BY_STEM.items()}
        for vector in builtin.TYPES.values():
            if isinstance(vector, model.Vector):
                self._symbols[vector] = self._spell(_VECTOR, vector.name)
        hierarchies = schema.of_kind("hierarchy")
        for item in schema.declarations:
            self._symbols[item] = self._spell(_patterns(item, hierarchies), item.name)
            for value in _values(item):
                self._symbols[value] = self._spell(_CONSTANT, f"{item.name}_{value.name}")
        for list_ in schema.all(model.List):
            assert list_.element
            self._symbols[list_.element] = self.of(list_)
        for union in schema.unions:
            self._symbols[union] = self._spell(_patterns(union, []), union.name.replace(".", "_"))
        self._future = {
            item: self._spell(_RESERVED if _has_calls(item) else {}, item.name)
            for item in schema.declarations
        }
        self.renamed = self._rename_derived(schema, diagnostics)
        self._macros = {s for stem in self.stems.values() for r, s in vars(stem).items() if r in _MACRO_ROLES}
        self._macros |= {self.of(constant).CONSTANT for constant in schema.all(model.Constant)}
        with diagnostics.recover():
            self._claim_world(schema.world)
            self._check(schema, diagnostics)
            for union in schema.unions:
                self._claim(union, self.of(union))
        for item in schema.declarations:
            if item.outside:
                self.of(item).Type = item.outside.c_name
            for value in item.values if item.outside and isinstance(item, model.Enum) else ():
                self._symbols[value] = SimpleNamespace(CONSTANT=value.name)

    def of(self, item: model.Item | model.Vector) -> SimpleNamespace:
        """An item's symbols, as attributes named for their roles."""
        return self._symbols[item]

    def spell_type(self, type_: model.Type | model.Constant) -> str:
        """The C name of a type that is not derived from another, or of an array's length."""
        if isinstance(type_, model.Constant):
            return str(self.of(type_).CONSTANT)
        if isinstance(type_, (model.Record, model.Enum, model.Alias)):
            return type_.outside.c_name if type_.outside else str(self.of(type_).Type)
        if isinstance(type_, model.Key):
            return str(self.of(type_.pool).Key)
        if isinstance(type_, (model.Primitive, model.Vector, model.Foreign)):
            return type_.c_name
        if isinstance(type_, (model.Integer, model.Floating)):
            return type_.name
        return model.unhandled(type_)

    def _spell(self, patterns: Mapping[str, str], name: str) -> SimpleNamespace:
        words = _forms("prefix", self._prefix) | _forms("name", name)
        return SimpleNamespace(**{role: pattern.format_map(words) for role, pattern in patterns.items()})

    def _rename_derived(self, schema: model.Schema, diagnostics: Diagnostics) -> dict[str, model.Item]:
        """Appends `_` to each derived symbol that is taken, and returns the public ones with their items.

        Of two derived symbols, that of the longer name wins, so the order of declaration has no say. Reserved
        symbols take part, so that the outcome stays the same when a later release starts to generate one.
        """
        taken = dict.fromkeys(self._written_names(schema), "")  # each with the name that it derives from
        renamed = {}
        for item in sorted([*schema.declarations, *schema.unions], key=lambda i: -len(snake_case(i.name))):
            is_union = item.kind == "union"  # Even its type's name is derived.
            name = item.name if is_union else snake_case(item.name)
            symbols, future = vars(self.of(item)), {} if is_union else vars(self._future[item])
            for role, usual in (future | symbols).items():
                if role in _WRITTEN_ROLES and not is_union:
                    continue
                symbol, internal = usual, usual.startswith(self._internal_start)
                # Two declarations whose names are the same in snake case are refused later.
                while symbol in taken and (internal or taken[symbol] != name):
                    symbol += "_"
                taken[symbol] = name
                for table in (symbols, future):
                    if role in table:
                        table[role] = symbol
                if symbol != usual and role in symbols and not internal:
                    renamed[symbol] = item
                    if role == "ID":  # Any other mistaken name has the wrong type, and does not compile.
                        message = f"the id of {item.label} is '{symbol}', as '{usual}' names something else"
                        diagnostics.warning(item.span, message, "rename one of them")
        return renamed

    def _written_names(self, schema: model.Schema) -> Iterator[str]:
        """The C names that never give way: the user's own, and those that every schema has."""
        for stem in self.stems.values():
            yield from vars(stem).values()
        for item in (each for declared in schema.declarations for each in (declared, *_values(declared))):
            symbols = vars(self.of(item))
            yield from (symbols[role] for role in _WRITTEN_ROLES if role in symbols)
        yield from (foreign.name for foreign in _outside_types(schema))
        for transform in schema.all(model.Transform):
            yield from (name.text for name in transform.functions.values())

    def _claim_world(self, world: model.Item) -> None:
        if not self._prefix[0].isalpha():
            raise SchemaError(world.span, "the name of a world starts with a letter")
        for symbols in self.stems.values():
            self._claim(world, symbols)

    def _check(self, schema: model.Schema, diagnostics: Diagnostics) -> None:
        for item in schema.declarations:
            with diagnostics.recover():
                if _has_calls(item) or not item.outside:
                    _check_declared_name(item)
                self._claim(item, self.of(item))
                self._reserve(item)
                for value in _values(item):
                    with diagnostics.recover():
                        if not snake_case(value.name):
                            raise SchemaError(value.span, "the name of a value needs a letter or a digit")
                        self._claim(value, self.of(value))
        for record in [*schema.all(model.Record), *schema.unions]:
            spelled = {
                self.spell_type(leaf) for f in record.fields for leaf in model.named_types(f.written_type)
            }
            spelled |= {self.of(record).Type for field in record.fields if field.union and not record.outside}
            for field in record.fields:
                with diagnostics.recover():
                    self._check_field(field, spelled)
        self._check_outside_names(schema, diagnostics)

    def _check_outside_names(self, schema: model.Schema, diagnostics: Diagnostics) -> None:
        outside = _outside_types(schema)
        for foreign, span in {**schema.opaque, **outside}.items():
            with diagnostics.recover():
                if reason := self._why_not_foreign(foreign, is_extern=foreign in outside):
                    raise SchemaError(span, f"'{foreign.name}' cannot name a C type here: it is {reason}")
        signatures: dict[str, tuple[str, model.Record | None]] = {}
        for transform in schema.all(model.Transform):
            for role, (name, span) in transform.functions.items():
                if reason := self._why_not_function(name, outside):
                    diagnostics.error(span, f"your function cannot be named '{name}': it is {reason}")
                elif signatures.setdefault(name, (role, transform.struct)) != (role, transform.struct):
                    diagnostics.error(span, f"'{name}' already names a function of another type")

    def _why_generated(self, name: str) -> str | None:
        if name in self.owners:
            return f"generated for {self.owners[name].label}"
        return f"reserved for {self._reserved_for[name].label}" if name in self._reserved_for else None

    def _why_not_function(self, name: str, outside: Mapping[model.Foreign, Span]) -> str | None:
        if reason := self._why_generated(name):
            return reason
        if name.startswith(self._stem_starts):
            return "reserved for the calls that every schema has"
        if model.Foreign(None, name) in outside:
            return "an extern type"
        return reserved.why_taken_as_function(name)

    def _claim(self, item: model.Item, symbols: SimpleNamespace) -> None:
        for symbol in vars(symbols).values():
            internal = symbol.lower().startswith(self._internal_start)
            if not internal and (reason := reserved.why_taken_at_file_scope(symbol)):
                raise SchemaError(
                    item.span, f"{item.label} needs the C name '{symbol}', which is {reason}", "rename it"
                )
            if (owner := self.owners.setdefault(symbol, item)) is not item:
                raise _clash(item, symbol, owner, f"{owner.label} already has")
            if symbol in self._reserved_for:
                raise _reserved_clash(item, symbol, self._reserved_for[symbol])

    def _reserve(self, item: model.Item) -> None:
        for symbol in vars(self._future[item]).values():
            if (owner := self.owners.get(symbol, item)) is not item:
                raise _reserved_clash(owner, symbol, item)
            if (reserver := self._reserved_for.setdefault(symbol, item)) is not item:
                raise _reserved_clash(item, symbol, reserver)

    def _check_field(self, field: model.Field, spelled_types: set[str]) -> None:
        reason = reserved.why_taken(field.name)
        if field.name in self._macros:
            reason = "a macro of the generated header"
        elif field.name in spelled_types:
            reason = reason or "a type that this struct uses, which C++ forbids"
        if reason:
            other = f"{field.name.strip('_').lower()}_"
            advice = f"try '{other}'" if other[0].isalpha() else None
            raise SchemaError(field.span, f"a field cannot be named '{field.name}': it is {reason}", advice)

    def _why_not_foreign(self, foreign: model.Foreign, *, is_extern: bool) -> str | None:
        # `struct GameWorld *` is how a callback in a field takes the world.
        owner = self.owners.get(foreign.name)
        is_struct = foreign.name == self.stems["world"].Type or (
            isinstance(owner, model.Record) and foreign.name == self.of(owner).Type
        )
        if is_struct and foreign.keyword == "struct" and not is_extern:
            return None
        why_taken = reserved.why_taken if is_extern else reserved.why_taken_at_file_scope
        return self._why_generated(foreign.name) or why_taken(foreign.name)


def _values(item: model.Item) -> list[model.EnumValue]:
    """The enum values that the generated header declares."""
    return item.values if isinstance(item, model.Enum) and not item.outside else []


def _has_calls(item: model.Item) -> bool:
    """Whether it has public calls, or may get some in a later release."""
    return item.kind == "enum" or not (item.outside or item.kind == "const")


def _outside_types(schema: model.Schema) -> dict[model.Foreign, Span]:
    return schema.externs | {item.outside: item.span for item in schema.declarations if item.outside}


def _clash(item: model.Item, symbol: str, other: model.Item, which: str) -> SchemaError:
    message = f"{item.label} needs the C name '{symbol}', which {which}"
    return SchemaError(
        item.span, message, "rename one of them", (other.span, f"'{other.name}' is declared here")
    )


def _reserved_clash(item: model.Item, symbol: str, reserver: model.Item) -> SchemaError:
    return _clash(item, symbol, reserver, f"is reserved for {reserver.label} in later releases")


def _check_declared_name(item: model.Item) -> None:
    if not item.name[0].isalpha():
        raise SchemaError(item.span, f"the name of this {item.kind} must start with a letter")
    stem = snake_case(item.name)
    if stem in STEMS:
        message = f"'{item.name}' is reserved for the calls that every schema has"
        raise SchemaError(item.span, message, f"use a longer name, such as '{stem.title()}Info'")


def check_file_name(path: Path, schema: model.Schema) -> None:
    """The outputs are named after the schema's file, and the source includes the header by that name."""
    header = f"{path.stem}.h"
    if not path.name.isprintable() or re.search(r"""["'\\]|\?\?""", path.name):
        raise SchemaError(None, f"'{header}' cannot stand in an #include", f"rename '{path.name}'")
    if path.stem.lower() in reserved.SYSTEM_HEADERS:
        message = f"'{header}' would hide the system's <{header.lower()}>"
        raise SchemaError(None, message, f"rename '{path.name}', say to '{path.stem}_schema{path.suffix}'")
    for include, span in schema.includes.items():
        if include[1:-1].removeprefix("./") == header:
            raise SchemaError(
                span, f"'{header}' is also the name of the generated header", "rename one of them"
            )
