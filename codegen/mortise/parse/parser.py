"""Parses the declarations of one file, and recovers from errors so that one run finds several."""

from __future__ import annotations

from collections.abc import Callable

from ..base import limits
from ..base.diagnostics import Diagnostics, SchemaError, did_you_mean, one_of
from ..base.source import Source
from . import syntax
from .cursor import Cursor
from .definitions import parse_const, parse_extern, parse_name_after_body, parse_typedef
from .fields import C_TAG_KEYWORDS, parse_fields
from .lexer import Kind
from .lists import parse_element
from .prefabs import parse_base, parse_member
from .values import parse_attributes, parse_expression

_Rule = Callable[[Cursor, syntax.Declaration], None]


def parse(source: Source, diagnostics: Diagnostics) -> syntax.Unit:
    cursor = Cursor(source, diagnostics)
    unit = syntax.Unit()
    while not cursor.at_end:
        if cursor.accept(";"):
            continue
        first = cursor.token
        cursor.open_braces = 0
        with diagnostics.recover():
            declaration = _head(cursor)
            if len(unit.declarations) == limits.DECLARATIONS:
                raise diagnostics.past_limit(declaration.name.span, limits.DECLARATIONS, "declarations")
            unit.declarations.append(declaration)
            _RULES[declaration.keyword](cursor, declaration)
            if declaration.named_after_body:
                parse_name_after_body(cursor, declaration)
            continue
        unit.damaged = True
        if unit.declarations and unit.declarations[-1].name.span.start > first.span.start:
            unit.declarations[-1].damaged = True
        if cursor.token is first:
            cursor.advance()
        while not (cursor.at_end or _at_declaration(cursor)):
            cursor.advance()
    return unit


def _head(cursor: Cursor) -> syntax.Declaration:
    """Parses a declaration's keyword and name."""
    first = cursor.token
    if first.text not in _RULES:
        advice = _FROM_OTHER_LANGUAGES.get(first.text) or did_you_mean(first.text, _RULES)
        raise cursor.expected("a declaration", advice or f"one starts with {one_of(list(_RULES))}")
    cursor.advance()
    if first.text in ("import", "include"):
        path = _path(cursor, first.text)
        if len(path.text[1:-1].encode()) > limits.TEXT_BYTES:
            raise SchemaError(path.span, f"this path is longer than the limit of {limits.TEXT_BYTES:,} bytes")
        if first.text == "import" and path.text.endswith(('.h"', '.hpp"')):
            raise SchemaError(path.span, "only a schema can be imported", "for a header, write 'include'")
        if first.text == "include" and path.text[:-1].endswith(".ecs"):
            raise SchemaError(path.span, "only a header can be included", "for a schema, write 'import'")
        return syntax.Declaration(first.text, path, first.doc)
    if first.text in _HEADS:
        return _HEADS[first.text](cursor, first)
    name = cursor.expect_name(f"a name for the {first.text}")
    return syntax.Declaration(first.text, name, first.doc)


def _path(cursor: Cursor, keyword: str) -> syntax.Name:
    """Parses a path, which keeps its delimiters. As in C, a backslash in it escapes nothing."""
    if cursor.token.kind is Kind.TEXT:
        return cursor.take_name()
    if keyword == "import" or not cursor.at("<"):
        raise cursor.expected("a file name in double quotes")
    start = cursor.advance().span
    while not cursor.at(">", ";") and not cursor.token.starts_line:
        cursor.advance()
    span = start.to(cursor.expect(">").span)
    return syntax.Name(span.text, span)


def _at_declaration(cursor: Cursor) -> bool:
    """Whether a declaration surely starts here, even if a '}' before it is missing."""
    if cursor.token.text not in _RULES:
        return False
    if cursor.open_braces <= 0:
        return cursor.token.starts_line or cursor.previous.text in (";", "}")
    if not cursor.token.starts_line or cursor.peek().kind is not Kind.NAME:
        return False
    at_margin = cursor.token.span.source.locate(cursor.token.span.start)[1] == 1
    after_name = cursor.peek(2).text
    if cursor.at(*C_TAG_KEYWORDS):
        return at_margin and after_name in ("{", "[")
    # `tag x;` is a field too, if the schema has a type of that name.
    return after_name == "{" or (at_margin and after_name in (";", "[", ":") and cursor.lacks_a_brace)


def _body(cursor: Cursor, declaration: syntax.Declaration, item: _Rule, separator: str) -> None:
    declaration.attributes = parse_attributes(cursor)
    if declaration.keyword == "component" and cursor.at(";"):
        raise cursor.expected("'{'", f"a component with no fields is written 'tag {declaration.name.text};'")
    if declaration.keyword == "enum" and cursor.at(":"):
        raise cursor.expected("'{'", "C11 cannot state an enum's type; give the field an integer type")
    opening = cursor.expect("{")
    while not cursor.accept("}"):
        if cursor.at_end or _at_declaration(cursor):
            message = f"expected '}}' to close '{declaration.name.text}'"
            note = (opening.span, "it opens here")
            cursor.diagnostics.error(cursor.previous.span.just_after(), message, note=note)
            return
        if separator == ";" and cursor.accept(";"):
            continue
        with cursor.diagnostics.recover():
            item(cursor, declaration)
            continue
        declaration.damaged = True
        _skip_item(cursor, separator)
        if cursor.at_end or _at_declaration(cursor):
            return


def _skip_item(cursor: Cursor, separator: str) -> None:
    while not (cursor.at_end or _at_declaration(cursor) or (cursor.at("}") and cursor.open_braces == 1)):
        if cursor.advance().text == separator and cursor.open_braces == 1:
            return


def _field(cursor: Cursor, declaration: syntax.Declaration) -> None:
    declaration.fields += parse_fields(cursor)


def _enumerator(cursor: Cursor, declaration: syntax.Declaration) -> None:
    doc = cursor.token.doc
    name = cursor.expect_name("the name of an enum value")
    attributes = parse_attributes(cursor)
    value = parse_expression(cursor) if cursor.accept("=") else None
    attributes += parse_attributes(cursor)
    if not cursor.accept(",") and not cursor.at("}") and not _at_declaration(cursor):
        raise cursor.expected("',' or '}'")
    declaration.enumerators.append(
        syntax.Enumerator(name, value, attributes, doc + cursor.previous.doc_after)
    )


def _term(cursor: Cursor, declaration: syntax.Declaration) -> None:
    words = [cursor.expect_name("a component or tag")]
    while cursor.token.kind is Kind.NAME and (words[-1].text.islower() or not cursor.token.starts_line):
        words.append(cursor.take_name())
    others = []
    while len(words) > 1 and words[0].text == "any" and cursor.accept(","):
        others.append(cursor.expect_name("a component or tag"))
    if cursor.at(","):
        raise cursor.expected("';'", "each term stands alone, as in 'without A; without B;'")
    if cursor.at("|"):
        raise cursor.expected("';'", "for one type or another, write 'any A, B;'")
    cursor.expect_semicolon("the term")
    declaration.terms.append(syntax.Term(words[:-1], words[-1], others))


def _statement(cursor: Cursor, declaration: syntax.Declaration) -> None:
    declaration.attributes = parse_attributes(cursor)
    if declaration.keyword == "tag" and cursor.at("{"):
        raise SchemaError(cursor.token.span, "a tag has no fields", "use 'component' for a type with data")
    cursor.expect_semicolon(f"the {declaration.keyword}")
    declaration.doc = declaration.doc + cursor.previous.doc_after


def _transform(cursor: Cursor, declaration: syntax.Declaration) -> None:
    form = f"write it as in 'transform {declaration.name.text} : trs3 in Scene;'"
    if not cursor.accept(":"):
        raise cursor.expected("':'", form)
    declaration.value_kind = cursor.expect_name("the kind of the transform")
    if not cursor.accept("in"):
        raise cursor.expected("'in' and a hierarchy", form)
    declaration.hierarchy = cursor.expect_name("a hierarchy")
    _statement(cursor, declaration)


def _list(cursor: Cursor, declaration: syntax.Declaration) -> None:
    parse_element(cursor, declaration)
    _statement(cursor, declaration)


def _record(cursor: Cursor, declaration: syntax.Declaration) -> None:
    _body(cursor, declaration, _field, ";")


def _optional_record(cursor: Cursor, declaration: syntax.Declaration) -> None:
    attributes = parse_attributes(cursor)
    if cursor.at("{"):
        _record(cursor, declaration)
    else:
        _statement(cursor, declaration)
    declaration.attributes = attributes


def _enum(cursor: Cursor, declaration: syntax.Declaration) -> None:
    _body(cursor, declaration, _enumerator, ",")


def _query(cursor: Cursor, declaration: syntax.Declaration) -> None:
    _body(cursor, declaration, _term, ";")


def _prefab(cursor: Cursor, declaration: syntax.Declaration) -> None:
    declaration.base = parse_base(cursor)
    _body(cursor, declaration, parse_member, ";")


def _nothing(_cursor: Cursor, _declaration: syntax.Declaration) -> None:
    pass


# The declarations in which more than a name follows the keyword.
_HEADS = {"const": parse_const, "typedef": parse_typedef, "extern": parse_extern}

# What follows the name in each kind of declaration.
_RULES: dict[str, _Rule] = {
    "world": _statement,
    "import": _statement,
    "include": _statement,
    "extern": _statement,
    "const": _nothing,
    "typedef": _nothing,
    "enum": _enum,
    "struct": _record,
    "component": _record,
    "singleton": _record,
    "pool": _record,
    "event": _optional_record,
    "relation": _optional_record,
    "tag": _statement,
    "list": _list,
    "hierarchy": _statement,
    "transform": _transform,
    "query": _query,
    "prefab": _prefab,
}

_FROM_OTHER_LANGUAGES = {
    "[": "attributes follow the name, as in 'component Light [direct] { ... }'",
    "static": "write a constant as in 'const int size = 4;'",
    "union": "a union goes inside a struct, beside its tag, as in 'union [tag = kind] { ... };'",
}
