"""Parses constant expressions, brace lists and attribute lists."""

from __future__ import annotations

from . import syntax
from .cursor import Cursor
from .lexer import Kind

_PRECEDENCE = {"|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6}


def parse_expression(cursor: Cursor, above: int = 0) -> syntax.Expression:
    """Parses operands joined by operators that bind tighter than the precedence `above`."""
    left = _operand(cursor)
    while (level := _PRECEDENCE.get(cursor.token.text, 0)) > above:
        rest = []
        while _PRECEDENCE.get(cursor.token.text) == level:
            rest.append((cursor.take_name(), parse_expression(cursor, level)))
        left = syntax.Chain(left.span.to(cursor.previous.span), left, rest)
    return left


def _operand(cursor: Cursor) -> syntax.Expression:
    first = cursor.token
    if first.kind in (Kind.NUMBER, Kind.CHARACTER, Kind.TEXT):
        pieces = [cursor.advance().span]
        while first.kind is Kind.TEXT and cursor.token.kind is Kind.TEXT:
            pieces.append(cursor.advance().span)
        return syntax.Literal(first.span.to(pieces[-1]), first.kind, pieces)
    if first.kind is Kind.NAME:
        scope, name = None, cursor.take_name()
        if cursor.accept("."):
            scope, name = name, cursor.expect_name("the name of an enum value")
        if cursor.at("("):
            raise cursor.expected("a constant", "a schema cannot call functions or macros")
        return syntax.Reference(first.span.to(name.span), scope, name)
    if not cursor.at("(", "-", "+", "~"):
        raise cursor.expected("a value")
    with cursor.nested():
        cursor.advance()
        if first.text != "(":
            operand = _operand(cursor)
            return syntax.Unary(first.span.to(operand.span), first.text, operand)
        inner = parse_expression(cursor)
        inner.span = first.span.to(cursor.expect(")").span)
    if isinstance(inner, syntax.Reference) and (cursor.at("{") or cursor.token.kind is Kind.NUMBER):
        raise cursor.expected("an operator", "a default takes the type of its field, so drop the cast")
    return inner


def parse_initializer(cursor: Cursor) -> syntax.Initializer:
    if not cursor.at("{"):
        return parse_expression(cursor)
    with cursor.nested():
        start = cursor.advance().span
        items = []
        while not cursor.at("}"):
            items.append(syntax.Item(_designators(cursor), parse_initializer(cursor)))
            if not cursor.accept(",") and not cursor.at("}"):
                raise cursor.expected("',' or '}'")
        return syntax.BraceList(start.to(cursor.advance().span), items)


def _designators(cursor: Cursor) -> list[syntax.Designator]:
    designators: list[syntax.Designator] = []
    while cursor.at(".", "["):
        if cursor.advance().text == ".":
            designators.append(cursor.expect_name("the name of a field"))
        else:
            designators.append(parse_expression(cursor))
            cursor.expect("]")
    if designators:
        cursor.expect("=")
    return designators


def parse_attributes(cursor: Cursor) -> list[syntax.Attribute]:
    """Parses any number of `[name, name = value]` lists."""
    attributes = []
    while cursor.accept("["):
        while not cursor.accept("]"):
            name = cursor.expect_name("an attribute")
            value = parse_expression(cursor) if cursor.accept("=") else None
            attributes.append(syntax.Attribute(name, value))
            if not cursor.accept(",") and not cursor.at("]"):
                raise cursor.expected("',' or ']'")
    return attributes
