"""`mortise dump` and `mortise diff`. Each returns its exit status."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterable
from pathlib import Path

from ..base.diagnostics import printable
from . import as_json, as_text
from .compare import differences
from .cursor import SaveError
from .reader import Save, read_save

_STANDARD_OUTPUT = 1


class _CommandError(Exception):
    """Ends the command with one line."""

    def report(self) -> None:
        sys.stderr.write(f"mortise: error: {printable(str(self))}\n")


def dump(path: Path, *, json: bool) -> int:
    try:
        _write((as_json if json else as_text).lines_of(_read(path)))
    except _CommandError as error:
        error.report()
        return 1
    return 0


def diff(a: Path, b: Path) -> int:
    """As diff(1): 0 if there is no difference, 1 if there is one, and 2 for trouble."""
    try:
        lines = (f"{each.path}: {each.a} -> {each.b}" for each in differences(_read(a), _read(b)))
        first = next(lines, None)
        if first is None:
            return 0
        _write(itertools.chain([first], lines))
    except _CommandError as error:
        error.report()
        return 2
    return 1


def _read(path: Path) -> Save:
    try:
        with path.open("rb") as file:
            return read_save(file)
    except OSError as error:
        cause = error.strerror
    except SaveError as error:
        cause = str(error)
    except MemoryError:
        cause = "there is not enough memory"
    raise _CommandError(f"cannot read '{path}': {cause}")


def _write(lines: Iterable[str]) -> None:
    """Writes UTF-8 in every locale. A failed write through sys.stdout would be tried again at exit."""
    try:
        with open(_STANDARD_OUTPUT, "w", encoding="utf-8", newline="\n", closefd=False) as output:
            output.writelines(f"{line}\n" for line in lines)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise _CommandError(f"cannot write the output: {error.strerror}") from None
    except MemoryError:
        raise _CommandError("there is not enough memory") from None
