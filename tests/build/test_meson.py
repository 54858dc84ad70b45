"""One meson.build serves an installed copy, a git wrap and the release archive."""

import json
import re
import shutil
import sys

import pytest
from consumer import (
    PLACEHOLDER_URL,
    Consumer,
    assert_exports_only_what_is_called,
    assert_says_how_to_get_jinja2,
    without_jinja2,
)
from project import only_with_versions, run

WRAP = "subprojects/mortise.wrap"


def git_consumer(folder, repository):
    consumer = Consumer(folder, "meson", "meson-git")
    consumer.edit(WRAP, PLACEHOLDER_URL, repository)
    return consumer


def meson_setup(consumer, *options):
    return ["meson", "setup", consumer.build, consumer.source, *options]


def test_an_installed_copy(project, tmp_path):
    consumer = Consumer(tmp_path, "meson")
    run(*meson_setup(consumer), PKG_CONFIG_PATH=str(project.prefix / "lib/pkgconfig"))
    consumer.assert_follows_the_schema(consumer.ninja)


def test_a_git_wrap_with_fast_math_a_named_python_and_no_other_package(repository, tmp_path):
    python = tmp_path / "my python"
    python.write_text(f'#!/bin/sh\necho "$@" >>"$0.log"\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    consumer = git_consumer(tmp_path / "my game", repository)
    options = ["-Dc_args=-ffast-math", f"-Dmortise:python={python}", "-Ddefault_library=static"]
    run(*meson_setup(consumer, *options), PKG_CONFIG_LIBDIR=str(tmp_path), PKG_CONFIG_PATH="", CMAKE="false")
    consumer.assert_follows_the_schema(consumer.ninja)
    consumer.assert_fast_math_spares_the_runtime()

    def introspect(what):
        return json.loads((consumer.build / f"meson-info/intro-{what}.json").read_text())

    assert " generate " in python.with_suffix(".log").read_text()
    assert [target["name"] for target in introspect("targets") if target["subproject"]] == ["mortise"]
    assert not introspect("tests")
    assert not introspect("installed")


@only_with_versions
def test_the_release_archive_as_shared_libraries(project, repository, tmp_path):
    run("meson", "dist", "-C", project.build, "--no-tests", "--formats=gztar")
    consumer = Consumer(tmp_path, "meson", "meson-archive")
    shutil.copytree(project.build / "meson-dist", tmp_path / "subprojects/packagefiles")
    run(*meson_setup(consumer, "--force-fallback-for=mortise", "-Dmortise:default_library=shared"))
    consumer.assert_follows_the_schema(consumer.ninja)
    libraries = [next(consumer.build.rglob(f"lib{name}.so")) for name in ("mortise", "mortise-json")]
    assert_exports_only_what_is_called(*libraries)


def optimisation_flags(build, name):
    entries = json.loads((build / "compile_commands.json").read_text())
    (command,) = [entry["command"] for entry in entries if entry["file"].endswith(name)]
    return re.findall(r" (-O\w|-g)(?= )", command)


@pytest.mark.parametrize(
    ("options", "flags"), [([], ["-O0", "-g"]), (["--buildtype=debugoptimized"], ["-O2", "-g"])]
)
def test_a_parent_decides_the_build_type(repository, tmp_path, options, flags):
    consumer = git_consumer(tmp_path, repository)
    run(*meson_setup(consumer, "--force-fallback-for=mortise", *options))
    assert optimisation_flags(consumer.build, "/world/world.c") == flags


def test_by_itself_it_is_a_release_build(project, tmp_path):
    run("meson", "setup", tmp_path, project.source, "-Dtests=disabled", "-Dexamples=false")
    assert optimisation_flags(tmp_path, "/world/world.c") == ["-O3"]


def test_the_manuals_project_asks_for_what_msvc_needs(project, tmp_path):
    """Its default dialect is not C11, and it exports nothing from a shared library unless told to."""
    consumer = Consumer(tmp_path, "meson")
    run(*meson_setup(consumer), PKG_CONFIG_PATH=str(project.prefix / "lib/pkgconfig"))
    commands = json.loads((consumer.build / "compile_commands.json").read_text())
    assert ["-std=c11" in entry["command"] for entry in commands] == [True, True]
    targets = json.loads((consumer.build / "meson-info/intro-targets.json").read_text())
    assert [target["type"] for target in targets if target["name"] == "game"] == ["static library"]


def test_a_missing_jinja2_is_one_line(repository, tmp_path):
    consumer = git_consumer(tmp_path / "game", repository)
    result = without_jinja2(tmp_path / "site")(*meson_setup(consumer, "--force-fallback-for=mortise"))
    assert_says_how_to_get_jinja2(result)
