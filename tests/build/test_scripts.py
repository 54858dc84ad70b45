"""The entry scripts' count of tests, that no test is left out, and their advice on a missing package."""

import json
import re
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


def test_the_tally_names_a_skipped_suite(tmp_path):
    skipped = {"name": "json", "result": "SKIP", "stdout": "needs jansson\n"}
    (tmp_path / "meson.json").write_text(json.dumps(skipped))
    (tmp_path / "pytest.xml").write_text(PYTEST_LOG.format(""))
    tally = attempt(
        sys.executable, ROOT / "scripts/tally.py", tmp_path / "meson.json", tmp_path / "pytest.xml"
    )
    assert tally.stdout == "Skipped the suite json: needs jansson\n2 skipped\n2 passed, 0 failed\n"
    assert tally.returncode == 0


def quoted_in_build_file(folder):
    path = folder / "meson.build"
    return re.findall(r"'([^'\n]*)'", re.sub(r"#.*", "", path.read_text())) if path.exists() else []


def test_every_c_test_file_is_in_the_build():
    top = ROOT / "tests/c"
    sources = [*top.rglob("*.c"), *top.rglob("*.cpp")]
    assert any(path.name.startswith("test_") for path in sources)
    left_out = [
        str(path.relative_to(top))
        for path in sources
        if path.name not in quoted_in_build_file(path.parent)
        or path.parent.relative_to(top).as_posix() not in quoted_in_build_file(top)
    ]
    assert left_out == []


def test_no_c_test_is_defined_without_being_registered():
    sources = (ROOT / "tests/c").rglob("*.c*")
    assert [path.name for path in sources if "START_TEST" in path.read_text(encoding="utf-8")] == []


def test_without_apt_the_demo_prints_the_command_to_run(tmp_path):
    for tool in ["bash", "dirname"]:
        (tmp_path / tool).symlink_to(shutil.which(tool))
    demo = attempt(ROOT / "scripts/demo", PATH=str(tmp_path))
    assert demo.returncode == 1
    assert "sudo apt-get install gcc libc6-dev meson ninja-build" in demo.stdout
