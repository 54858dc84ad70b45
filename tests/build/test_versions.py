"""The versions of the tools. `scripts/test --versions` repeats the tests of building with each set."""

import re
import sys

from project import ROOT, TOOLS, only_with_versions, run

SCHEMAS = ["schema/game.ecs", "tests/build/releases/0.1/every.ecs", "tests/c/prefab/army.ecs"]


def test_the_manual_states_the_versions_that_are_installed():
    script = (ROOT / "scripts/test").read_text()
    oldest, newest = (
        dict(re.findall(r"(\w+)=([\d.]+)", re.search(f"need_conda {name} .*", script)[0]))
        for name in ("oldest", "newest")
    )
    rows = re.findall(
        r"^\| (?:GNU )?(\w+) \| ([\d.]+) \| ([\d.]+) \|$", (ROOT / "docs/building.md").read_text(), re.M
    )
    assert {tool.lower(): (old, new) for tool, old, new in rows} == {
        tool: (oldest[tool], newest[tool]) for tool in oldest
    }
    assert len(rows) == 6


@only_with_versions
def test_another_python_and_jinja2_generate_the_same(tmp_path):
    def generate(python, schema, folder):
        launcher = ROOT / "codegen/bin/mortise"
        run(python, "-c", "import jinja2")  # Or the launcher would pass on to another Python.
        run(python, launcher, "generate", ROOT / schema, "-o", folder, "--with-runtime")
        files = {path.name: path.read_bytes() for path in folder.rglob("*.[ch]")}
        return files, run(python, launcher, "explain", ROOT / schema)

    for number, schema in enumerate(SCHEMAS):
        ours = generate(sys.executable, schema, tmp_path / f"ours{number}")
        assert generate(f"{TOOLS}/bin/python3", schema, tmp_path / f"theirs{number}") == ours
