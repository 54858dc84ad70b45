"""Parses what is particular to a prefab: its base, and its members."""

from __future__ import annotations

from ..base.diagnostics import SchemaError
from . import syntax
from .cursor import Cursor
from .lexer import Kind
from .values import parse_initializer


def parse_base(cursor: Cursor) -> syntax.Name | None:
    if not cursor.accept(":"):
        return None
    base = cursor.expect_name("the prefab to inherit from")
    if cursor.at(","):
        raise cursor.expected("'{'", "a prefab has only one base")
    return base


def parse_member(cursor: Cursor, declaration: syntax.Declaration) -> None:
    name = cursor.expect_name("a component, tag or transform")
    if cursor.at("{", ".", "(", ":"):
        raise cursor.expected("'=' or ';'", f"give values as in '{name.text} = {{.field = 1}};'")
    if cursor.token.kind is Kind.NAME and not cursor.token.starts_line:
        raise SchemaError(
            name.span.to(cursor.token.span),
            "a member of a prefab is one name",
            "write 'T;' or 'T = {...};' for each component, tag or transform",
        )
    value = parse_initializer(cursor) if cursor.accept("=") else None
    if cursor.at(","):
        raise cursor.expected("';'", "each member stands alone, as in 'A; B;'")
    cursor.expect_semicolon("the member")
    declaration.members.append(syntax.PrefabMember(name, value))
