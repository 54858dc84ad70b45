"""What `meson install` leaves is enough to generate, compile and link a program."""

import json
import re
import shutil

import pytest
from project import ROOT, attempt, run

PROGRAM = """
#include "shop.h"
#include <stdio.h>

int main(void)
{
    ShopWorld *w = shop_world_create(NULL);
    int cents = shop_price_add(w, shop_entity_create(w))->cents;
    printf("%d %d.%d.%d", cents, MRT_VERSION_MAJOR, MRT_VERSION_MINOR, MRT_VERSION_PATCH);
    shop_world_destroy(w);
}
"""


def test_a_program_builds_against_the_installed_copy(project, tmp_path):
    (tmp_path / "shop.ecs").write_text("world shop; component Price { int cents = 250; }")
    (tmp_path / "main.c").write_text(PROGRAM)
    project.mortise("generate", tmp_path / "shop.ecs", "-o", tmp_path)
    project.compile(tmp_path / "main.c", tmp_path / "shop.c", "-o", tmp_path / "shop")
    assert run(tmp_path / "shop").split() == ["250", *project.pkg_config("--modversion")]


def test_pkg_config_names_the_generator(project):
    assert " ".join(project.pkg_config("--variable=generator")) == str(project.prefix / "bin/mortise")


def test_the_generator_runs_from_a_moved_prefix(project, tmp_path):
    moved = shutil.copytree(project.prefix, tmp_path / "moved")
    version = run(moved / "bin/mortise", "--version")
    assert version.split() == ["mortise", *project.pkg_config("--modversion")]


def test_the_demo_is_not_installed(project):
    assert list(project.prefix.rglob("*game*")) == []


def test_the_version_is_the_same_everywhere(project):
    version = (ROOT / "codegen/mortise/version.txt").read_text().strip()
    header = (project.prefix / "include/mortise/base.h").read_text()
    assert ".".join(re.findall(r"#define MRT_VERSION_\w+ (\d+)", header)) == version
    assert project.pkg_config("--modversion") == [version]
    assert f'"{version}"' in (project.prefix / "lib/cmake/mortise/mortise-config-version.cmake").read_text()
    assert json.loads((ROOT / "editors/vscode/package.json").read_text())["version"] == version


@pytest.mark.parametrize(
    ("wanted", "is_found"), [("0.1", True), ("0.2.0", True), ("99", False), ("0.1...<0.2", False)]
)
def test_cmake_finds_it_for_a_project_that_asks_for_an_earlier_release(project, tmp_path, wanted, is_found):
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(play C)\nfind_package(mortise {wanted} REQUIRED)\n"
    )
    result = attempt(
        "cmake", "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={project.prefix}"
    )
    assert (result.returncode == 0) == is_found, result.stdout
