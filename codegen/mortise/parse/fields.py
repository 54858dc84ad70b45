"""Parses fields, which are C declarations with defaults and attributes."""

from __future__ import annotations

from ..base.diagnostics import SchemaError
from . import syntax
from .cursor import Cursor
from .lexer import Kind
from .syntax import ARITHMETIC_WORDS
from .values import parse_attributes, parse_expression, parse_initializer

C_TAG_KEYWORDS = ("struct", "union", "enum")
_MOST_WORDS = 4  # as in `unsigned long long int`
_UNION_ADVICE = "write 'union [tag = kind] { ... }', where 'kind' is an enum field of the same struct"
_UNSUPPORTED = {
    "static": "a value that all entities share belongs in a singleton",
    "typedef": "move it to the top level",
    "_Alignas": "put [align = N] on the declaration",
    "alignas": "put [align = N] on the declaration",
    "__attribute__": "declare the type in a header, and describe it with 'extern Name { members }'",
    "_Atomic": "values are copied as plain bytes, so use a plain type, or a pointer, which is not saved",
    "_Complex": "use vec2 or dvec2",
    "restrict": "C++ does not have it, so remove it",
}


def parse_fields(cursor: Cursor) -> list[syntax.Field]:
    """Parses one declaration, such as `float x = 1, *y [transient];`."""
    if cursor.at("union") and cursor.peek().text in ("[", "{"):
        return _union(cursor)
    doc = cursor.token.doc
    specifier = _specifier(cursor)
    fields: list[syntax.Field] = []
    while True:
        if fields:
            doc = cursor.token.doc
        name, derivations = _declarator(cursor, named=True)
        assert name is not None
        if cursor.at(":"):
            raise SchemaError(
                cursor.token.span, "bit-fields are not supported", "use bool or a small integer type"
            )
        brackets = _attribute_brackets(cursor, derivations)
        found = parse_attributes(cursor)
        default = parse_initializer(cursor) if cursor.accept("=") else None
        found += parse_attributes(cursor)
        fields.append(syntax.Field(name, syntax.TypeName(specifier, derivations), default, found, doc))
        fields[-1].attribute_brackets = brackets
        if not cursor.accept(",") or cursor.at(";"):
            break
        fields[-1].doc = doc + cursor.previous.doc_after
    cursor.expect_semicolon("the field")
    fields[-1].doc = doc + cursor.previous.doc_after
    return fields


def parse_type_name(cursor: Cursor) -> syntax.TypeName:
    """Parses a type that declares no name, such as `float[3]`."""
    specifier = _specifier(cursor)
    if cursor.token.kind is Kind.NAME:
        return syntax.TypeName(specifier, [])
    return syntax.TypeName(specifier, _declarator(cursor, named=False)[1])


def _attribute_brackets(cursor: Cursor, derivations: list[syntax.Derivation]) -> list[syntax.ArrayOf]:
    """Those at the end of a declarator that may be attributes rather than lengths, the last one first."""
    found = []
    for step in sorted(derivations, key=lambda step: step.span.end, reverse=True):
        if not (isinstance(step, syntax.ArrayOf) and step.length):
            break
        if step.length.span.text not in syntax.AMBIGUOUS_ATTRIBUTES:
            break
        found.append(step)
    return found if found and found[0].span.end == cursor.previous.span.end else []


def _union(cursor: Cursor) -> list[syntax.Field]:
    """Parses `union [tag = kind] { ... } name;` into one field, or into its members if it has no name."""
    keyword = cursor.advance()
    head = syntax.UnionHead(keyword.span, parse_attributes(cursor), keyword.doc)
    if not head.attributes:
        raise SchemaError(keyword.span, "a union needs a tag", _UNION_ADVICE)
    members: list[syntax.Field] = []
    with cursor.nested():
        cursor.expect("{")
        while not cursor.accept("}"):
            members += [] if cursor.accept(";") else parse_fields(cursor)
    if not members:
        raise SchemaError(keyword.span, "this union has no members", "C needs at least one")
    for member in members:
        if member.union:
            advice = "name it after a value of the outer tag"
            raise SchemaError(member.union.span, "a union inside a union needs a name", advice)
        member.union = head
    if cursor.token.kind is not Kind.NAME or (cursor.token.starts_line and cursor.peek().text != ";"):
        cursor.expect_semicolon("the union")
        return members
    name = cursor.take_name()
    if cursor.at("[") and not _at_attributes(cursor):
        advice = "put the tag and the union in a struct, and make an array of that"
        raise SchemaError(cursor.token.span, "each union needs a tag of its own", advice)
    attributes = parse_attributes(cursor)
    if cursor.at("="):
        raise SchemaError(cursor.token.span, "a union has no default", "give one to its tag and its members")
    cursor.expect_semicolon("the union")
    type_name = syntax.TypeName(syntax.Specifier(keyword.span, [], frozenset(), "union", None), [])
    doc = head.doc + cursor.previous.doc_after
    return [syntax.Field(name, type_name, None, attributes, doc, members=members)]


def _qualifiers(cursor: Cursor) -> frozenset[str]:
    found = set()
    while cursor.at("const", "volatile"):
        found.add(cursor.advance().text)
    word = cursor.token.text
    if word in _UNSUPPORTED and cursor.peek().text not in (";", ",", "=", "["):
        raise SchemaError(cursor.token.span, f"'{word}' is not supported in a field", _UNSUPPORTED[word])
    return frozenset(found)


def _specifier(cursor: Cursor) -> syntax.Specifier:
    qualifiers = _qualifiers(cursor)
    start = cursor.token.span
    keyword = pool = None
    if cursor.at(*C_TAG_KEYWORDS):
        keyword = cursor.advance().text
        if "{" in (cursor.token.text, cursor.peek().text):
            if keyword == "union":
                raise SchemaError(start, "a union needs a tag, and has no type name", _UNION_ADVICE)
            advice = "declare it at the top level, and use its name here"
            raise SchemaError(start, f"this {keyword} is defined inside another type", advice)
    name = cursor.expect_name("a type")
    words, span = [name.text], start.to(name.span)
    if name.text == "key" and cursor.accept("<"):
        pool = cursor.expect_name("the name of a pool")
        span = start.to(cursor.expect(">").span)
    elif cursor.at("<") or (cursor.at(":") and cursor.peek().text == ":"):
        raise SchemaError(span, "C++ types are not supported", "a field is a C declaration")
    elif cursor.at(":"):
        raise cursor.expected("the name of a field", "write the type first, as in 'float speed;'")
    qualifiers |= _qualifiers(cursor)
    while name.text in ARITHMETIC_WORDS and cursor.at(*ARITHMETIC_WORDS) and len(words) <= _MOST_WORDS:
        words.append(cursor.advance().text)
        span = start.to(cursor.previous.span)
        qualifiers |= _qualifiers(cursor)
    return syntax.Specifier(span, words, qualifiers, keyword, pool)


def parse_pointer_type(cursor: Cursor) -> syntax.TypeName:
    """Parses a type up to its last `*`, so that any brackets after it are attributes."""
    return syntax.TypeName(_specifier(cursor), _pointers(cursor))


def _pointers(cursor: Cursor) -> list[syntax.Derivation]:
    pointers: list[syntax.Derivation] = []
    while star := cursor.accept("*"):
        pointers.append(syntax.PointerTo(star.span, _qualifiers(cursor)))
    return pointers


def _declarator(cursor: Cursor, *, named: bool) -> tuple[syntax.Name | None, list[syntax.Derivation]]:
    pointers = _pointers(cursor)
    name = None
    inner: list[syntax.Derivation] = []
    if cursor.at("(") and cursor.peek().text in ("*", "("):
        with cursor.nested():
            cursor.advance()
            name, inner = _declarator(cursor, named=named)
            cursor.expect(")")
    elif named or cursor.token.kind is Kind.NAME:
        name = cursor.expect_name("the name of a field")
    suffixes: list[syntax.Derivation] = []
    while cursor.at("(") or (cursor.at("[") and not _at_attributes(cursor)):
        suffixes.append(_parameters(cursor) if cursor.at("(") else _dimension(cursor))
    return name, pointers + suffixes[::-1] + inner


def _at_attributes(cursor: Cursor) -> bool:
    """Tells `a [transient]` and `a [was = b]` from `a[4]` and `a[slot_count]`."""
    word = cursor.peek()
    return word.text in syntax.FIELD_ATTRIBUTES or (
        word.kind is Kind.NAME and cursor.peek(2).text in ("=", ",")
    )


def _dimension(cursor: Cursor) -> syntax.ArrayOf:
    start = cursor.advance().span
    length = None if cursor.at("]") else parse_expression(cursor)
    return syntax.ArrayOf(start.to(cursor.expect("]").span), length)


def _parameters(cursor: Cursor) -> syntax.FunctionOf:
    parameters: list[syntax.TypeName] = []
    variadic = False
    with cursor.nested():
        start = cursor.advance().span
        if cursor.at("void") and cursor.peek().text == ")":
            cursor.advance()
        while not cursor.at(")") and not variadic:
            if parameters and not cursor.accept(","):
                raise cursor.expected("',' or ')'")
            variadic = bool(parameters and cursor.accept("..."))
            if not variadic:
                specifier = _specifier(cursor)
                parameters.append(syntax.TypeName(specifier, _declarator(cursor, named=False)[1]))
        return syntax.FunctionOf(start.to(cursor.expect(")").span), parameters, variadic)
