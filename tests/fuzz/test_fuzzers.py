"""A short, seeded run of each fuzzer, and a check that their seeds miss no feature."""

import re
import subprocess
from pathlib import Path

from mortise.check import attributes

ROOT = Path(__file__).resolve().parents[2]


def test_no_fuzzer_finds_a_fault():
    run = subprocess.run([ROOT / "scripts/fuzz", "--quick"], capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stderr
    edges = [int(count) for count in re.findall(r"DONE +cov: (\d+)", run.stderr)]
    # The runtime must be instrumented, and the seeds must get past the first checks.
    assert len(edges) == 5 and min(edges) > 500, edges


def test_one_of_their_schemas_uses_every_kind_and_attribute():
    text = re.sub(r"//.*", "", Path(__file__).with_name("everything.ecs").read_text())
    for kind, allowed in attributes.ALLOWED.items():
        declarations = [text] if kind in ("field", "enum value") else re.findall(rf"\b{kind} [^{{;]*", text)
        used = re.findall(r"[\[,] ?(\w+)", " ".join(re.findall(r"\[.*?\]", " ".join(declarations))))
        assert declarations and set(allowed) <= set(used), kind
