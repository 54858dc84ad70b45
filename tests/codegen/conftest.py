"""Fixtures that run the generator and the compilers."""

import functools
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from mortise.cli import main
from mortise.emit.bundle import Bundle

ROOT = Path(__file__).resolve().parents[2]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT / 'runtime/include'}"]
CC = shlex.split(os.environ.get("CC", "cc"))
CXX = shlex.split(os.environ.get("CXX", "c++"))


def run(command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def succeed(command, **options):
    result = run(command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Project:
    """A scratch folder, which is also the current one."""

    root = ROOT
    launcher = ROOT / "codegen/bin/mortise"
    run = staticmethod(run)
    succeed = staticmethod(succeed)

    def __init__(self, capsys):
        self._capsys = capsys

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def mortise(self, *arguments):
        """Returns the exit status and the standard error."""
        status = main(arguments)
        return status, self._capsys.readouterr().err

    def generate(self, schema, *options, name="game"):
        """Returns the header and the source."""
        self.write(f"{name}.ecs", schema)
        assert self.mortise("generate", f"{name}.ecs", *options) == (0, "")
        return tuple(Path(name + suffix).read_bytes().decode() for suffix in (".h", ".c"))

    def refusal(self, schema, name="game"):
        self.write(f"{name}.ecs", schema)
        status, report = self.mortise("check", f"{name}.ecs")
        assert status == 1
        return report

    def errors(self, schema):
        """The first line of each error, without the file's name."""
        lines = self.refusal(schema).splitlines()
        return [line.removeprefix("game.ecs:").replace(" error:", "") for line in lines if " error: " in line]

    def warnings(self, schema):
        """As `errors`, for a schema that is accepted."""
        self.write("game.ecs", schema)
        status, report = self.mortise("generate", "game.ecs")
        assert status == 0, report
        lines = (line for line in report.splitlines() if " warning: " in line)
        return [line.removeprefix("game.ecs:").replace(" warning:", "") for line in lines]

    def compile(self, name, *options, compiler=None):
        """Checks a C or C++ file, by its suffix, and returns the completed process."""
        default, standard = (CXX, "c++17") if name.endswith(".cpp") else (CC, "c11")
        return run([*(compiler or default), f"-std={standard}", *STRICT, *options, "-fsyntax-only", name])

    def assert_compiles(self, *options, compilers=(None, None), dialect="c"):
        """The generated source is valid C, and its header valid C++."""
        self.write("header.cpp", '#include "game.h"\n')
        for name, compiler, standard in zip(("game.c", "header.cpp"), compilers, ("11", "++17")):
            result = self.compile(name, f"-std={dialect}{standard}", *options, compiler=compiler)
            assert result.returncode == 0, result.stderr


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Project(capsys)


@pytest.fixture(scope="session")
def run_program(tmp_path_factory):
    """Links C files with the runtime, which is compiled once, and returns what the program prints."""

    @functools.cache
    def runtime(flags):
        folder = tmp_path_factory.mktemp("runtime")
        sources = []
        for name, text in Bundle().files().items():
            if name in ("mortise.c", "mortise_extras.c"):
                sources.append(folder / name)
                sources[-1].write_text(text, encoding="utf-8")
        succeed([*CC, "-std=c11", STRICT[-1], *flags, "-c", *sources], cwd=folder)
        return sorted(folder.glob("*.o"))

    def link_and_run(*files, flags=()):
        succeed(
            [*CC, "-std=c11", *STRICT, *flags, *files, *runtime(flags), "-lm", "-pthread", "-o", "program"]
        )
        return succeed(["./program"])

    return link_and_run
