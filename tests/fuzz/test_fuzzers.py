"""A short, seeded run of each fuzzer."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_no_fuzzer_finds_a_fault():
    run = subprocess.run([ROOT / "scripts/fuzz", "--quick"], capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stderr
    edges = [int(count) for count in re.findall(r"DONE +cov: (\d+)", run.stderr)]
    # The runtime must be instrumented, and the seeds must get past the first checks.
    assert len(edges) == 3 and min(edges) > 500, edges
