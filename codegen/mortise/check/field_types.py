"""Resolves the type of a field or a typedef."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from itertools import islice

from .. import model
from ..base import limits
from ..base.diagnostics import AlreadyReportedError, SchemaError, did_you_mean
from ..base.source import Span
from ..parse import syntax
from . import attributes, builtin, constants
from .transform_kinds import KINDS
from .unsaved import how_to_describe


class TypeResolver:
    def __init__(self, schema: model.Schema, declared: Mapping[str, model.Item], scope: constants.Scope):
        self._schema = schema
        self._declared = declared
        self._scope = scope
        self._faulty: Span | None = None  # One specifier may declare many fields, and is reported once.
        self._externs = {extern.name: extern for extern in schema.externs}

    def resolve(self, written: syntax.TypeName) -> model.Type:
        """Like `field_type`, it keeps the aliases that are written."""
        return self._resolve(written, depth=0, is_parameter=False)

    def fill_alias(self, alias: model.Alias, written: syntax.Declaration) -> None:
        assert written.type
        type_ = built_in_layout(written) or self.resolve(written.type)
        expanded = model.expand(type_)
        self._check_size(expanded, alias)
        element, _ = model.flatten(expanded)
        _refuse_qualified(element, written.name)
        if alias.outside:
            self._require_complete(element, written.type.specifier.span)
        alias.type, alias.with_aliases = expanded, type_

    @staticmethod
    def _check_size(type_: model.Type, alias: model.Alias) -> None:
        """Each typedef could otherwise be twice the size of the one before."""
        parts = list(islice(model.parts(type_), limits.TYPEDEF_PARTS + 1))
        if len(parts) > limits.TYPEDEF_PARTS:
            message = f"'{alias.name}' is made of more than the limit of {limits.TYPEDEF_PARTS} parts"
            raise SchemaError(alias.span, message)
        for array in parts:
            if math.prod(model.flatten(array)[1]) > limits.VALUES_PER_TYPE:
                message = f"'{alias.name}' holds more than the limit of {limits.VALUES_PER_TYPE:,} values"
                raise SchemaError(alias.span, message)

    def field_type(self, written: syntax.Field) -> model.Type:
        specifier = written.type.specifier.span
        if specifier is self._faulty:
            raise AlreadyReportedError
        try:
            return self._field_type(written)
        except SchemaError as error:
            if error.span and error.span.start < specifier.end:
                self._faulty = specifier
            raise

    def _field_type(self, written: syntax.Field) -> model.Type:
        type_ = self.resolve(written.type)
        element, _ = model.flatten(model.expand(type_))
        name, span = written.name
        if isinstance(element, model.Function):
            raise SchemaError(
                span,
                f"'{name}' is a function",
                f"for a pointer to one, which is not saved, write '(*{name})(...)'",
            )
        _refuse_qualified(element, written.name)
        self._require_complete(element, written.type.specifier.span)
        return type_

    def _resolve(self, written: syntax.TypeName, depth: int, *, is_parameter: bool) -> model.Type:
        depth += len(written.derivations)
        if depth > limits.NESTING:
            message = f"this type is nested deeper than the limit of {limits.NESTING} levels"
            raise SchemaError(written.specifier.span, message)
        base = self._base(written.specifier)
        if written.specifier.qualifiers and isinstance(_meaning(base), model.Function):
            raise SchemaError(written.specifier.span, "a function cannot be const or volatile")
        type_ = _qualified(base, written.specifier.qualifiers)
        for step in written.derivations:
            if isinstance(step, syntax.PointerTo):
                type_ = _qualified(model.Pointer(type_), step.qualifiers)
            elif isinstance(step, syntax.FunctionOf):
                type_ = self._function(type_, step, depth)
            elif isinstance(_meaning(type_), model.Function):
                advice = "use pointers to them, which are not saved"
                raise SchemaError(step.span, "an array cannot hold functions", advice)
            elif is_parameter and step is written.derivations[-1]:
                type_ = model.Pointer(type_)
            else:
                self._require_complete(_meaning(type_), written.specifier.span)
                type_ = self._array(type_, step)
        return type_

    def _function(self, result: model.Type, step: syntax.FunctionOf, depth: int) -> model.Function:
        if isinstance(_meaning(result), (model.Array, model.Function)):
            raise SchemaError(
                step.span, "a function cannot return an array or a function", "return its address"
            )
        parameters = []
        for written in step.parameters:
            parameter = model.unqualified(self._resolve(written, depth, is_parameter=True))
            if _meaning(parameter) is builtin.VOID:
                raise SchemaError(written.specifier.span, "a parameter cannot be void")
            parameters.append(
                model.Pointer(parameter) if isinstance(parameter, model.Function) else parameter
            )
        return model.Function(model.unqualified(result), tuple(parameters), step.variadic)

    def _array(self, element: model.Type, step: syntax.ArrayOf) -> model.Array:
        if step.length is None:
            raise SchemaError(
                step.span,
                "an array needs a length",
                "state the most that it holds, as in 'items[16] [count = used]'",
            )
        if isinstance(step.length, syntax.Reference) and not self._scope.knows(step.length.name.text):
            name, span = step.length.name
            if name in syntax.AMBIGUOUS_ATTRIBUTES:
                raise SchemaError(span, f"[{name}] goes on a field, after the lengths of its array")
            if name == "count":
                raise SchemaError(span, "'count' needs a name, as in [count = used]")
            advice = did_you_mean(
                name, [*attributes.ALLOWED["field"], *self._scope.constants, *self._scope.owners]
            )
            raise SchemaError(span, f"'{name}' is neither a constant nor an attribute of a field", advice)
        length = constants.integer(step.length, self._scope, "an array's length", 1, limits.VALUES_PER_TYPE)
        named = None
        if isinstance(step.length, syntax.Reference) and not step.length.scope:
            named = self._declared.get(step.length.name.text)
        is_whole = isinstance(named, model.Constant) and isinstance(named.type, model.Integer)
        return model.Array(element, length, named if is_whole and isinstance(named, model.Constant) else None)

    def _require_complete(self, type_: model.Type, span: Span) -> None:
        if type_ is builtin.VOID:
            raise SchemaError(
                span, "a value cannot be void", "for a pointer, which is not saved, write 'void *'"
            )
        if isinstance(type_, model.Foreign) and type_ not in self._schema.externs:
            if self._scope.incomplete:
                raise AlreadyReportedError
            other_way = "" if type_.keyword == "enum" else ", or use a pointer, which is not saved"
            advice = did_you_mean(type_.name, self._declared) or (
                f"'include' its header and write {how_to_describe(type_)}{other_way}"
            )
            raise SchemaError(span, f"'{type_.c_name}' is not declared", advice)

    def _base(self, specifier: syntax.Specifier) -> model.Type:
        if specifier.pool:
            return self._key(specifier.pool)
        if specifier.keyword:
            return self._tagged(specifier.keyword, specifier.words[0], specifier.span)
        name = " ".join(specifier.words)
        found = self._declared.get(name) or self._externs.get(name) or builtin.look_up(specifier.words)
        if isinstance(found, model.Type):
            _require_accepted(found)
            return found
        if found is not None:
            raise SchemaError(specifier.span, f"'{name}' is a {found.kind}, which cannot be a field's type")
        if len(specifier.words) > 1:
            raise SchemaError(specifier.span, f"'{name}' is not a C type")
        if self._scope.incomplete:
            raise AlreadyReportedError
        raise SchemaError(specifier.span, f"unknown type '{name}'", self._advice(name))

    def _advice(self, name: str) -> str:
        if name in builtin.OTHER_NAMES:
            return f"did you mean '{builtin.OTHER_NAMES[name]}'?"
        if name == "key":
            return "name its pool, as in 'key<Mesh>'"
        if name in KINDS:
            return f"it is a kind of transform, as in 'transform Pose : {name} in Scene;'"
        if re.fullmatch("[iub]vec[234]|mat[23]", name):
            return "it is not built in, so use an array, or describe a library's with 'extern Name : type;'"
        own = (item.name for item in self._declared.values() if isinstance(item, model.Type))
        built_in = (known for known in builtin.TYPES if known.islower())
        return did_you_mean(name, [*built_in, *self._externs, *own]) or (
            f"if it is a C type, 'include' its header and write {how_to_describe(model.Foreign(None, name))}"
        )

    def _tagged(self, keyword: str, name: str, span: Span) -> model.Type:
        """Resolves `struct X`, `union X` or `enum X`."""
        foreign = model.Foreign(keyword, name)
        if foreign in self._schema.externs:
            return foreign
        declared = self._declared.get(name)
        if isinstance(declared, model.Type) and isinstance(declared, model.Item) and declared.outside:
            if declared.outside.keyword not in (None, keyword):
                raise SchemaError(span, f"'{keyword}' does not match {declared.label}", "remove it")
            _require_accepted(declared)
            return declared
        if isinstance(declared, (model.Record, model.Enum)):
            if keyword != ("enum" if isinstance(declared, model.Enum) else "struct"):
                raise SchemaError(span, f"'{keyword}' does not match {declared.label}", "remove it")
            return declared
        if keyword == "enum":
            self._require_complete(foreign, span)
        if name in self._externs:
            extern = self._externs[name].c_name
            raise SchemaError(span, f"this does not match 'extern {extern};'", "spell both the same way")
        other = "union" if keyword == "struct" else "struct"
        if model.Foreign(other, name) in self._schema.opaque:
            raise SchemaError(span, f"'{name}' is a {other} elsewhere in the schema")
        self._schema.opaque.setdefault(foreign, span)
        return foreign

    def _key(self, name: syntax.Name) -> model.Key:
        pool = self._declared.get(name.text)
        if isinstance(pool, model.Record) and pool.kind == "pool":
            return model.Key(pool)
        if pool is not None:
            advice = "refer to its owner with 'entity'" if pool.kind in model.ID_KINDS else None
            raise SchemaError(name.span, f"a key needs a pool, not {pool.label}", advice)
        if self._scope.incomplete:
            raise AlreadyReportedError
        pools = (item.name for item in self._schema.of_kind("pool"))
        raise SchemaError(name.span, f"unknown pool '{name.text}'", did_you_mean(name.text, pools))


def built_in_layout(written: syntax.Declaration) -> model.Type | None:
    """In `extern vec3 : vec3;` the second name is the built-in type, which the first then hides."""
    if not (written.outside and written.type) or written.type.derivations or written.type.specifier.keyword:
        return None
    found = builtin.look_up(written.type.specifier.words)
    return found if isinstance(found, model.Vector) else None


def _meaning(type_: model.Type) -> model.Type:
    """A type without its outermost qualifiers and alias."""
    type_ = model.unqualified(type_)
    return type_.type if isinstance(type_, model.Alias) else type_


def _require_accepted(type_: model.Type) -> None:
    if isinstance(type_, model.Alias) and not type_.with_aliases:
        raise AlreadyReportedError


def _refuse_qualified(element: model.Type, name: syntax.Name) -> None:
    if isinstance(element, model.Qualified):
        word = element.qualifiers[0]
        advice = f"values are copied and overwritten whole, so remove this '{word}'"
        raise SchemaError(name.span, f"'{name.text}' itself cannot be {word}", advice)


def _qualified(type_: model.Type, qualifiers: frozenset[str]) -> model.Type:
    return model.Qualified(type_, tuple(sorted(qualifiers))) if qualifiers else type_
