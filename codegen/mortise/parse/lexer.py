"""Splits a file into tokens, and attaches each doc comment to the token it describes."""

from __future__ import annotations

import enum
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..base import limits
from ..base.diagnostics import Diagnostics
from ..base.source import Source, Span


class Kind(enum.Enum):
    NAME = enum.auto()
    NUMBER = enum.auto()
    TEXT = enum.auto()
    CHARACTER = enum.auto()
    PUNCTUATION = enum.auto()
    INVALID = enum.auto()  # the lexer has reported it
    END = enum.auto()


@dataclass
class Token:
    kind: Kind
    text: str
    span: Span
    starts_line: bool
    doc: list[str]
    doc_after: list[str] = field(default_factory=list)


# A group in capitals is named for the Kind that it matches. Plain runs are matched whole, because the engine
# keeps some memory for each repeat of a group.
_TOKEN = re.compile(
    r"""(?P<space>[\s\ufeff\u200b]+)
      | (?P<comment>//[^\n]*|/\*.*?\*/)
      | (?P<open_comment>/\*.*)
      | (?P<NUMBER>\.?[0-9][0-9A-Za-z_.]*(?:(?<=[eEpP])[+-][0-9A-Za-z_.]*)*)
      | (?P<NAME>\w[\w\u0300-\u036f]*)
      | (?P<TEXT>"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*")
      | (?P<CHARACTER>'[^'\\\n]*(?:\\[^\n][^'\\\n]*)*')
      | (?P<open_quote>["'][^\n]*)
      | (?P<directive>\#[^\n]*)
      | (?P<PUNCTUATION><<|>>|\.\.\.|[-+*/%|&^~(){}\[\]<>=,;:.])
      | (?P<curly_quotes>[\u2018\u201c][^\n\u2019\u201d]*[\u2019\u201d]?)
      | (?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_DOC_OPENER = re.compile(r"(?:///(?!/)|/\*\*(?![*/]))(<?)")
_DOC_MARGIN = re.compile(r"^[^\S\n]*(?:\*[^\S\n]?)?", re.MULTILINE)


def lexemes(source: Source) -> Iterator[re.Match[str]]:
    """Each token and comment, unchecked. This is several times quicker than `tokenize`."""
    return (match for match in _TOKEN.finditer(source.text) if match.lastgroup != "space")


def tokenize(source: Source, diagnostics: Diagnostics) -> Iterator[Token]:
    """Yields the tokens, then one of kind END. A token is yielded once its `doc_after` is complete."""
    previous: Token | None = None
    doc: list[str] = []
    starts_line = True
    for match in _TOKEN.finditer(source.text):
        group, text = match.lastgroup or "", match.group()
        if group == "space":
            starts_line = starts_line or "\n" in text
        elif group == "comment":
            opener = _DOC_OPENER.match(text)
            if opener:
                lines = _doc_lines(text, opener.end())
                ends_item = previous and not starts_line and previous.text != "{" and text[1] == "/"
                (previous.doc_after if previous and (opener[1] or ends_item) else doc).extend(lines)
        else:
            span = Span(source, *match.span())
            fault = _fault(group, text, source)
            if fault:
                diagnostics.error(span, *fault)
            if group == "directive":
                continue
            if previous:
                yield previous
            previous = Token(Kind.INVALID if fault else Kind[group], text, span, starts_line, doc)
            doc, starts_line = [], False
    if previous:
        yield previous
    end = previous.span.just_after() if previous else Span(source, 0, 0)
    yield Token(Kind.END, "", end, True, [])


def _doc_lines(comment: str, start: int) -> list[str]:
    if comment.startswith("//"):
        return [re.sub(r"^\s", "", comment[start:]).rstrip()]
    lines = [line.rstrip() for line in _DOC_MARGIN.sub("", comment[start:-2]).split("\n")]
    return "\n".join(lines).strip("\n").split("\n")


def _fault(group: str, text: str, source: Source) -> tuple[str, str | None] | None:
    """The message and advice for a lexeme that cannot be a token."""
    if not group.isupper():
        return _not_a_token(group, text)
    if group in ("NAME", "NUMBER") and len(text) > limits.NAME_LENGTH:
        return f"this {group.lower()} is longer than the limit of {limits.NAME_LENGTH} characters", None
    if text.isascii():
        return None
    if group == "NAME":
        return f"'{text}' is not a portable C name", "use ASCII letters, digits and '_'"
    if source.encoding_guessed:
        return "this text is not UTF-8, so its meaning is uncertain", "save the file as UTF-8"
    return None


_FROM_OTHER_QUERIES = {"!": "in a query, write 'without T;'", "?": "in a query, write 'optional T;'"}


def _not_a_token(group: str, text: str) -> tuple[str, str | None]:
    if group == "open_comment":
        return "this comment is never closed", "end it with '*/'"
    if group == "open_quote":
        return f"this text has no closing {text[0]}", None
    if group == "curly_quotes":
        return "these are typographic quotes", "use plain \" or '"
    if group == "directive":
        if re.match(r"#\s*include", text):
            return "a schema has no preprocessor", "write 'include \"file.h\";'"
        return (
            "a schema has no preprocessor",
            "comments start with '//', and 'const name = 4;' names a number",
        )
    if text.isascii() and text.isprintable():
        return f"unexpected character '{text}'", _FROM_OTHER_QUERIES.get(text)
    return f"unexpected character U+{ord(text):04X} {unicodedata.name(text, '')}".rstrip(), None
