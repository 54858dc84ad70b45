"""Adds up Check's cases and pytest's tests from their logs.

It names each C suite that was skipped, prints "N skipped", and ends with "N passed, N failed".
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

CHECK_SUMMARY = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")


class Tally(NamedTuple):
    passed: int
    failed: int
    skipped: int = 0


def tally_program(result: str, output: str) -> Tally:
    """Counts one program that Meson ran. One that is not a Check suite counts as a single test."""
    if result == "SKIP":
        return Tally(0, 0, 1)
    succeeded = result in ("OK", "EXPECTEDFAIL")
    summaries = CHECK_SUMMARY.findall(output)
    if not summaries:
        return Tally(1, 0) if succeeded else Tally(0, 1)
    cases = sum(int(checks) for checks, _, _ in summaries)
    failed = sum(int(failures) + int(errors) for _, failures, errors in summaries)
    # A sanitizer can fail the program after its last case has passed.
    return Tally(cases - failed, failed if succeeded else max(failed, 1))


def tally_meson(log: Path) -> list[Tally]:
    programs = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]
    for program in programs:
        if program["result"] == "SKIP":
            print(f"Skipped the suite {program['name']}: {(program.get('stdout') or '').strip()}")
    return [tally_program(program["result"], program.get("stdout") or "") for program in programs]


def tally_pytest(log: Path) -> list[Tally]:
    tallies = []
    for case in ElementTree.parse(log).iter("testcase"):
        outcomes = {child.tag for child in case}
        if outcomes & {"failure", "error"}:
            tallies.append(Tally(0, 1))
        elif "skipped" in outcomes:
            tallies.append(Tally(0, 0, 1))
        else:
            tallies.append(Tally(1, 0))
    return tallies


def main(meson_log: Path, *pytest_logs: Path) -> int:
    tallies = []
    for log, read in [(meson_log, tally_meson), *((log, tally_pytest) for log in pytest_logs)]:
        found = read(log) if log.exists() else []
        if not found:
            print(f"{log} shows no tests, which counts as a failure")
        tallies += found or [Tally(0, 1)]
    failed = sum(tally.failed for tally in tallies)
    print(f"{sum(tally.skipped for tally in tallies)} skipped")
    print(f"{sum(tally.passed for tally in tallies)} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
