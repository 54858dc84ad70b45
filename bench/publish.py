"""Rewrites the figures in the manual and the README from the results that `scripts/bench --publish` records.

Usage: bench/publish.py FOLDER

The folder has main.tsv, and may have the other builds' records and costs.md. In each page, the text between
`<!-- bench: NAME -->` and `<!-- /bench -->` is replaced.
"""

from __future__ import annotations

import math
import re
import sys
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAIN_SIZE = 100_000
LAYOUTS = {"direct": "Direct", "packed": "Packed"}
PEERS = {"entt": "EnTT", "flecs": "flecs", "pico": "pico_ecs¹"}
LIBRARIES = {**LAYOUTS, **PEERS, "arrays": "Arrays"}
OTHER_BUILDS = {"O2": "gcc `-O2`", "clang": "clang `-O3`", "clang-O2": "clang `-O2`"}
PICO_NOTE = "¹ pico_ecs checks no handle."


@dataclass
class Row:
    """One workload at one size. The dictionaries are by library, and hold nanoseconds."""

    family: str
    title: str
    preparation: str
    times: dict[str, float] = field(default_factory=dict)
    preparations: dict[str, float] = field(default_factory=dict)

    def ratios(self) -> dict[str, float]:
        """The fastest peer's time over that of each layout. It is empty if no peer took part."""
        peers = [self.times[peer] for peer in PEERS if peer in self.times]
        return {name: min(peers) / self.times[name] for name in LAYOUTS if peers and name in self.times}


Rows = dict[str, Row]


def read_record(path: Path) -> dict[int, Rows]:
    """By size, and then by the workload's name."""
    sizes: dict[int, Rows] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            size, family, name, title, library, time, preparation, preparing = line.split("\t")
            row = sizes.setdefault(int(size), {}).setdefault(name, Row(family, title, preparation))
            row.times[library] = float(time)
            row.preparations[library] = float(preparing)
    return sizes


def number(value: float) -> str:
    """Zero stands for a library that did not take part."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}" if value else ""


def table(heading: list[str], lines: list[list[str]]) -> str:
    rule = "|---|" + "--:|" * (len(heading) - 1)
    first, *rest = ("| " + " | ".join(cells) + " |" for cells in [heading, *lines])
    return "\n".join([first, rule, *rest])


def ratio_cell(row: Row | None) -> str:
    return " / ".join(map(number, row.ratios().values())) if row else ""


def family_table(rows: list[Row]) -> str:
    libraries = [name for name in LIBRARIES if any(name in row.times for row in rows)]
    has_peers = any(row.ratios() for row in rows)
    layouts = [name for name in libraries if name in LAYOUTS]
    titles = ["Mortise" if [name] == layouts else LIBRARIES[name] for name in libraries]
    lines = []
    for row in rows:
        ratio = f"**{ratio_cell(row)}**" if row.ratios() else ""
        lines.append(
            [row.title, *(number(row.times.get(name, 0)) for name in libraries)] + [ratio] * has_peers
        )
        if row.preparation:
            costs = (number(row.preparations.get(name, 0)) for name in libraries)
            lines.append([f"↳ {row.preparation}", *costs] + [""] * has_peers)
    text = table(["Workload", *titles] + ["Ratio"] * has_peers, lines)
    return f"{text}\n\n{PICO_NOTE}" if "pico" in libraries else text


def results(rows: Rows) -> str:
    families = dict.fromkeys(row.family for row in rows.values())
    return "\n\n".join(
        f"### {family}\n\n" + family_table([row for row in rows.values() if row.family == family])
        for family in families
    )


def ratios_elsewhere(rows: Rows, columns: dict[str, Rows]) -> str:
    lines = [
        [row.title, *(ratio_cell(column.get(name)) for column in columns.values())]
        for name, row in rows.items()
        if row.ratios()
    ]
    return table(["Workload", *columns], lines)


def hash_cost(rows: Rows) -> str:
    """A line for the table of costs, if the run had both workloads."""
    if "hash" not in rows or "copy" not in rows:
        return ""
    copies = " and ".join(number(rows["hash"].times[name] / rows["copy"].times[name]) for name in LAYOUTS)
    return f"| A hash, in copies of the same world: direct and packed | {copies} |\n"


def summary(rows: Rows) -> str:
    """Counts each row by its slower layout, so that no choice of layout is needed to get the result."""
    ratios = [(min(row.ratios().values()), row.title) for row in rows.values() if row.ratios()]
    ahead, behind = sum(ratio > 1.1 for ratio, _ in ratios), sum(ratio < 1 / 1.1 for ratio, _ in ratios)
    least, title = min(ratios)
    level = len(ratios) - ahead - behind
    return (
        f"In {len(ratios)} workloads at {MAIN_SIZE:,} entities, counting its slower layout, Mortise is ahead "
        f"of the fastest peer in {ahead},\nwithin a tenth of it in {level}, and behind in {behind}. "
        f'Its lowest ratio is {number(least)}, in "{title}".'
    )


def chart(rows: Rows) -> str:
    """The axis is logarithmic, so that twice as fast and half as fast are bars of one length."""
    width, left, top, height, per_doubling, powers = 880, 340, 84, 26, 54, range(-4, 5)
    colours = {"direct": "#2b7bba", "packed": "#d9722b"}
    shown = [row for row in rows.values() if row.ratios()]
    bottom = top + height * len(shown)

    def x_of(ratio: float) -> float:
        return left + per_doubling * (min(max(math.log2(ratio), powers[0]), powers[-1]) - powers[0])

    parts = [
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{bottom + 12}' "
        "font-family='sans-serif' font-size='13' fill='#111'>",
        "<rect width='100%' height='100%' fill='#fff'/>",
        "<text x='14' y='24' font-size='16' font-weight='bold'>Mortise's speed over that of the fastest "
        f"peer, at {MAIN_SIZE:,} entities</text>",
        "<text x='14' y='46' fill='#666'>Blue is direct, and orange packed (the default). "
        "Bars to the left are losses. One peer, pico_ecs, checks no handle.</text>",
    ]
    for power in powers:
        x, label = x_of(2.0**power), f"1/{2**-power}" if power < 0 else 2**power
        parts.append(f"<path d='M{x:.0f} {top}V{bottom}' stroke='{'#e4e4e4' if power else '#333'}'/>")
        parts.append(f"<text x='{x:.0f}' y='{top - 6}' text-anchor='middle' fill='#666'>{label}</text>")
    for index, row in enumerate(shown):
        y, title, ratios = top + height * index, escape(row.title.replace("`", "")), row.ratios()
        parts.append(f"<text x='{left - 10}' y='{y + 17}' text-anchor='end'>{title}</text>")
        parts.append(f"<text x='{width - 14}' y='{y + 17}' text-anchor='end'>{ratio_cell(row)}</text>")
        thickness = 18 // len(ratios)
        for place, (layout, ratio) in enumerate(ratios.items()):
            start, end = sorted([x_of(1), x_of(ratio)])
            parts.append(
                f"<rect x='{start:.1f}' y='{y + 4 + place * thickness}' width='{max(end - start, 1):.1f}' "
                f"height='{thickness}' fill='{colours[layout]}'/>"
            )
    return "\n".join([*parts, "</svg>\n"])


def replace_block(page: Path, name: str, text: str) -> None:
    pattern = rf"(<!-- bench: {name} -->\n).*?(<!-- /bench -->)"
    old = page.read_text(encoding="utf-8")
    new, count = re.subn(pattern, lambda match: f"{match[1]}\n{text}\n\n{match[2]}", old, flags=re.DOTALL)
    if count != 1:
        sys.exit(f"{page} must have one block named {name}")
    page.write_text(new, encoding="utf-8")


def main(folder: Path) -> None:
    sizes = read_record(folder / "main.tsv")
    rows = sizes.get(MAIN_SIZE, {})
    if not any(row.ratios() for row in rows.values()):
        sys.exit(f"{folder / 'main.tsv'} compares Mortise with no peer at {MAIN_SIZE} entities")
    columns = {f"{size:,} entities": sizes[size] for size in sorted(sizes)}
    for name, title in OTHER_BUILDS.items():
        if (folder / f"{name}.tsv").exists():
            columns[title] = read_record(folder / f"{name}.tsv")[MAIN_SIZE]
    records = sorted(folder.glob("*.tsv"), key=lambda path: path.stem != "main")
    builds = [path.read_text(encoding="utf-8").splitlines()[0].replace("#", "-", 1) for path in records]

    manual = ROOT / "docs/performance.md"
    replace_block(manual, "results", results(rows))
    replace_block(manual, "ratios", ratios_elsewhere(rows, columns))
    replace_block(manual, "builds", "\n".join(builds))
    if (folder / "costs.md").exists():
        heading, rule, rest = (folder / "costs.md").read_text(encoding="utf-8").split("\n", 2)
        replace_block(manual, "costs", f"{heading}\n{rule}\n{hash_cost(rows)}{rest.strip()}")
    for page in (manual, ROOT / "README.md"):
        replace_block(page, "summary", summary(rows))
    (ROOT / "docs/images/speed.svg").write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
