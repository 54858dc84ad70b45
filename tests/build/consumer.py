"""A user's project: tests/consumers/game, with the build files of one way in laid over it."""

import json
import os
import re
import shutil

from project import ROOT, attempt, run

CONSUMERS = ROOT / "tests/consumers"
PLACEHOLDER_URL = "https://example.org/mortise.git"


class Consumer:
    def __init__(self, folder, *ways):
        self.source = folder
        self.build = folder / "build"
        for name in ("game", *ways):
            shutil.copytree(CONSUMERS / name, folder, dirs_exist_ok=True)

    def edit(self, name, old, new):
        path = self.source / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def cmake(self, *options, generator="Ninja", runner=run):
        return runner("cmake", "-S", self.source, "-B", self.build, "-G", generator, *options)

    def cmake_build(self):
        return run("cmake", "--build", self.build)

    def ninja(self):
        return run("ninja", "-C", self.build)

    def play(self):
        return run(self.build / "play")

    def _products(self):
        files = [path for path in self.build.rglob("*") if path.suffix in {".c", ".h", ".o", ".d"}]
        return {path: path.stat().st_mtime_ns for path in [*files, self.build / "play"]}

    def assert_idle(self, build):
        before = self._products()
        assert not re.search("Generating|generate ", build())
        assert self._products() == before

    def assert_fast_math_spares_the_runtime(self):
        for entry in json.loads((self.build / "compile_commands.json").read_text()):
            last = re.findall(r"-f(?:no-)?fast-math", entry["command"])[-1]
            assert last == ("-fno-fast-math" if "/runtime/" in entry["file"] else "-ffast-math")

    def assert_follows_the_schema(self, build):
        """The program follows an import as it is edited and renamed, and between edits nothing is done."""
        build()
        assert self.play() == "250 cents\n"
        self.assert_idle(build)

        self.edit("schema/items.ecs", "250", "300")
        build()
        assert self.play() == "300 cents\n"
        self.assert_idle(build)

        (self.source / "schema/items.ecs").rename(self.source / "schema/more items.ecs")
        self.edit("schema/game.ecs", "items.ecs", "more items.ecs")
        self.edit("schema/more items.ecs", "300; }", "300; } struct Note { char *text; }")
        assert "warning: 'text' is not saved" in build()
        self.assert_idle(build)


def assert_says_how_to_get_jinja2(result):
    assert result.returncode != 0
    (line,) = [line for line in result.stdout.splitlines() if "Jinja2" in line]
    assert "pip install jinja2" in line
    assert "Traceback" not in result.stdout


def without_jinja2(folder):
    """A runner under which every Python fails to import Jinja2."""
    folder.mkdir()
    (folder / "sitecustomize.py").write_text("import sys\nsys.modules['jinja2'] = None\n")
    return lambda *command, **environment: attempt(*command, PYTHONPATH=str(folder), **environment)


def exports(library):
    return {line.split()[-1] for line in run("nm", "-D", "--defined-only", library).splitlines()}


def assert_exports_only_what_is_called(core, scenes):
    """An internal name is exported only if a template, an inline function or mortise-json calls it."""
    callers = [
        path.read_text() for path in (ROOT / "codegen/mortise").rglob("*") if path.suffix in {".j2", ".py"}
    ]
    headers = "".join(path.read_text() for path in (ROOT / "runtime/include").rglob("*.h"))
    callers.append(re.sub(r"MRTI_API[^;#]*;", "", headers))
    callers.append(run("nm", "-D", "--undefined-only", scenes))
    called = set(re.findall(r"mrti_\w+", "\n".join(callers)))
    # Templates complete some names, as in mrti_pose_{{ verb }}.
    stems = tuple(re.findall(r"(mrti_\w+_)\{", "\n".join(callers)))
    endings = tuple(re.findall(r"mrti_\{name\}(_\w+)", "\n".join(callers)))
    exported = exports(core) | exports(scenes)
    public = set(re.findall(r"MRTI_API[^;(#]*\b(mrt_\w+)\(", headers))
    assert "mrt_status_text" in public <= exported
    needless = {
        name
        for name in exported - public - called
        if not name.startswith(stems) and not name.endswith(endings)
    }
    assert not needless, needless


def path_with(folder):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"
