"""Works out each record's default: the schema's initialisers, applied over each type's own default."""

from __future__ import annotations

from typing import Union

from .. import model
from ..base import limits
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError, did_you_mean
from ..base.source import Span
from ..parse import syntax
from . import builtin, constants
from .live_defaults import number_of
from .scalars import Scalars, describe, is_text, is_zero

_Value = Union[model.Scalar, model.Aggregate, None]
_Container = Union[model.Record, model.Array, model.Vector]


class _MutableAggregate:
    """An aggregate being changed. Its parts are copied once, however many designators reach it."""

    def __init__(self, start: _Value) -> None:
        self.parts: dict[int, _Value | _MutableAggregate] = {}
        self.given: dict[int, Span] = {}  # the parts that the initialiser names
        if isinstance(start, model.Aggregate):
            self.parts.update(start.parts)

    def finish(self) -> _Value:
        finished = {
            at: part.finish() if isinstance(part, _MutableAggregate) else part
            for at, part in self.parts.items()
        }
        return _aggregate(finished)


def _size(value: _Value) -> int:
    if isinstance(value, model.Scalar):
        return len(value.value) if isinstance(value.value, bytes) else 1
    return value.size if value else 0


def _aggregate(parts: dict[int, _Value]) -> _Value:
    kept = {at: part for at in sorted(parts) if (part := parts[at]) is not None}
    return model.Aggregate(kept, 1 + sum(map(_size, kept.values()))) if kept else None


def _length(type_: _Container) -> int:
    if isinstance(type_, model.Record):
        return len(type_.fields)
    return type_.length if isinstance(type_, model.Array) else len(type_.default)


def _part_type(type_: _Container, position: int) -> model.Type:
    return type_.fields[position].type if isinstance(type_, model.Record) else type_.element


def _too_large(span: Span) -> SchemaError:
    message = f"this default spells out more than the limit of {limits.DEFAULT_VALUES:,} values"
    return SchemaError(span, message, "use a type that defaults to zero, and fill it at run time")


class Defaults:
    def __init__(self, scope: constants.Scope, diagnostics: Diagnostics) -> None:
        self._scope = scope
        self._diagnostics = diagnostics
        self._value_count = 0
        self._positions: dict[model.Record, dict[str, int]] = {}
        self.scalars = Scalars(scope)

    def compute(
        self,
        record: model.Record,
        written: dict[model.Field, syntax.Initializer],
        base: model.Record | None = None,
    ) -> None:
        """Sets the default of a record. Those that it holds by value must have theirs.

        Its first fields may repeat those of a `base`, and then start from the base's default.
        """
        parts: dict[int, _Value] = {}
        size = 0
        for position, field in enumerate(record.fields):
            with self._diagnostics.recover():
                if base and position < len(base.fields):
                    value = (
                        base.default.parts.get(position)
                        if isinstance(base.default, model.Aggregate)
                        else None
                    )
                else:
                    value = self._type_default(field.type, field.span)
                if field in written:
                    changed = self._apply(field.type, value, written[field])
                    _check_live(field.type, changed)
                    value = changed.finish() if isinstance(changed, _MutableAggregate) else changed
                if size + _size(value) > limits.DEFAULT_VALUES:
                    raise _too_large(field.span)
                size += _size(value)
                self._count_values(_size(value), field.span)
                parts[position] = value
        record.default = _aggregate(parts)
        if record.kind != "union":
            with self._diagnostics.recover():
                draft = _MutableAggregate(record.default)
                _check_parts(record, draft, record, draft)
        self._positions[record] = {field.name: position for position, field in enumerate(record.fields)}

    def _count_values(self, values: int, span: Span) -> None:
        self._value_count += values
        if self._value_count > limits.DEFAULT_VALUES_IN_ALL:
            raise self._diagnostics.past_limit(
                span, limits.DEFAULT_VALUES_IN_ALL, "values in all its defaults"
            )

    def _type_default(self, type_: model.Type, span: Span) -> _Value:
        """What a field of this type holds when the schema gives it no default."""
        if isinstance(type_, model.Record):
            return type_.default
        if isinstance(type_, model.Vector):
            return _aggregate({at: model.Scalar(float(x)) for at, x in enumerate(type_.default) if x})
        if isinstance(type_, model.Array) and (element := self._type_default(type_.element, span)):
            size = 1 + _size(element) * type_.length
            if size > limits.DEFAULT_VALUES:
                raise _too_large(span)
            return model.Aggregate(dict.fromkeys(range(type_.length), element), size)
        if isinstance(type_, (*model.LEAF_TYPES, model.Pointer, model.Array)):
            return None
        return model.unhandled(type_)

    def _apply(
        self, type_: model.Type, start: _Value | _MutableAggregate, written: syntax.Initializer
    ) -> _Value | _MutableAggregate:
        """Applies an initialiser on top of an existing value."""
        if not isinstance(type_, (model.Record, model.Array, model.Vector)):
            return self._scalar(type_, written)
        if isinstance(type_, model.Array) and is_text(written):
            return self.scalars.characters(type_, written)
        if not isinstance(written, syntax.BraceList):
            raise SchemaError(written.span, f"the default of {describe(type_)} is a list in braces")
        if isinstance(start, model.Scalar) and _is_lone_zero(written):
            return None  # text whose first character is zero
        draft = self._mutable(start, written.span)
        if _is_lone_zero(written):
            self._zero_first(type_, draft, written)
            return draft
        if isinstance(type_, model.Vector) and not type_.members:
            positional = not any(item.designators for item in written.items)
            if positional and 0 < len(written.items) < _length(type_):
                raise SchemaError(written.span, f"{describe(type_)} needs all {_length(type_)} numbers")
        position, deep = 0, False
        for item in written.items:
            if item.designators:
                position, deep = self._locate(type_, item.designators[0]), len(item.designators) > 1
            elif deep:
                raise SchemaError(item.value.span, "after a nested designator, the next value needs one too")
            else:
                _check_position(type_, position, item.value.span)
            self._assign(type_, draft, position, item)
            position += 1
        return draft

    def _assign(self, type_: _Container, draft: _MutableAggregate, position: int, item: syntax.Item) -> None:
        part = _part_type(type_, position)
        draft.given[position] = item.value.span
        for designator in item.designators[1:]:
            if not isinstance(part, (model.Record, model.Array, model.Vector)):
                raise SchemaError(designator.span, f"{describe(part)} has no parts")
            inner = draft.parts[position] = self._mutable(draft.parts.get(position), designator.span)
            draft, position = inner, self._locate(part, designator)
            part = _part_type(part, position)
            draft.given[position] = item.value.span
        draft.parts[position] = self._apply(part, draft.parts.get(position), item.value)

    def _zero_first(self, type_: _Container, draft: _MutableAggregate, written: syntax.BraceList) -> None:
        """C's `{0}` fits any type: it zeroes the first scalar, however deep that lies."""
        if isinstance(type_, model.Vector) and not type_.members:
            draft.parts.clear()  # an identity with one element zeroed is never what is meant
        elif _length(type_):  # A record with no fields has been reported.
            draft.parts[0] = self._apply(_part_type(type_, 0), draft.parts.get(0), written)

    @staticmethod
    def _mutable(start: _Value | _MutableAggregate, span: Span) -> _MutableAggregate:
        if isinstance(start, model.Scalar):
            raise SchemaError(span, "this array already has text as its default", "give it new text")
        return start if isinstance(start, _MutableAggregate) else _MutableAggregate(start)

    def _scalar(self, type_: model.Type, written: syntax.Initializer) -> _Value:
        if not isinstance(written, syntax.BraceList):
            return self.scalars.convert(type_, written)
        if not written.items or _is_lone_zero(written):
            return None
        first = written.items[0]
        if len(written.items) > 1 or first.designators:
            if isinstance(type_, (model.Foreign, model.Key)) or type_ is builtin.ENTITY:
                raise SchemaError(
                    written.span, f"{describe(type_)} always starts as zero", "remove the default"
                )
            raise SchemaError(written.span, f"the default of {describe(type_)} is a single value")
        return self._scalar(type_, first.value)

    def _locate(self, type_: _Container, designator: syntax.Designator) -> int:
        if isinstance(type_, model.Record):
            names = self._positions[type_]
        else:
            names = {
                name: at for at, name in enumerate(type_.members if isinstance(type_, model.Vector) else "")
            }
        if not isinstance(designator, syntax.Name):
            if names:
                raise SchemaError(
                    designator.span, f"{describe(type_)} is not an array", "write '.name = value'"
                )
            return constants.integer(designator, self._scope, "this index", 0, _length(type_) - 1)
        if designator.text in names:
            return names[designator.text]
        if self._scope.incomplete:
            raise AlreadyReportedError
        message = f"{describe(type_)} has no field '{designator.text}'"
        raise SchemaError(designator.span, message, did_you_mean(designator.text, names))


def _check_position(type_: _Container, position: int, span: Span) -> None:
    """Checks that a value with no designator has a place."""
    if position == _length(type_):
        raise SchemaError(span, f"too many values for {describe(type_)}, which has {position}")
    if isinstance(type_, model.Record) and type_.fields[position].union:
        advice = f"write it as in '.{type_.fields[position].name} = ...'"
        raise SchemaError(span, "a value in a union needs the name of its member", advice)


def _check_live(type_: model.Type, draft: _Value | _MutableAggregate) -> None:
    """Refuses a count out of range, and a value that would be ignored because it is not live."""
    if isinstance(draft, _MutableAggregate) and isinstance(type_, model.Record):
        _check_parts(type_, draft, type_, draft)
    elif isinstance(draft, _MutableAggregate) and isinstance(type_, model.Array):
        for at in draft.given:
            _check_live(type_.element, draft.parts[at])


def _check_parts(
    record: model.Record, draft: _MutableAggregate, struct: model.Record, selectors: _MutableAggregate
) -> None:
    """`struct` is the record itself, or the one around a union. `selectors` is its value."""
    for at, field in enumerate(record.fields if record.partly_live else ()):
        part = draft.parts.get(at)
        if field.tag and field.tag_value and at in draft.given:
            tag = number_of(selectors.parts.get(struct.positions[field.tag]))
            if tag != field.tag_value.number:
                advice = f"add '.{field.tag.name} = {field.name}'"
                raise SchemaError(draft.given[at], f"'{field.name}' is not the live member", advice)
        if field.counter and isinstance(field.type, model.Array):
            name, position = field.counter.name, struct.positions[field.counter]
            count = number_of(selectors.parts.get(position))
            if not 0 <= count <= field.type.length:
                message = f"'{name}' is {count}, but '{field.name}' holds 0 to {field.type.length}"
                raise SchemaError(selectors.given.get(position, field.counter.span), message)
            if isinstance(part, _MutableAggregate) and (last := max(part.given, default=-1)) >= count:
                message = f"this element is not live, because '{name}' is {count}"
                raise SchemaError(part.given[last], message, f"add '.{name} = {last + 1}'")
        if union := field.named_union:
            inner = part if isinstance(part, _MutableAggregate) else _MutableAggregate(part)
            _check_parts(union, inner, struct, selectors)
        else:
            _check_live(field.type, part)


def _is_lone_zero(written: syntax.BraceList) -> bool:
    return len(written.items) == 1 and not written.items[0].designators and is_zero(written.items[0].value)
