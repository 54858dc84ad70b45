"""The manual's one line for each build system, and the inspector's own suite with the newest ImGui."""

import json
import os
import re
import shutil

import pytest
from consumer import PLACEHOLDER_URL, Consumer
from project import ROOT, run

NEWEST_IMGUI = ROOT / ".tools/imgui"
SUITE = ROOT / "tests/c/inspector"


def line_of_the_manual(language):
    page = (ROOT / "docs/inspector.md").read_text(encoding="utf-8")
    return re.search(rf"(?s)```{language}\n(.*?)```", page)[1]


def assert_compiles_the_inspector_with(consumer, flag):
    """It only reads the command, as the last test here runs such a command."""
    entries = json.loads((consumer.build / "compile_commands.json").read_text())
    (entry,) = [entry for entry in entries if entry["file"].endswith("mortise_imgui.cpp")]
    assert flag in entry["command"]
    assert (consumer.build / entry["file"]).with_name("panels").is_dir()


@pytest.mark.parametrize("installed", [True, False], ids=["installed", "subproject"])
def test_one_line_in_meson(project, tmp_path, installed):
    consumer = Consumer(tmp_path, "meson")
    consumer.edit("meson.build", "'c',", "'c', 'cpp',")
    line = line_of_the_manual("meson").splitlines()[installed]
    consumer.edit("meson.build", "executable(", f"{line}\nexecutable(")
    consumer.edit(
        "meson.build", "dependencies: game)", "dependencies: [game, inspector], cpp_args: '-DMINE')"
    )
    if not installed:
        shutil.copytree(project.source, tmp_path / "subprojects/mortise")
    options = [] if installed else ["--force-fallback-for=mortise"]
    run(
        "meson",
        "setup",
        consumer.build,
        tmp_path,
        *options,
        PKG_CONFIG_PATH=str(project.prefix / "lib/pkgconfig"),
    )
    assert_compiles_the_inspector_with(consumer, "-DMINE")


def test_one_line_in_cmake_with_fetch_content(repository, tmp_path):
    consumer = Consumer(tmp_path, "cmake-fetch")
    consumer.edit("CMakeLists.txt", PLACEHOLDER_URL, repository)
    consumer.edit("CMakeLists.txt", "project(play C)", "project(play C CXX)")
    with (tmp_path / "CMakeLists.txt").open("a") as lists:
        lists.write("target_compile_definitions(play PRIVATE MINE)\n" + line_of_the_manual("cmake"))
    consumer.cmake("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert_compiles_the_inspector_with(consumer, "-DMINE")


def test_the_suite_passes_with_the_newest_imgui_and_an_installed_copy(project, tmp_path):
    if not NEWEST_IMGUI.exists():
        (pytest.fail if os.environ.get("MORTISE_WINDOWS") else pytest.skip)(
            ".ci/run installs the newest ImGui"
        )
    support = ROOT / "tests/c/support"
    sources = " ".join(f'"{path}"' for path in [*sorted(SUITE.glob("*.cpp")), support / "runner.c"])
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(play C CXX)
        find_package(mortise REQUIRED)
        find_package(PkgConfig REQUIRED)
        pkg_check_modules(check REQUIRED IMPORTED_TARGET check)
        mortise_add_library(keep "{SUITE}/keep.ecs")
        add_executable(play {sources})
        target_include_directories(play SYSTEM PRIVATE "{support}" "{NEWEST_IMGUI}/include")
        target_compile_options(play PRIVATE -Wall -Wextra -Werror)
        target_link_options(play PRIVATE LINKER:--wrap=malloc,--wrap=realloc)
        target_link_libraries(play PRIVATE keep PkgConfig::check "{NEWEST_IMGUI}/lib/libimgui.so")
        {line_of_the_manual("cmake")}""")
    run(
        "cmake",
        "-S",
        tmp_path,
        "-B",
        tmp_path / "build",
        "-G",
        "Ninja",
        f"-DCMAKE_PREFIX_PATH={project.prefix}",
    )
    run("cmake", "--build", tmp_path / "build")
    assert "100%: Checks" in run(tmp_path / "build/play")
