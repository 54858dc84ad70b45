"""The attributes that say which part of a field is live: `count`, `text`, and a union's `tag`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from .. import model
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError, did_you_mean
from ..parse import syntax
from . import builtin, constants


def settle_brackets(written: syntax.Field, scope: constants.Scope, diagnostics: Diagnostics) -> syntax.Field:
    """Makes a final `[text]` or `[label]` an attribute, unless a constant of that name makes it a length."""
    for brackets in written.attribute_brackets:
        if not isinstance(brackets.length, syntax.Reference):
            break
        name, words = brackets.length.name, written.type.specifier.words
        derivations = [step for step in written.type.derivations if step is not brackets]
        if name.text in scope.owners or name.text in scope.constants:
            is_text = (words == ["char"] and derivations) or (words == ["string"] and name.text == "label")
            if is_text or name.text in ("unique", "indexed"):
                message = f"this is a length, because a constant is named '{name.text}'"
                diagnostics.warning(
                    brackets.span, message, f"for the attribute, write '[{name.text} = true]'"
                )
            break
        attributes = [syntax.Attribute(name, None), *written.attributes]
        written = replace(written, type=replace(written.type, derivations=derivations), attributes=attributes)
    return written


class LivenessChecker:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._values: dict[model.Enum, dict[str, model.EnumValue]] = {}

    def check(self, struct: model.Record, *, complete: bool) -> None:
        """Links each field, those in unions too, to its count and its tag. `complete`: none was refused."""
        for field in struct.fields if struct.outside else ():
            if field.union or field.named_union:
                advice = f"declare '{struct.name}' as a struct of the schema"
                self._diagnostics.error(field.span, "a union in an outside type cannot be described", advice)
                return
        self._check_fields(struct, {field.name: field for field in struct.fields}, complete)

    def _check_fields(self, record: model.Record, fields: Mapping[str, model.Field], complete: bool) -> None:
        claimed: dict[tuple[model.TaggedUnion, int], model.Field] = {}
        for field in record.fields:
            with self._diagnostics.recover():
                _check_text(field)
                if "count" in field.attributes:
                    field.counter = _counter(field, _selector(field.attributes, "count", fields, complete))
            with self._diagnostics.recover():
                if union := field.union:
                    union.tag = union.tag or _tag(union, _selector(union.attributes, "tag", fields, complete))
                    field.tag_value = self._value_named(field, union.tag)
                    first = claimed.setdefault((union, field.tag_value.number), field)
                    if first is not field:
                        message = f"'{field.name}' and '{first.name}' are one value of the tag"
                        raise SchemaError(field.span, message, "keep one of the two members")
            if inner := field.named_union:
                if "transient" in field.attributes:
                    span = field.attributes.spans["transient"]
                    self._diagnostics.error(span, "a union cannot be transient", "put that on its members")
                self._check_fields(inner, fields, complete)

    def _value_named(self, member: model.Field, tag: model.Field) -> model.EnumValue:
        enum = tag.type
        assert isinstance(enum, model.Enum)
        if enum not in self._values:
            self._values[enum] = {value.name: value for value in enum.values}
        if value := self._values[enum].get(member.name):
            return value
        advice = did_you_mean(member.name, self._values[enum]) or "name each member after a value of the tag"
        raise SchemaError(member.span, f"'{enum.name}' has no value '{member.name}'", advice)


def _check_text(field: model.Field) -> None:
    if "text" not in field.attributes:
        return
    element, lengths = model.flatten(field.type)
    if element is not builtin.CHAR or not lengths:
        advice = "write it as in 'char name[32] [text];'"
        raise SchemaError(field.attributes.spans["text"], "only an array of char can be text", advice)
    if "count" in field.attributes and len(lengths) == 1:
        message = "a text ends at its terminator, so it has no count"
        raise SchemaError(field.attributes.spans["count"], message, "keep one of the two attributes")


def _selector(
    attributes: model.Attributes, role: str, fields: Mapping[str, model.Field], complete: bool
) -> model.Field:
    """The field that a `count` or a `tag` names."""
    if role not in attributes:
        raise AlreadyReportedError
    name, span = attributes.names[role]
    if name not in fields:
        if not complete:
            raise AlreadyReportedError
        advice = did_you_mean(name, fields) or f"the {role} is a field of the same struct"
        raise SchemaError(span, f"there is no field '{name}'", advice)
    if fields[name].union:
        raise SchemaError(span, f"the {role} cannot be a member of a union")
    if "transient" in fields[name].attributes:
        raise SchemaError(span, f"the {role} must be saved, and '{name}' is transient")
    return fields[name]


def _counter(array: model.Field, counter: model.Field) -> model.Field:
    if not isinstance(array.type, model.Array):
        raise SchemaError(array.attributes.spans["count"], "only an array has a count")
    if not isinstance(counter.type, model.Integer) or counter.type in (builtin.BOOL, builtin.CHAR):
        span = array.attributes.names["count"].span
        raise SchemaError(span, f"the count must be an integer, and '{counter.name}' is not")
    return counter


def _tag(union: model.TaggedUnion, tag: model.Field) -> model.Field:
    if not isinstance(tag.type, model.Enum):
        message = f"the tag must be an enum of the schema, and '{tag.name}' is not"
        raise SchemaError(union.attributes.names["tag"].span, message)
    return tag
