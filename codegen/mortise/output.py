"""Writes generated files so that a reader never sees half of one."""

from __future__ import annotations

import contextlib
import errno
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from .diagnostics import SchemaError

# Make gives these a meaning, and Ninja would take any escape for part of the name.
_UNESCAPABLE = re.compile(r"[\n\r\t;|%=]")


def write_files(files: Mapping[Path, bytes], *, keep_unchanged: bool) -> None:
    """Replaces no file until all are written in full, so a failure leaves the earlier output."""
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, data in files.items():
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            if keep_unchanged and path.is_file() and path.read_bytes() == data:
                continue
            if path.parent.is_file():
                raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary = path.with_name(f".mortise-{os.urandom(8).hex()}.tmp")
            with temporary.open("xb") as file:
                staged[path] = temporary
                file.write(data)
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        raise SchemaError(None, f"cannot write '{path}': {error.strerror}") from None
    finally:
        for temporary in staged.values():
            with contextlib.suppress(OSError):
                temporary.unlink()


def depfile(targets: Sequence[Path], inputs: Sequence[Path]) -> bytes:
    """Make's rules for the outputs. The empty rule of each input lets a build survive its removal."""
    names = [_escape(path) for path in inputs]
    rule = " \\\n  ".join([" ".join(map(_escape, targets)) + ":", *names])
    return os.fsencode("\n\n".join([rule, *(f"{name}:" for name in names)]) + "\n")


def _escape(path: Path) -> str:
    path = _nameable(path)
    drive, rest = path.drive, path.as_posix()[len(path.drive) :]
    return drive + re.sub(r"(\\*)([ #:])", r"\1\1\\\2", rest).replace("$", "$$")


def _nameable(path: Path) -> Path:
    """The path, or else its relative form, which leaves out the folders above the project."""
    found = _UNESCAPABLE.search(str(path))
    if not found:
        return path
    with contextlib.suppress(ValueError):  # Windows has no relative path to another drive.
        relative = Path(os.path.relpath(path.parent.resolve() / path.name))
        if not _UNESCAPABLE.search(str(relative)):
            return relative
    message = f"a depfile cannot name '{path}': Make and Ninja have no common way to write {found[0]!r}"
    raise SchemaError(None, message, "rename the file or its folder")
