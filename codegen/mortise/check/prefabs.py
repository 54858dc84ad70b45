"""Resolves each prefab's base and members, and works out its default values."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cache

from .. import model
from ..base import limits
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError, did_you_mean
from ..parse import syntax
from .defaults import Defaults
from .groups import not_replaced
from .names import member_name
from .transform_kinds import KINDS, Local

_MEMBER_KINDS = ("component", "tag", "transform", "list")
_ROTATION, _SCALE = 1, 2  # positions in a built-in local value


class PrefabChecker:
    def __init__(
        self,
        declared: Mapping[str, model.Item],
        defaults: Defaults,
        sound_records: Collection[model.Record],
        diagnostics: Diagnostics,
        *,
        incomplete: bool,
    ):
        self._declared = declared
        self._defaults = defaults
        self._sound_records = sound_records
        self._diagnostics = diagnostics
        self._incomplete = incomplete
        self._members_in_all = 0
        self._local_record = cache(self._make_local_record)

    def check(self, written: Mapping[model.Prefab, syntax.Declaration]) -> None:
        for prefab, declaration in written.items():
            with self._diagnostics.recover():
                prefab.base = self._base(declaration.base) if declaration.base else None
        filled: set[model.Prefab] = set()
        for prefab in written:
            for each in reversed(self._unfilled_ancestry(prefab, filled, written)):
                self._fill(each, written[each].members)
                filled.add(each)

    def _find(self, name: syntax.Name, kinds: Collection[str], what: str) -> model.Item:
        if found := self._declared.get(name.text):
            return found
        if self._incomplete:
            raise AlreadyReportedError
        known = (item.name for item in self._declared.values() if item.kind in kinds)
        raise SchemaError(name.span, f"unknown {what} '{name.text}'", did_you_mean(name.text, known))

    def _base(self, name: syntax.Name) -> model.Prefab:
        found = self._find(name, ["prefab"], "prefab")
        if not isinstance(found, model.Prefab):
            advice = "name it between the braces" if found.kind in _MEMBER_KINDS else None
            raise SchemaError(name.span, f"a prefab inherits from a prefab, not {found.label}", advice)
        return found

    def _unfilled_ancestry(
        self,
        prefab: model.Prefab,
        filled: Collection[model.Prefab],
        written: Mapping[model.Prefab, syntax.Declaration],
    ) -> list[model.Prefab]:
        """The prefab and its bases in turn, up to one that is filled. A cycle is reported, and cut."""
        chain: dict[model.Prefab, None] = {}
        step: model.Prefab | None = prefab
        while step and step not in filled:
            chain[step] = None
            if step.base in chain and (base := written[step].base):
                through = "" if step.base is step else f", through '{base.text}'"
                self._diagnostics.error(base.span, f"'{step.name}' would inherit from itself{through}")
                step.base = None
            step = step.base
        return list(chain)

    def _fill(self, prefab: model.Prefab, written: list[syntax.PrefabMember]) -> None:
        own: dict[model.Item, syntax.PrefabMember] = {}
        for each in written:
            with self._diagnostics.recover():
                target = self._member(each)
                if target in own:
                    note = (own[target].name.span, "it is here")
                    raise SchemaError(each.name.span, f"the prefab already has '{target.name}'", note=note)
                own[target] = each
        inherited = not_replaced(prefab.base.members if prefab.base else (), own, self._diagnostics)
        types = dict.fromkeys([*inherited, *own])
        self._members_in_all += len(types)
        if self._members_in_all > limits.PREFAB_MEMBERS_IN_ALL:
            what, advice = "members in all its prefabs", "an inherited member counts again"
            raise self._diagnostics.past_limit(prefab.span, limits.PREFAB_MEMBERS_IN_ALL, what, advice)

        values = prefab.values = model.Record("struct", prefab.name, prefab.span, [])
        initializers: dict[model.Field, syntax.Initializer] = {}
        for target in types:
            prefab.members[target] = None
            if record := self._value_record(target):
                span = own[target].name.span if target in own else prefab.span
                field = model.Field("field", member_name(target), span, [], type=record)
                prefab.members[target] = field
                values.fields.append(field)
                values.value_count += record.value_count
                if target in own and (value := own[target].value):
                    initializers[field] = value
        if values.value_count > limits.VALUES_PER_TYPE:
            message = f"'{prefab.name}' holds more than the limit of {limits.VALUES_PER_TYPE:,} values"
            raise self._diagnostics.fatal(
                prefab.span, message, "keep large data behind a pointer, which is not saved"
            )
        # The base's members come first, so each has the same position in both.
        self._defaults.compute(values, initializers, prefab.base.values if prefab.base else None)
        self._check_rotations(prefab, initializers)

    def _member(self, written: syntax.PrefabMember) -> model.Item:
        name, span = written.name
        target = self._find(written.name, _MEMBER_KINDS, "component or tag")
        if isinstance(target, model.Prefab):
            advice = f"to inherit from it, write ': {name}' before the braces"
            raise SchemaError(span, "a prefab cannot be a member of a prefab", advice)
        if target.kind not in _MEMBER_KINDS:
            advice = "a prefab takes components, tags and transforms"
            raise SchemaError(span, f"{target.label} cannot be a member of a prefab", advice)
        if written.value and target.kind == "tag":
            raise SchemaError(written.value.span, "a tag has no value", f"write '{name};'")
        if written.value and target.kind == "list":
            advice = f"write '{name};', and set its elements after the spawn"
            raise SchemaError(written.value.span, "a list starts empty", advice)
        return target

    def _value_record(self, target: model.Item) -> model.Record | None:
        """The type of a member's value. None for a tag, and for a type whose error is already reported."""
        if isinstance(target, model.Transform) and target.builtin:
            return self._local_record(KINDS[target.builtin].local)
        record = target.struct if isinstance(target, model.Transform) else target
        return record if isinstance(record, model.Record) and record in self._sound_records else None

    def _make_local_record(self, local: Local) -> model.Record:
        """A built-in local value, as a struct whose default is the identity."""
        span = next(iter(self._declared.values())).span
        record = model.Record("struct", local.c_name, span, [])
        record.fields = [model.Field("field", part.name, span, [], type=part.type) for part in local.parts]
        self._defaults.compute(record, {})
        axes = 2 if local.is_2d else 3
        parts = dict(record.default.parts) if isinstance(record.default, model.Aggregate) else {}
        parts[_SCALE] = model.Aggregate(dict.fromkeys(range(axes), model.Scalar(1.0)), 1 + axes)
        record.default = model.Aggregate(parts, 1 + sum(getattr(part, "size", 1) for part in parts.values()))
        return record

    def _check_rotations(
        self, prefab: model.Prefab, initializers: Mapping[model.Field, syntax.Initializer]
    ) -> None:
        """Every spawn of a prefab with a zero quaternion would fail."""
        assert prefab.values
        default = prefab.values.default
        values = default.parts if isinstance(default, model.Aggregate) else {}
        with_values = ((target, field) for target, field in prefab.members.items() if field)
        for position, (target, field) in enumerate(with_values):
            kind = KINDS[target.builtin] if isinstance(target, model.Transform) and target.builtin else None
            if not kind or kind.local.is_2d or field not in initializers:
                continue
            local = values.get(position)  # A value that was refused is absent.
            if isinstance(local, model.Aggregate) and _ROTATION not in local.parts:
                message = f"the rotation of '{target.name}' is all zeros"
                self._diagnostics.error(initializers[field].span, message, "no rotation is {0, 0, 0, 1}")
