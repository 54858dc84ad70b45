"""Resolves the kind and the hierarchy of a transform."""

from __future__ import annotations

from collections.abc import Mapping

from .. import model
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError, did_you_mean, one_of
from ..parse import syntax
from .transform_kinds import KINDS


def find_hierarchy(
    name: syntax.Name, declared: Mapping[str, model.Item], use: str, *, incomplete: bool
) -> model.Hierarchy:
    """`use` starts the error for another kind of declaration, as in "a transform follows"."""
    found = declared.get(name.text)
    if isinstance(found, model.Hierarchy):
        return found
    if found is not None:
        raise SchemaError(name.span, f"{use} a hierarchy, not {found.label}")
    if incomplete:
        raise AlreadyReportedError
    known = [item.name for item in declared.values() if item.kind == "hierarchy"]
    advice = did_you_mean(name.text, known) or f"add 'hierarchy {name.text};'"
    raise SchemaError(name.span, f"unknown hierarchy '{name.text}'", advice)


class TransformChecker:
    def __init__(self, declared: Mapping[str, model.Item], diagnostics: Diagnostics, *, incomplete: bool):
        self._declared = declared
        self._diagnostics = diagnostics
        self._incomplete = incomplete

    def check(self, transform: model.Transform, written: syntax.Declaration) -> None:
        if written.value_kind is None or written.hierarchy is None or written.damaged:
            return
        with self._diagnostics.recover():
            transform.hierarchy = find_hierarchy(
                written.hierarchy, self._declared, "a transform follows", incomplete=self._incomplete
            )
        with self._diagnostics.recover():
            self._resolve_kind(transform, written.value_kind)
            self._check_functions(transform, written)

    def _resolve_kind(self, transform: model.Transform, name: syntax.Name) -> None:
        found = self._declared.get(name.text)
        if found is None and name.text in KINDS:
            transform.builtin = name.text
        elif isinstance(found, model.Record) and found.kind == "struct":
            transform.struct = found
        elif found is None and self._incomplete:
            raise AlreadyReportedError
        else:
            choices = f"the kind is a struct of the schema, or {one_of(list(KINDS))}"
            if found is not None:
                raise SchemaError(name.span, f"{found.label} cannot be a transform's kind", choices)
            advice = did_you_mean(name.text, [*KINDS, *self._names_of("struct")]) or choices
            raise SchemaError(name.span, f"unknown kind of transform '{name.text}'", advice)

    def _names_of(self, kind: str) -> list[str]:
        return [item.name for item in self._declared.values() if item.kind == kind]

    def _check_functions(self, transform: model.Transform, written: syntax.Declaration) -> None:
        if transform.builtin:
            for role in transform.functions:
                message = f"'{role}' is for a struct of your own: '{transform.builtin}' is built in"
                self._diagnostics.error(transform.attributes.spans[role], message)
        elif all(attribute.name.text != "compose" for attribute in written.attributes):
            message = f"transform '{transform.name}' does not say how to compose"
            self._diagnostics.error(
                transform.span, message, "name your C function, as in [compose = combine]"
            )
