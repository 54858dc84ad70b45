"""Reads a schema and puts the declarations of its imports in place."""

from __future__ import annotations

import functools
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from ..base import limits
from ..base.diagnostics import Diagnostics, SchemaError, did_you_mean
from ..base.source import EncodingError, Source, Span, on_disk
from . import syntax
from .lexer import lexemes
from .parser import parse


def shipped_folder(name: str) -> Path:
    """A folder that ships with Mortise: beside the installed package, or in the source tree."""
    package = Path(__file__).resolve().parents[1]
    installed = package.parent / name
    return installed if installed.is_dir() else package.parent.parent / name


class Loader:
    """Loads one schema. Each file is read once, however often and by whatever path it is imported."""

    def __init__(self, import_path: Sequence[Path], diagnostics: Diagnostics) -> None:
        self._import_path = [*import_path, shipped_folder("schema")]
        self._diagnostics = diagnostics
        self._seen: set[str] = set()
        self._bytes_left = limits.SOURCE_BYTES
        self._tokens_left = limits.TOKENS
        self._real_path = functools.cache(os.path.realpath)
        self._token_hash = hashlib.sha256()
        self.sources: list[Source] = []

    def load(self, path: Path) -> syntax.Unit:
        try:
            root = self._parse(path, None)
        except SchemaError as error:
            raise self._diagnostics.fatal(None, error.message, error.advice) from None
        schema = syntax.Unit(damaged=root.damaged)
        pending = root.declarations[::-1]
        while pending:
            declaration = pending.pop()
            span = declaration.name.span
            if declaration.keyword == "import":
                imported = self._import(declaration)
                schema.damaged |= imported.damaged
                pending += imported.declarations[::-1]
            elif declaration.keyword == "world" and span.source is not self.sources[0]:
                advice = "move the declarations that both schemas need to a file without one"
                self._diagnostics.error(span, "an imported file cannot have a 'world' line", advice)
            elif len(schema.declarations) == limits.DECLARATIONS:
                raise self._diagnostics.past_limit(span, limits.DECLARATIONS, "declarations")
            else:
                schema.declarations.append(declaration)
        schema.fingerprint = self._token_hash.hexdigest()[:16]
        return schema

    def _import(self, declaration: syntax.Declaration) -> syntax.Unit:
        span = declaration.name.span
        with self._diagnostics.recover():
            if declaration.attributes:
                raise SchemaError(declaration.attributes[0].name.span, "an import takes no attributes")
            path = self._find(declaration.name)
            real_path = self._real_path(path)
            if real_path == self._real_path(span.source.path):
                raise SchemaError(span, "this file imports itself")
            return syntax.Unit() if real_path in self._seen else self._parse(path, span)
        return syntax.Unit(damaged=True)

    def _find(self, name: syntax.Name) -> Path:
        relative = name.text[1:-1].replace("\\", "/")
        folders = (name.span.source.path.parent, *self._import_path)
        candidates = [folder / on_disk(relative) for folder in folders]
        for candidate in candidates:
            if os.path.isfile(candidate):
                return candidate
        if any(map(os.path.exists, candidates)):
            raise SchemaError(name.span, f"'{relative}' is not a regular file")
        advice = _similar_file(candidates) or "put it beside this file, or name its folder with -I"
        raise SchemaError(name.span, f"cannot find '{relative}'", advice)

    def _parse(self, path: Path, imported_at: Span | None) -> syntax.Unit:
        if len(self.sources) == limits.FILES:
            raise self._diagnostics.past_limit(imported_at, limits.FILES, "files")
        try:
            with path.open("rb") as file:
                data = file.read(self._bytes_left + 1)
            self._bytes_left -= len(data)
            if self._bytes_left < 0:
                message = f"'{path}' takes the schema past the limit of {limits.SOURCE_BYTES >> 20} MiB"
                raise self._diagnostics.fatal(imported_at, message)
            source = Source(path, data)
        except OSError as error:
            advice = _similar_file([path]) if isinstance(error, FileNotFoundError) else None
            raise SchemaError(imported_at, f"cannot read '{path}': {error.strerror}", advice) from None
        except EncodingError as error:
            raise SchemaError(imported_at, f"cannot read '{path}': {error}", "save it as UTF-8") from None
        self._count_and_hash_tokens(source)
        self._seen.add(self._real_path(path))
        self.sources.append(source)
        return parse(source, self._diagnostics)

    def _count_and_hash_tokens(self, source: Source) -> None:
        for lexeme in lexemes(source):
            self._tokens_left -= 1
            if self._tokens_left < 0:
                raise self._diagnostics.past_limit(Span(source, *lexeme.span()), limits.TOKENS, "tokens")
            if lexeme.lastgroup != "comment":
                self._token_hash.update(f"{lexeme[0]}\n".encode())
        self._token_hash.update(b"\0")


def _similar_file(missing: Sequence[Path]) -> str | None:
    names: list[str] = []
    for path in missing:
        try:
            names += sorted(name for name in os.listdir(path.parent) if name.endswith(".ecs"))
        except OSError:
            continue
    return did_you_mean(missing[0].name, names)
