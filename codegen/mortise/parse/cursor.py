"""The parsers' view of the tokens."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from ..base import limits
from ..base.diagnostics import AlreadyReportedError, Diagnostics, SchemaError
from ..base.source import Source
from .lexer import Kind, Token, lexemes, tokenize
from .syntax import Name


class Cursor:
    def __init__(self, source: Source, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self._tokens = tokenize(source, diagnostics)
        self._ahead: deque[Token] = deque()
        self._depth = 0
        self.token = next(self._tokens)
        self.previous = self.token
        self.open_braces = 0

    def peek(self, distance: int = 1) -> Token:
        while len(self._ahead) < distance:
            self._ahead.append(next(self._tokens, self._ahead[-1] if self._ahead else self.token))
        return self._ahead[distance - 1]

    def advance(self) -> Token:
        self.previous = self.token
        self.token = self._ahead.popleft() if self._ahead else next(self._tokens, self.token)
        self.open_braces += (self.previous.text == "{") - (self.previous.text == "}")
        return self.previous

    @property
    def at_end(self) -> bool:
        return self.token.kind is Kind.END

    @cached_property
    def lacks_a_brace(self) -> bool:
        """Whether the file opens more braces than it closes."""
        texts = Counter(lexeme[0] for lexeme in lexemes(self.token.span.source))
        return texts["{"] > texts["}"]

    def at(self, *texts: str) -> bool:
        return self.token.text in texts

    def accept(self, text: str) -> Token | None:
        return self.advance() if self.token.text == text else None

    def expect(self, text: str) -> Token:
        if self.token.text != text:
            raise self.expected(f"'{text}'")
        return self.advance()

    def take_name(self) -> Name:
        token = self.advance()
        return Name(token.text, token.span)

    def expect_name(self, what: str) -> Name:
        if self.token.kind is not Kind.NAME:
            raise self.expected(what)
        return self.take_name()

    def expect_semicolon(self, after: str) -> None:
        """A ';' forgotten at the end of a line or body is reported, and parsing continues after it."""
        if self.accept(";"):
            return
        if self.token.kind is Kind.INVALID:
            raise AlreadyReportedError
        error = SchemaError(self.previous.span.just_after(), f"expected ';' after {after}")
        if not (self.token.starts_line or self.at("}")):
            raise error
        self.diagnostics.report(error)

    def expected(self, what: str, advice: str | None = None) -> Exception:
        if self.token.kind is Kind.INVALID:
            return AlreadyReportedError()
        found = "the end of the file" if self.at_end else f"'{self.token.text[: limits.NAME_LENGTH]}'"
        return SchemaError(self.token.span, f"expected {what}, found {found}", advice)

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Every recursion of the parsers passes through here, which bounds the depth of the tree."""
        if self._depth == limits.NESTING:
            raise self.diagnostics.fatal(
                self.token.span, f"this is nested deeper than the limit of {limits.NESTING} levels"
            )
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
