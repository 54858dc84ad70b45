"""Builds the program in this folder, and the runtime with it, under ThreadSanitizer."""

import re
import subprocess
from pathlib import Path

import pytest

from mortise.cli import main

HERE = Path(__file__).resolve().parent
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-g", "-fsanitize=thread", "-pthread"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    assert main(["generate", str(HERE / "hive.ecs"), "-o", str(folder), "--with-runtime"]) == 0
    sources = [*HERE.glob("*.c"), *folder.glob("*.c")]
    command = ["gcc", *FLAGS, "-DMRT_WITH_JSON", "-I.", *sources, "-ljansson", "-lm", "-o", "hive"]
    subprocess.run(command, cwd=folder, check=True)
    return folder


def run(folder, part):
    def attempt(*prefix):
        command = [*prefix, "./hive", part]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, check=False)

    result = attempt()
    # An older sanitizer cannot start under the wider address randomisation of a newer kernel.
    cannot_start = "unexpected memory mapping" in result.stderr or (
        result.returncode < 0 and not result.stderr
    )
    return attempt("setarch", "-R") if cannot_start else result


@pytest.mark.parametrize("part", ["loops", "pool", "flush", "events", "readers"])
def test_threads_agree_and_do_not_race(folder, part):
    result = run(folder, part)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_race_is_caught(folder):
    result = run(folder, "race")
    assert result.returncode != 0
    assert re.search(r"data race .* in write_shared_wind", result.stderr)


def test_the_readers_make_every_call_that_takes_a_const_world(folder):
    declared = set(re.findall(r"\b(hive_\w+)\([^()]*const HiveWorld \*", (folder / "hive.h").read_text()))
    called = set(re.findall(r"\b(hive_\w+)\(", (HERE / "readers.c").read_text()))
    assert "hive_entity_clone" in declared
    assert declared - called == set()


def test_the_readers_make_every_call_that_takes_a_const_world_of_any_schema(folder):
    headers = "".join(path.read_text() for path in folder.glob("mortise/*.h"))
    declared = set(re.findall(r"\b(mrt_\w+)\([^()]*const MrtWorld \*", headers))
    called = set(re.findall(r"\b(mrt_\w+)\(", (HERE / "dynamic_readers.c").read_text()))
    assert "mrt_entity_get_text" in declared
    assert declared - called == set()
