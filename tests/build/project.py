"""Drives a copy of the project with the commands that a user would type."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
TOOLS = os.environ.get("MORTISE_TOOLS")  # The folder of the set that `scripts/test --versions` has in use.

# For a test that needs those tools, or that is too slow to run at every change.
only_with_versions = pytest.mark.skipif(not TOOLS, reason="needs scripts/test --versions")


def attempt(*command, **environment):
    """Runs a command with more in its environment, and merges what it prints into .stdout."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return subprocess.run(
        [str(word) for word in command],
        env={**inherited, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def run(*command, **environment):
    result = attempt(*command, **environment)
    assert result.returncode == 0, result.stdout
    return result.stdout


@dataclass
class Project:
    source: Path
    build: Path
    prefix: Path

    def install(self):
        options = ["--prefix", self.prefix, "--libdir=lib", "-Dtests=disabled", "-Dwerror=true"]
        run("meson", "setup", self.build, self.source, "-Doptimization=0", "-Dwindows=disabled", *options)
        run("meson", "install", "-C", self.build)

    def ninja(self, *targets):
        return run("ninja", "-C", self.build, *targets)

    def pkg_config(self, *options):
        folder = str(self.prefix / "lib/pkgconfig")
        return shlex.split(run("pkg-config", *options, "mortise", PKG_CONFIG_PATH=folder))

    def mortise(self, *arguments):
        return run(self.prefix / "bin/mortise", *arguments)

    def compile(self, *arguments):
        """Runs the C compiler against the installed copy."""
        flags = ["--cflags"] if "-c" in arguments else ["--cflags", "--libs"]
        run("cc", *STRICT, *arguments, *self.pkg_config(*flags))
