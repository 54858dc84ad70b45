"""Parses `const`, `typedef` and `extern`, whose forms follow C's."""

from __future__ import annotations

from ..base.diagnostics import SchemaError
from . import syntax
from .cursor import Cursor
from .fields import C_TAG_KEYWORDS, parse_fields, parse_type_name
from .lexer import Kind, Token
from .values import parse_initializer


def parse_const(cursor: Cursor, first: Token) -> syntax.Declaration:
    if cursor.token.kind is Kind.NAME and cursor.peek().text not in ("=", ";"):
        declaration = _as_field(cursor, first)
    else:
        declaration = syntax.Declaration("const", cursor.expect_name("a name for the const"), first.doc)
        declaration.value = parse_initializer(cursor) if cursor.accept("=") else None
        cursor.expect_semicolon("the const")
        declaration.doc = first.doc + cursor.previous.doc_after
    if declaration.value is None:
        name, span = declaration.name
        raise SchemaError(span, f"'{name}' has no value", f"write it as in 'const {name} = 16;'")
    return declaration


def parse_typedef(cursor: Cursor, first: Token) -> syntax.Declaration:
    """For `typedef struct { ... } Name;` it stops at the brace, and `parse_name_after_body` ends it."""
    tagged = cursor.peek().kind is Kind.NAME
    if cursor.at("struct", "enum") and cursor.peek(1 + tagged).text == "{":
        keyword = cursor.take_name()
        name = cursor.take_name() if tagged else keyword
        return syntax.Declaration(keyword.text, name, first.doc, named_after_body=True)
    declaration = _as_field(cursor, first)
    if declaration.value:
        advice = "give it to the fields of this type"
        raise SchemaError(declaration.value.span, "a typedef has no default", advice)
    return declaration


def parse_name_after_body(cursor: Cursor, declaration: syntax.Declaration) -> None:
    declaration.name = cursor.expect_name(f"a name for the {declaration.keyword}")
    cursor.expect_semicolon("the typedef")


def parse_extern(cursor: Cursor, first: Token) -> syntax.Declaration:
    """A described type becomes the struct, enum or typedef that it is like. It stops at a brace."""
    c_keyword = cursor.advance().text if cursor.at(*C_TAG_KEYWORDS) else None
    name = cursor.expect_name("a name for the extern")
    declaration = syntax.Declaration("extern", name, first.doc, c_keyword=c_keyword)
    declaration.outside = cursor.at("{", ":")
    if cursor.accept(":"):
        declaration.keyword, declaration.type = "typedef", parse_type_name(cursor)
        cursor.expect_semicolon("the extern")
    elif cursor.at("{"):
        lists_values = not c_keyword and cursor.peek(2).text in (",", "=", "}", "[")
        declaration.keyword = "enum" if c_keyword == "enum" or lists_values else "struct"
    return declaration


def _as_field(cursor: Cursor, first: Token) -> syntax.Declaration:
    start = cursor.token.span
    field, *others = parse_fields(cursor)
    if field.union or field.members:
        raise SchemaError(start, "a union goes inside a struct, beside its tag")
    if others:
        raise SchemaError(others[0].name.span, f"a {first.text} declares one name", "give this one its own")
    doc = first.doc + field.doc
    return syntax.Declaration(
        first.text, field.name, doc, field.attributes, type=field.type, value=field.default
    )
