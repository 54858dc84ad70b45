"""Writes a schema of 300 types, T0 to T299, to the path given."""

import sys
from pathlib import Path

# Most are tags, which compile fastest. Components of both layouts stand at the edges of the mask's words.
LAYOUTS = {
    0: "",
    31: "",
    32: "[direct] ",
    63: "",
    64: "[direct] ",
    128: "",
    200: "[hooks] ",
    256: "[direct] ",
}
TRANSFORM = 270


def declaration(number: int) -> str:
    if number in LAYOUTS:
        return f"component T{number} {LAYOUTS[number]}{{ int value = {number}; }}"
    if number == TRANSFORM:
        return f"transform T{number} : trs2 in Scene;"
    return f"tag T{number};"


lines = ["world wide [capacity = 1024];", "hierarchy Scene;", *map(declaration, range(300))]
lines.append("prefab Edges { T299; T64 = {-64}; T63; T128; }")
lines.append("prefab Far : Edges { T200; T270; }")
Path(sys.argv[1]).write_text("\n".join(lines) + "\n", encoding="utf-8")
