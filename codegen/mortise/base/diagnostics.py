"""Errors and warnings about a schema: collecting them, and printing them as a compiler does."""

from __future__ import annotations

import difflib
import heapq
import itertools
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from . import limits
from .source import Source, Span

# These keep a suggestion cheap, however many and however long the names are.
_SEARCHED = 5000
_RANKED = 20
_LONGEST_GUESSED = 48
_CONTEXT = 100  # characters of a long line that are shown on each side of an error


class SchemaError(Exception):
    """One error. `span` is None when it has no place in a file."""

    def __init__(
        self,
        span: Span | None,
        message: str,
        advice: str | None = None,
        note: tuple[Span, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.span = span
        self.message = message
        self.advice = advice
        self.note = note

    def render(self, severity: str = "error") -> str:
        message = f"{self.message}; {self.advice}" if self.advice else self.message
        if self.span is None:
            return f"mortise: {severity}: {printable(message)}\n"
        text = _excerpt(self.span, severity, message)
        return text + _excerpt(self.note[0], "note", self.note[1]) if self.note else text


class AlreadyReportedError(Exception):
    """Abandons a construct that depends on one whose error is already reported."""


class RefusedError(Exception):
    """Ends the run. Its text is the whole report."""


class _Recovery:
    """A hand-written context manager: each field enters several, and `contextmanager` is slow."""

    def __init__(self, report: Callable[[SchemaError], None]) -> None:
        self._report = report

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, SchemaError):
            self._report(error)
        return isinstance(error, (SchemaError, AlreadyReportedError))


class Diagnostics:
    """The errors and warnings of one run."""

    def __init__(self) -> None:
        self._errors: list[SchemaError] = []
        self._warnings: list[SchemaError] = []
        self._recovery = _Recovery(self.report)

    def report(self, error: SchemaError) -> None:
        if error.span and any(error.span[:2] == known.span[:2] for known in self._errors if known.span):
            return
        if len(self._errors) == limits.ERRORS_SHOWN:
            raise RefusedError(f"{self._render()}mortise: stopped after {limits.ERRORS_SHOWN} errors\n")
        self._errors.append(error)

    def error(
        self, span: Span, message: str, advice: str | None = None, note: tuple[Span, str] | None = None
    ) -> None:
        self.report(SchemaError(span, message, advice, note))

    def warning(self, span: Span, message: str, advice: str | None = None) -> None:
        self._warnings.append(SchemaError(span, message, advice))

    def fatal(self, span: Span | None, message: str, advice: str | None = None) -> RefusedError:
        """Returns the exception that ends the run with this error and those before it."""
        self.report(SchemaError(span, message, advice))
        return RefusedError(self._render())

    def past_limit(self, span: Span | None, limit: int, what: str, advice: str | None = None) -> RefusedError:
        """As `fatal`, for a schema that has too many of something."""
        return self.fatal(span, f"the schema has more than the limit of {limit:,} {what}", advice)

    def recover(self) -> _Recovery:
        """A `with` block that records an error raised inside it, and goes on after the block."""
        return self._recovery

    def stop_on_errors(self) -> None:
        if self._errors:
            raise RefusedError(self._render())

    def render_warnings(self) -> str:
        """They are shown only for a schema that is accepted, so that they never bury an error."""
        shown = _in_source_order(self._warnings)[: limits.ERRORS_SHOWN]
        hidden = len(self._warnings) - len(shown)
        text = "".join(warning.render("warning") for warning in shown)
        return f"{text}mortise: warnings not shown: {hidden:,}\n" if hidden else text

    def _render(self) -> str:
        return "".join(error.render() for error in _in_source_order(self._errors))


def _in_source_order(errors: Iterable[SchemaError]) -> list[SchemaError]:
    files: dict[Source | None, int] = {}

    def place(error: SchemaError) -> tuple[int, int]:
        source, start = error.span[:2] if error.span else (None, 0)
        return files.setdefault(source, len(files)), start

    return sorted(errors, key=place)


def did_you_mean(word: str, candidates: Iterable[str]) -> str | None:
    """Advice that names the candidate nearest to a misspelt word, if one is near."""
    if len(word) > _LONGEST_GUESSED:
        return None
    by_lower_case = {name.lower(): name for name in itertools.islice(candidates, _SEARCHED) if name != word}
    word = word.lower()
    pairs = {word[i : i + 2] for i in range(len(word) - 1)}
    # difflib is too slow for thousands of names, so it ranks only those that share most letter pairs.
    likely = heapq.nlargest(_RANKED, by_lower_case, key=lambda name: sum(map(name.__contains__, pairs)))
    nearest = difflib.get_close_matches(word, likely, n=1, cutoff=0.7)
    return f"did you mean '{by_lower_case[nearest[0]]}'?" if nearest else None


def one_of(words: Sequence[str]) -> str:
    """Joins words as in "a, b or c"."""
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]


def printable(text: str) -> str:
    """Keeps a file's control characters away from the terminal."""
    return "".join(c if c.isprintable() else "?" for c in text.replace("\t", "    "))


def _width(text: str) -> int:
    visible = (c for c in printable(text) if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def _excerpt(span: Span, severity: str, message: str) -> str:
    number, column = span.source.locate(span.start)
    line = span.source.line(number)
    before, rest = line[: column - 1], line[column - 1 :]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT:]
    if len(rest) > _CONTEXT:
        rest = rest[:_CONTEXT] + "..."
    marker = " " * _width(before) + "^" + "~" * (_width(rest[: span.end - span.start]) - 1)
    heading = printable(f"{span.source.path}:{number}:{column}: {severity}: {message}")
    return f"{heading}\n{number:5} | {printable(before + rest)}\n{'':5} | {marker}\n"
