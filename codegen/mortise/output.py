"""Writes generated files so that a reader never sees half of one."""

from __future__ import annotations

import contextlib
import errno
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from .diagnostics import SchemaError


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
    text = path.as_posix()
    if re.search(r"[\n\r\t;|]", text):
        raise SchemaError(None, f"a depfile cannot name '{path}'", "rename the file or its folder")
    drive, rest = text[: len(path.drive)], text[len(path.drive) :]
    return drive + re.sub(r"(\\*)([ #:])", r"\1\1\\\2", rest).replace("$", "$$")
