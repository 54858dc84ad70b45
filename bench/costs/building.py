"""What Mortise costs to build, as rows of Markdown: a large schema, and the size of the code."""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPES = 250
CC = ["cc", "-std=c11", "-O2", f"-I{ROOT / 'runtime/include'}"]


def seconds(*command: str | Path) -> float:
    """The median of five runs."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run(command, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def kibibytes(*objects: Path) -> float:
    """Of code and constant data."""
    table = subprocess.run(["size", "--totals", *objects], check=True, capture_output=True, text=True).stdout
    text, data = table.splitlines()[-1].split()[:2]
    return (int(text) + int(data)) / 1024


def main(folder: Path) -> None:
    generate: list[str | Path] = [sys.executable, ROOT / "codegen/bin/mortise", "generate", "-o", folder]
    lines = [f"component Part{n} {{ vec3 position; float weight = {n}; int count; }}" for n in range(TYPES)]
    (folder / "large.ecs").write_text("\n".join(["world large;", *lines]))
    (folder / "user.c").write_text('#include "large.h"\n')
    print(f"| Generating {TYPES} types | {seconds(*generate, folder / 'large.ecs'):.2f} s | 1 s |")
    including = seconds(*CC, "-c", folder / "user.c", "-o", folder / "user.o")
    print(f"| Including their header | {including:.2f} s | 0.2 s |")

    subprocess.run([*generate, ROOT / "schema/game.ecs", "--with-runtime"], check=True)
    subprocess.run([*CC, "-c", "mortise.c", "mortise_extras.c", "game.c"], cwd=folder, check=True)
    core, extras, game = (kibibytes(folder / f"{name}.o") for name in ("mortise", "mortise_extras", "game"))
    print(f"| Code at `-O2`: core, extras, `game.c` | {core:.0f}, {extras:.0f} and {game:.0f} KiB | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
