"""`--with-runtime`: the runtime as a few files that compile with no options."""

from __future__ import annotations

import re
from pathlib import Path

from .. import __version__
from ..base.diagnostics import SchemaError
from ..parse.loader import shipped_folder

_PRIVATE_INCLUDE = re.compile(r'^#include "(?!mortise/)([^"]+)"\n', re.MULTILINE)

_BANNER = """\
/* Part of Mortise {version}, written by `mortise generate --with-runtime`. Do not edit it.
 * {what} */
"""
_UNUSED_IS_FINE = """
// The private headers are part of this file now, and it does not use each of their inline functions.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
"""
_CORE = "The core of the runtime."
_EXTRAS = "Copying, saving, reflection and the thread pool. A program that uses none can leave it out."
_JSON = "JSON scenes. To use them, define MRT_WITH_JSON and link jansson."


class Bundle:
    """Joins the runtime's sources. `inputs` collects the files that were read, for the depfile."""

    def __init__(self) -> None:
        self._root = shipped_folder("runtime")
        self.inputs: list[Path] = []

    def files(self) -> dict[str, str]:
        """The text of each file, by its path within the output folder."""
        headers = self._root / "include"
        return {
            "mortise.c": self._join(_CORE, "sources.txt"),
            "mortise_extras.c": self._join(_EXTRAS, "extras/sources.txt"),
            "mortise_json.c": self._join(_JSON, "json/sources.txt", only_if="MRT_WITH_JSON"),
            **{
                path.relative_to(headers).as_posix(): self._read(path)
                for path in sorted([*headers.rglob("*.h"), *headers.rglob("*.hpp")])
            },
        }

    def _read(self, path: Path) -> str:
        self.inputs.append(path)
        try:
            return path.read_text(encoding="utf-8")
        except OSError as error:
            raise SchemaError(None, f"cannot read '{path}': {error.strerror}") from error

    def _join(self, what: str, listing: str, only_if: str | None = None) -> str:
        seen: set[Path] = set()

        def expand(path: Path) -> str:
            path = path.resolve()
            if path in seen:
                return ""
            seen.add(path)
            return _PRIVATE_INCLUDE.sub(lambda found: expand(self._root / found[1]), self._read(path))

        # These two must come before any system header.
        prelude = expand(self._root / "base/posix.h") + expand(self._root / "base/exact.h") + _UNUSED_IS_FINE
        sources = self._read(self._root / listing).split()
        body = "".join(f"\n/* ======== {name} ======== */\n\n{expand(self._root / name)}" for name in sources)
        if only_if:
            body = f'#include "mortise/base.h"\n\n#ifdef {only_if}\n{body}\n#endif\n'
        return f"{_BANNER.format(what=what, version=__version__)}\n{prelude}{body}"
