"""What Mortise costs to build, as rows of Markdown: large schemas, and the size of the code."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPES = 250
QUERY_TYPES, QUERIES = 400, 300
GENERATE: list[str | Path] = [sys.executable, ROOT / "codegen/bin/mortise", "generate"]
CC = [os.environ.get("CC", "cc"), "-std=c11", "-O2", f"-I{ROOT / 'runtime/include'}"]


def seconds(*command: str | Path, runs: int = 5) -> float:
    """The median of the runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def kibibytes(*objects: Path) -> float:
    """Of code and constant data."""
    table = subprocess.run(["size", "--totals", *objects], check=True, capture_output=True, text=True).stdout
    text, data = table.splitlines()[-1].split()[:2]
    return (int(text) + int(data)) / 1024


def components(count: int) -> list[str]:
    return [f"component Part{n} {{ vec3 position; float weight = {n}; int count; }}" for n in range(count)]


def compile_with_queries(folder: Path, count: int) -> float:
    """The seconds to compile a generated source that has this many queries, of three types each."""
    queries = [f"query Loop{n} {{ Part{n}; const Part{n + 1}; Part{n + 50}; }}" for n in range(count)]
    (folder / "loops.ecs").write_text("\n".join(["world loops;", *components(QUERY_TYPES), *queries]))
    subprocess.run([*GENERATE, folder / "loops.ecs", "-o", folder], check=True)
    return seconds(*CC, "-c", folder / "loops.c", "-o", folder / "loops.o", runs=1)


def main(folder: Path) -> None:
    generate: list[str | Path] = [*GENERATE, "-o", folder]
    (folder / "large.ecs").write_text("\n".join(["world large;", *components(TYPES)]))
    (folder / "user.c").write_text('#include "large.h"\n')
    print(f"| Generating {TYPES} types | {seconds(*generate, folder / 'large.ecs'):.2f} s |")
    including = seconds(*CC, "-c", folder / "user.c", "-o", folder / "user.o")
    print(f"| Including their header | {including:.2f} s |")
    without, with_queries = (compile_with_queries(folder, count) for count in (0, QUERIES))
    print(
        f"| Compiling the source for {QUERY_TYPES} types at `-O2`: with no queries, and with {QUERIES} "
        f"| {without:.1f} s and {with_queries:.1f} s |"
    )

    subprocess.run([*generate, ROOT / "schema/game.ecs", "--with-runtime"], check=True)
    subprocess.run([*CC, "-c", "mortise.c", "mortise_extras.c", "game.c"], cwd=folder, check=True)
    core, extras, game = (kibibytes(folder / f"{name}.o") for name in ("mortise", "mortise_extras", "game"))
    sizes = f"{core:.0f}, {extras:.0f} and {game:.0f} KiB"
    print(f"| Code at `-O2`: the core with every feature, extras, `game.c` | {sizes} |")


if __name__ == "__main__":
    os.environ["CCACHE_DISABLE"] = "1"  # A cache would answer every run but the first.
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
