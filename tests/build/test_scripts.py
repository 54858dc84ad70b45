"""The entry scripts' count of tests, and their advice when they cannot install a package."""

import json
import shutil
import sys

import pytest
from project import ROOT, attempt

PYTEST_LOG = "<testsuite><testcase/><testcase><skipped/></testcase><testcase>{}</testcase></testsuite>"


@pytest.mark.parametrize(
    ("result", "output", "last_pytest_case", "expected"),
    [
        ("OK", "100%: Checks: 10, Failures: 0, Errors: 0", "", "12 passed, 0 failed"),
        ("OK", "100%: Checks: 10, Failures: 0, Errors: 0", "<error/>", "11 passed, 1 failed"),
        ("FAIL", "70%: Checks: 10, Failures: 2, Errors: 1", "<failure/>", "8 passed, 4 failed"),
        ("FAIL", "100%: Checks: 10, Failures: 0, Errors: 0\nLeakSanitizer", "", "12 passed, 1 failed"),
        ("TIMEOUT", "", "", "2 passed, 1 failed"),
        ("OK", "", None, "1 passed, 1 failed"),
    ],
)
def test_the_tally_counts_every_failure(tmp_path, result, output, last_pytest_case, expected):
    (tmp_path / "meson.json").write_text(json.dumps({"result": result, "stdout": output}))
    if last_pytest_case is not None:
        (tmp_path / "pytest.xml").write_text(PYTEST_LOG.format(last_pytest_case))
    tally = attempt(
        sys.executable, ROOT / "scripts/tally.py", tmp_path / "meson.json", tmp_path / "pytest.xml"
    )
    assert tally.stdout.splitlines()[-1] == expected
    assert (tally.returncode == 0) == expected.endswith(" 0 failed")


def test_without_apt_the_demo_prints_the_command_to_run(tmp_path):
    for tool in ["bash", "dirname"]:
        (tmp_path / tool).symlink_to(shutil.which(tool))
    demo = attempt(ROOT / "scripts/demo", PATH=str(tmp_path))
    assert demo.returncode == 1
    assert "sudo apt-get install gcc libc6-dev meson ninja-build" in demo.stdout
