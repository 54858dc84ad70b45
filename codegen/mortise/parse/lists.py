"""Parses the type of a list's elements."""

from __future__ import annotations

from ..base.diagnostics import SchemaError
from . import syntax
from .cursor import Cursor
from .fields import parse_pointer_type
from .lexer import Kind


def parse_element(cursor: Cursor, declaration: syntax.Declaration) -> None:
    """Parses `: type` into the one field of the struct that describes an element."""
    name, span = declaration.name
    if not cursor.accept(":"):
        raise cursor.expected("':'", f"write it as in 'list {name} : vec2;', where the type may be a struct")
    type_name = parse_pointer_type(cursor)
    if cursor.at("(") or (cursor.at("[") and cursor.peek().kind is not Kind.NAME):
        advice = "name it first, as in 'typedef float Rgb[3];'"
        raise SchemaError(
            cursor.token.span, "the type of a list's elements cannot be spelled out here", advice
        )
    declaration.fields.append(syntax.Field(syntax.Name("value", span), type_name, None, [], []))
