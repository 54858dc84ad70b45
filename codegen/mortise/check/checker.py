"""Turns declarations into a model, and reports what is wrong with them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from .. import model
from ..base import limits
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError
from ..base.source import Source, Span
from ..parse import syntax
from . import builtin, constants, reserved
from .attributes import check_attributes
from .defaults import Defaults
from .definitions import DefinitionChecker, declare_once
from .field_types import TypeResolver
from .groups import check_groups
from .hints import check_hints
from .indexes import check_indexes
from .labels import check_labels
from .layout import order_records
from .liveness import LivenessChecker, settle_brackets
from .prefabs import PrefabChecker
from .queries import QueryChecker
from .tags import check_inherited_and_tracked
from .transforms import TransformChecker
from .unsaved import warn_of_unsaved_fields


def check(
    unit: syntax.Unit, root: Source, diagnostics: Diagnostics, *, needs_world: bool = True
) -> model.Schema:
    """The result is fit for emitting only if it has a world and no error was reported."""
    schema = _Checker(unit, root, diagnostics).run()
    if needs_world and not schema.world.name and not unit.damaged:
        advice = "start it with one such as 'world game;', which gives the prefix of its C names"
        diagnostics.error(schema.world.span, "the schema has no 'world' line", advice)
    return schema


class _Checker:
    def __init__(self, unit: syntax.Unit, root: Source, diagnostics: Diagnostics) -> None:
        self._unit = unit
        self._diagnostics = diagnostics
        self._scope = constants.Scope(incomplete=unit.damaged)
        self._schema = model.Schema(
            model.Item("world", "", Span(root, 0, 0), []), fingerprint=unit.fingerprint
        )
        self._declared: dict[str, model.Item] = {}
        self._written: dict[model.Item, syntax.Declaration] = {}
        self._initializers: dict[model.Field, syntax.Initializer] = {}
        self._unions: list[model.Record] = []

    def run(self) -> model.Schema:
        schema = self._schema
        for declaration in self._unit.declarations:
            with self._diagnostics.recover():
                self._declare(declaration)
        schema.declarations = list(self._declared.values())
        self._check_externs()
        types = TypeResolver(schema, self._declared, self._scope)
        DefinitionChecker(self._written, types, self._scope, self._diagnostics).check()
        for enum in schema.all(model.Enum):
            self._check_old_names(enum.values)
        for item, written in self._written.items():
            item.attributes = check_attributes(written.attributes, item.kind, self._scope, self._diagnostics)
        self._check_counts()
        self._check_old_names(schema.declarations)
        defaults = Defaults(self._scope, self._diagnostics)
        elements = [self._element_of(each) for each in schema.all(model.List)]
        sound_records = self._fill_records([*schema.all(model.Record), *elements], types, defaults)
        check_indexes(schema, self._diagnostics)
        transforms = TransformChecker(self._declared, self._diagnostics, incomplete=self._unit.damaged)
        for transform in schema.all(model.Transform):
            transforms.check(transform, self._written[transform])
        for tag in schema.all(model.Tag):
            check_inherited_and_tracked(tag, self._declared, self._diagnostics, incomplete=self._unit.damaged)
        check_groups(schema, self._diagnostics, incomplete=self._unit.damaged)
        queries = QueryChecker(
            self._declared, schema.excluded_tags, self._diagnostics, incomplete=self._unit.damaged
        )
        for query in schema.all(model.Query):
            queries.check(query, self._written[query].terms)
        prefabs = PrefabChecker(
            self._declared, defaults, sound_records, self._diagnostics, incomplete=self._unit.damaged
        )
        prefabs.check({prefab: self._written[prefab] for prefab in schema.all(model.Prefab)})
        schema.strings = list(defaults.scalars.strings)
        warn_of_unsaved_fields(schema, self._diagnostics)
        return schema

    def _declare(self, written: syntax.Declaration) -> None:
        (name, span), schema = written.name, self._schema
        if written.keyword == "world":
            if schema.world.name:
                note = (schema.world.span, "the first is here")
                raise SchemaError(span, "a schema has only one 'world' line", note=note)
            schema.world = model.Item("world", name, span, written.doc)
            self._written[schema.world] = written
        elif written.keyword in ("include", "extern"):
            check_attributes(written.attributes, written.keyword, self._scope, self._diagnostics)
            if written.keyword == "include":
                schema.includes.setdefault(_header(written.name), span)
            else:
                _refuse_built_in(written.name)
                schema.externs.setdefault(model.Foreign(written.c_keyword, name), span)
        else:
            # A library's own vec3 or mat4, once described, hides the built-in one.
            if not (written.outside and name.islower() and isinstance(builtin.TYPES.get(name), model.Vector)):
                _refuse_built_in(written.name)
            cls = model.CLASS_OF_KIND[written.keyword]
            if not written.fields and not written.damaged:
                cls = {"event": model.EmptyEvent, "relation": model.EmptyRelation}.get(written.keyword, cls)
            item = cls(written.keyword, name, span, written.doc)
            item.outside = model.Foreign(written.c_keyword, name) if written.outside else None
            self._written[declare_once(item, self._declared)] = written

    def _check_count(self, items: Sequence[model.Item], limit: int, what: str) -> None:
        if len(items) > limit:
            raise self._diagnostics.past_limit(items[limit].span, limit, what)

    def _check_counts(self) -> None:
        schema = self._schema
        hierarchies = schema.of_kind("hierarchy")
        self._check_count(schema.of_kind(*model.ID_KINDS), limits.IDS, "components, tags and transforms")
        self._check_count(hierarchies, limits.HIERARCHIES, "hierarchies")
        self._check_count(schema.excluded_tags, limits.EXCLUDED_TAGS, "excluded tags")
        pairs = [item for item in schema.of_kind("component") if item.packed for _ in hierarchies]
        self._check_count(pairs, limits.TREE_ORDERS, "pairs of a packed component and a hierarchy")

    def _check_externs(self) -> None:
        schema = self._schema
        spellings: dict[str, model.Foreign] = {}
        described = {item.outside: item.span for item in schema.declarations if item.outside}
        # An imported file may only name a type that another describes.
        schema.externs = {extern: span for extern, span in schema.externs.items() if extern not in described}
        for extern, span in {**described, **schema.externs}.items():
            clash = self._declared.get(extern.name)
            if clash and not clash.outside and not extern.keyword:
                note = (clash.span, "it is declared here")
                self._diagnostics.error(span, f"'{extern.name}' is also a type of the schema", note=note)
            elif spellings.setdefault(extern.name, extern) != extern:
                self._diagnostics.error(span, f"'{extern.name}' is already extern, spelled another way")
            elif not schema.includes and not self._unit.damaged:
                advice = "add 'include \"file.h\";' for the header that defines it"
                self._diagnostics.error(span, f"nothing defines '{extern.name}'", advice)

    def _element_of(self, list_: model.List) -> model.Record:
        list_.element = model.Record("element", list_.name, list_.span, [], list_.attributes)
        self._written[list_.element] = self._written[list_]
        return list_.element

    def _fill_records(
        self, records: list[model.Record], types: TypeResolver, defaults: Defaults
    ) -> set[model.Record]:
        """Returns those that have no error in their fields."""
        # Checking the default of a record with a refused field would report the same error again.
        damaged = {record for record in records if not self._fill_record(record, types)}
        check_labels([*records, *self._unions], self._diagnostics)
        check_hints([*records, *self._unions], self._diagnostics)
        liveness = LivenessChecker(self._diagnostics)
        for record in records:
            liveness.check(record, complete=record not in damaged)
        self._schema.records = order_records([*records, *self._unions], self._diagnostics)
        for record in self._schema.records:
            for field in record.fields:
                if model.flatten(field.type)[0] in damaged:
                    self._initializers.pop(field, None)
                    damaged.add(record)
            defaults.compute(record, self._initializers)
        return set(self._schema.records) - damaged

    def _fill_record(self, record: model.Record, types: TypeResolver) -> bool:
        """Returns whether every field was accepted."""
        written = self._written[record]
        fields: dict[str, model.Field] = {}
        unions: dict[syntax.UnionHead, model.TaggedUnion] = {}
        for each in (settle_brackets(field, self._scope, self._diagnostics) for field in written.fields):
            field = model.Field("field", *each.name, each.doc)
            if (head := each.union) and head not in unions:
                attributes = check_attributes(head.attributes, "union", self._scope, self._diagnostics)
                unions[head] = model.TaggedUnion(attributes, head.doc)
            field.union = unions[head] if head else None
            field.attributes = check_attributes(each.attributes, field.kind, self._scope, self._diagnostics)
            with self._diagnostics.recover():
                declare_once(field, fields).with_aliases = (
                    self._named_union(record, each, types) if each.members else types.field_type(each)
                )
                field.type = model.expand(field.written_type)
                record.fields.append(field)
                if each.default:
                    self._initializers[field] = each.default
                    field.has_default = True
        if not written.fields and not written.damaged:
            advice = f"write 'tag {record.name};'" if record.kind == "component" else "C needs at least one"
            self._diagnostics.error(record.span, f"{record.label} has no fields", advice)
        self._check_old_names(record.fields)
        return len(record.fields) == len(written.fields) and not written.damaged

    def _named_union(self, outer: model.Record, written: syntax.Field, types: TypeResolver) -> model.Record:
        name, span = f"{outer.name}.{written.name.text}", written.name.span
        if len(name) > limits.NAME_LENGTH:
            message = f"the path of this union is longer than the limit of {limits.NAME_LENGTH} characters"
            raise SchemaError(span, message)
        union = model.Record("union", name, span, [], struct=outer.struct or outer)
        self._written[union] = syntax.Declaration("union", written.name, [], fields=written.members)
        if not self._fill_record(union, types):
            raise AlreadyReportedError
        self._unions.append(union)
        return union

    def _check_old_names(self, siblings: Sequence[model.Item]) -> None:
        """A name in a save, current or from [was], must identify one item only."""
        claims = {item.name: item for item in siblings}
        for item, (old, span) in _old_names(siblings):
            if old in claims:
                note = (claims[old].span, "by this")
                self._diagnostics.error(span, f"the name '{old}' is still claimed", note=note)
            claims[old] = item


def _old_names(items: Iterable[model.Item]) -> list[tuple[model.Item, syntax.Name]]:
    return [(item, item.attributes.names["was"]) for item in items if "was" in item.attributes]


def _refuse_built_in(name: syntax.Name) -> None:
    if reserved.FIRST_BUILT_INS.fullmatch(name.text):
        raise SchemaError(name.span, f"'{name.text}' is a built-in type")


def _header(name: syntax.Name) -> str:
    path = name.text[1:-1]
    if not path.strip() or not path.isprintable() or re.search(r"""["'\\]|//|/\*|\?\?""", path):
        advice = "use '/' between folders" if "\\" in path else None
        raise SchemaError(name.span, "this name cannot stand in an #include", advice)
    return name.text
