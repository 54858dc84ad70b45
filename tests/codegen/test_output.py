"""The files that a run writes, and the command that writes them."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mortise import __version__


def contents(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.suffix != ".ecs"}


def test_golden_output(project):
    """To accept a change: codegen/bin/mortise generate tests/codegen/golden/tiny.ecs -o tests/codegen/golden"""
    golden = project.root / "tests/codegen/golden"
    generated = project.generate((golden / "tiny.ecs").read_bytes(), name="tiny")
    assert generated == tuple((golden / name).read_text(encoding="utf-8") for name in ("tiny.h", "tiny.c"))


def test_output_is_the_same_from_any_folder_and_hash_seed(project, tmp_path):
    project.write("a/game.ecs", (project.root / "tests/codegen/schemas/pasted.ecs").read_bytes())
    for seed, schema in (("1", "a/game.ecs"), ("2", tmp_path / "a/game.ecs")):
        command = [sys.executable, project.launcher, "generate", schema, "-o", seed]
        project.succeed(command, env=os.environ | {"PYTHONHASHSEED": seed})
    assert sorted(contents("1")) == ["game.c", "game.h"]
    assert contents("1") == contents("2")


def test_check_and_a_refused_schema_write_nothing(project):
    project.generate("world game; tag A;")
    before = contents()
    project.write("game.ecs", "world game; tag B;")
    assert project.mortise("check", "game.ecs") == (0, "")
    project.write("game.ecs", "world game; tag B")
    assert project.mortise("generate", "game.ecs", "--depfile", "game.d")[0] == 1
    assert contents() == before


def test_a_full_disk_leaves_the_earlier_output_whole(project, monkeypatch):
    project.generate("world game; tag A;")
    before = contents()
    project.write("game.ecs", "world game; tag B;")
    real_open, opened = Path.open, []

    def open_until_full(path, mode="r", *arguments, **options):
        opened.extend([path] * (mode[0] != "r"))
        if len(opened) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_until_full)
        outcome = project.mortise("generate", "game.ecs")
    assert outcome == (1, "mortise: error: cannot write 'game.c': No space left on device\n")
    assert contents() == before


def test_an_output_never_replaces_an_input(project):
    project.write("game.h", "world game;")
    status, report = project.mortise("generate", "game.h")
    assert (status, contents()) == (1, {"game.h": b"world game;"})
    assert "would overwrite" in report


@pytest.mark.parametrize(("options", "rewritten"), [([], True), (["--keep-unchanged"], False)])
def test_keep_unchanged(project, options, rewritten):
    project.generate("world game; struct A { int x = 1; }")
    os.utime("game.h", (1, 1))
    _, source = project.generate("world game; struct A { int x = 2; }", *options)
    assert ".x = 2" in source
    assert (Path("game.h").stat().st_mtime != 1) == rewritten


def test_the_depfile_names_every_input_and_gives_each_an_empty_rule(project, tmp_path):
    project.write("my $lib #1/common.ecs", "tag A;")
    project.generate('world game; import "common.ecs";', "-I", "my $lib #1", "--depfile", "game.d")
    rule, *empty_rules = Path("game.d").read_text(encoding="utf-8").strip().split("\n\n")
    targets, *inputs = rule.split(" \\\n  ")
    assert targets == "game.h game.c:"
    assert inputs[:2] == [f"{tmp_path}/game.ecs", rf"{tmp_path}/my\ $$lib\ \#1/common.ecs"]
    assert {"parser.py", "header.h.j2"} <= {name.rsplit("/")[-1] for name in inputs}
    assert empty_rules == [f"{name}:" for name in inputs]


@pytest.mark.parametrize("folder", ["100%", "a=b"])
def test_the_depfile_avoids_or_refuses_what_it_cannot_escape(project, monkeypatch, folder):
    project.write(f"{folder}/game.ecs", "world game;")
    status, report = project.mortise("generate", f"{folder}/game.ecs", "--depfile", "game.d")
    assert (status, os.listdir()) == (1, [folder])
    assert f"Make and Ninja have no common way to write '{folder.strip('01ab')}'; rename" in report

    monkeypatch.chdir(folder)
    project.generate("world game;", "--depfile", "game.d")
    assert Path("game.d").read_text(encoding="utf-8").startswith("game.h game.c: \\\n  game.ecs \\\n")


def test_the_installed_launcher_finds_its_package_and_stock_through_a_link(project, tmp_path):
    prefix = tmp_path / "a prefix"
    package = prefix / "share/mortise/mortise"
    shutil.copytree(project.root / "codegen/mortise", package, ignore=shutil.ignore_patterns("__pycache__"))
    project.write(prefix / "bin/mortise", project.launcher.read_bytes())
    project.write(prefix / "share/mortise/schema/stock.ecs", "tag Stock;")
    project.write("game.ecs", 'world game; import "stock.ecs";')
    Path("link").symlink_to(prefix / "bin/mortise")
    project.succeed([sys.executable, "link", "generate", "game.ecs"])
    assert "GAME_ID_STOCK" in Path("game.h").read_text(encoding="utf-8")
    assert not list(prefix.rglob("*.pyc"))


def test_a_python_without_jinja2_hands_over_to_one_that_has_it(project):
    environment = os.environ | {"MORTISE_PYTHON": sys.executable, "PATH": ""}
    project.write("game.ecs", "world game;")
    project.succeed([sys.executable, "-I", "-S", project.launcher, "generate", "game.ecs"], env=environment)
    assert sorted(contents()) == ["game.c", "game.h"]


def test_without_any_jinja2_the_launcher_says_how_to_get_it(project, tmp_path):
    project.write("broken/jinja2.py", "raise ImportError")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "broken"), "PATH": ""}
    result = project.run([sys.executable, "-I", "-S", project.launcher, "--version"], env=environment)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "apt install python3-jinja2" in result.stderr


def test_version_and_help(project):
    assert project.succeed([sys.executable, project.launcher, "--version"]) == f"mortise {__version__}\n"
    assert "--depfile" in project.succeed([sys.executable, project.launcher, "generate", "--help"])
    module = project.succeed(
        [sys.executable, "-B", "-m", "mortise", "--version"], cwd=project.root / "codegen"
    )
    assert module == f"mortise {__version__}\n"


@pytest.mark.parametrize(
    ("obstacle", "error"),
    [("out/game.c/file", "'out/game.c': Is a directory"), ("out", "'out/game.h': Not a directory")],
)
def test_something_in_the_way_of_an_output(project, obstacle, error):
    project.write("game.ecs", "world game;")
    project.write(obstacle, "")
    assert project.mortise("generate", "game.ecs", "-o", "out") == (
        1,
        f"mortise: error: cannot write {error}\n",
    )
    assert not Path("out/game.h").exists()


def test_the_runtime_is_written_beside_a_schema_of_another_name(project):
    project.generate("world game;", "--with-runtime")
    assert sorted(map(str, Path().glob("*.c"))) == [
        "game.c",
        "mortise.c",
        "mortise_extras.c",
        "mortise_json.c",
    ]
    project.succeed(["cc", "-fsyntax-only", *Path().glob("*.c")])
    project.write("Mortise.ecs", "world game;")
    status, report = project.mortise("generate", "Mortise.ecs", "--with-runtime")
    assert (status, report) == (
        1,
        "mortise: error: 'mortise.c' is a file of the runtime; rename 'Mortise.ecs'\n",
    )


def test_a_reader_that_has_left_causes_no_traceback(project):
    project.write("game.ecs", "tag A;")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, project.launcher, "explain", "game.ecs"]
        assert subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False).stderr == b""
