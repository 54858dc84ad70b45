"""The Mortise generator: a schema in, a typed C entity-component library out."""

from pathlib import Path

# Meson and CMake read the same file.
__version__ = Path(__file__).with_name("version.txt").read_text(encoding="utf-8").strip()

# Generated code compiles only against a runtime that carries the same number.
ABI = 2
