"""Turns the terms of a query into what it matches and the members of its iterator."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .. import model
from ..base import limits
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError, did_you_mean
from ..base.source import Span
from ..parse import syntax

_MODIFIERS = ("const", "optional", "with", "without", "changed", "any")
_FORMS = ("", "const", "optional", "optional const", "with", "without", "changed", "changed const", "any")


class _Term(NamedTuple):
    role: str  # "value" for `T` and `const T`, or else the first modifier
    const: bool
    target: model.Item
    span: Span


class QueryChecker:
    def __init__(
        self,
        declared: Mapping[str, model.Item],
        excluded: Sequence[model.Item],
        diagnostics: Diagnostics,
        *,
        incomplete: bool,
    ):
        self._declared = declared
        self._diagnostics = diagnostics
        self._incomplete = incomplete
        self._excluded = excluded
        self._terms_in_all = 0

    def check(self, query: model.Query, written: Sequence[syntax.Term]) -> None:
        names = [name for term in written for name in (term.name, *term.others)]
        if len(names) > limits.QUERY_TERMS:
            message = f"'{query.name}' has more than the limit of {limits.QUERY_TERMS} terms"
            raise self._diagnostics.fatal(names[limits.QUERY_TERMS].span, message)
        by_target: dict[model.Item, list[_Term]] = {}
        any_terms = []
        for each in written:
            with self._diagnostics.recover():
                term = self._term(each)
                if term.role == "any":
                    any_terms.append(each)
                    continue
                earlier = by_target.setdefault(term.target, [])
                _check_repeat(term, earlier)
                earlier.append(term)
        for target, terms in by_target.items():
            _add(query, target, {term.role: term for term in terms})
        for each in any_terms:
            with self._diagnostics.recover():
                query.any_of.append(self._any_of(query, [each.name, *each.others]))
        named = {*by_target, *(target for targets in query.any_of for target in targets)}
        skipped = [tag for tag in self._excluded if tag not in named]
        query.without += skipped
        query.skipped = skipped
        self._terms_in_all += len(names) + len(skipped)
        if self._terms_in_all > limits.QUERY_TERMS_IN_ALL:
            advice = "each excluded tag is a term of every query"
            raise self._diagnostics.past_limit(query.span, limits.QUERY_TERMS_IN_ALL, "terms in all", advice)

    def _term(self, written: syntax.Term) -> _Term:
        name, span = written.name
        words = [modifier.text for modifier in written.modifiers]
        for word, where in written.modifiers:
            if word in self._declared and word not in _MODIFIERS:
                raise SchemaError(where.just_after(), "expected ';' after the term")
            if word not in _MODIFIERS:
                advice = "did you mean 'without'?" if word == "not" else did_you_mean(word, _MODIFIERS)
                raise SchemaError(where, f"unknown word '{word}' in a term", advice)
        if " ".join(words) not in _FORMS:
            advice = "write T, const T, optional [const] T, with T, without T, changed [const] T or any T, U"
            raise SchemaError(written.modifiers[0].span.to(span), "this is not a form of term", advice)
        target = self._target(written.name)
        role = words[0] if words and words[0] != "const" else "value"
        if target.kind == "relation" and role not in ("with", "without", "any"):
            advice = f"write 'with {name};' for entities that have a link from them"
            raise SchemaError(span, f"relation '{name}' has no value for a query to give", advice)
        if role == "changed" and not target.tracked:
            advice = "a tag has no value to change" if target.kind == "tag" else "declare it [tracked]"
            raise SchemaError(span, f"changes to '{name}' are not tracked", advice)
        if role in ("value", "optional") and "const" not in words and target.indexed:
            advice = f"write '{' '.join([*words, 'const', name])}', and change the value with its 'set'"
            raise SchemaError(span, f"'{name}' has an index, so a query cannot write it", advice)
        if role == "value" and target.kind == "tag":
            role = "with"
        return _Term(role, "const" in words, target, span)

    def _any_of(self, query: model.Query, names: Sequence[syntax.Name]) -> list[model.Item]:
        targets: list[model.Item] = []
        for name in names:
            target = self._target(name)
            if target in targets:
                raise SchemaError(name.span, f"this term already names '{name.text}'")
            if target in query.without:
                raise SchemaError(name.span, f"the query is also without '{name.text}'")
            if target in query.required:
                message = f"another term requires '{name.text}', so this one would have no effect"
                raise SchemaError(name.span, message, f"for its value, write 'optional {name.text};'")
            targets.append(target)
        return targets

    def _target(self, name: syntax.Name) -> model.Item:
        target = self._declared.get(name.text)
        if target is None:
            if self._incomplete:
                raise AlreadyReportedError
            known = (item.name for item in self._declared.values() if item.kind in model.ID_KINDS)
            raise SchemaError(
                name.span, f"unknown component or tag '{name.text}'", did_you_mean(name.text, known)
            )
        if target.kind not in (*model.ID_KINDS, "relation"):
            message = f"{target.label} does not belong to entities"
            raise SchemaError(name.span, message, "a query takes components, tags and transforms")
        return target


def _check_repeat(term: _Term, earlier: Sequence[_Term]) -> None:
    for other in earlier:
        roles = {term.role, other.role}
        if len(roles) == 1 or "changed" not in roles or "without" in roles:
            message = f"the query already has a term for '{term.target.name}'"
            raise SchemaError(term.span, message, note=(other.span, "it is here"))


def _add(query: model.Query, target: model.Item, terms: Mapping[str, _Term]) -> None:
    if "without" in terms:
        query.without.append(target)
        return
    optional = "optional" in terms
    if not optional:
        query.required.append(target)
    if "changed" in terms:
        query.changed.append(target)
    value_term = terms.get("value") or terms.get("optional") or terms.get("changed")
    if value_term:
        writable = (
            value_term.role != "changed" and not value_term.const and target.kind in ("component", "list")
        )
        query.members.append(model.QueryMember(target, value_term.span, writable, optional))
