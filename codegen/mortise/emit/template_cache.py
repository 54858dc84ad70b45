"""Keeps compiled templates in the folder that MORTISE_CACHE names. No fault in it can fail a run."""

from __future__ import annotations

import contextlib
import os
import pickle
import sys
import zlib
from collections.abc import Mapping

import jinja2
from jinja2.bccache import Bucket


class _Cache(jinja2.FileSystemBytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            os.makedirs(self.directory, exist_ok=True)
            super().dump_bytecode(bucket)


def template_cache(options: Mapping[str, object]) -> jinja2.BytecodeCache | None:
    """The cache for an environment with these options, or None if the user has named no folder."""
    folder = os.environ.get("MORTISE_CACHE")
    if not folder:
        return None
    # Jinja2 compares a template's text. These are all else that its compiled form depends on.
    compiler = zlib.crc32(repr((sys.implementation.cache_tag, jinja2.__version__, options)).encode())
    return _Cache(os.path.join(folder, "templates"), f"%s-{compiler:08x}")
