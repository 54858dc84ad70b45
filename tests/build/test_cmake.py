"""find_package, whichever tool installed the package, and FetchContent."""

import shutil
import subprocess
from pathlib import Path

import pytest
from consumer import (
    PLACEHOLDER_URL,
    Consumer,
    assert_exports_only_what_is_called,
    assert_says_how_to_get_jinja2,
    exports,
    without_jinja2,
)
from project import attempt, only_with_versions, run

LISTS = "CMakeLists.txt"
CALL = "schema/game.ecs)"
MINGW = "x86_64-w64-mingw32-gcc"


@pytest.fixture(scope="module")
def shared_prefix(project, tmp_path_factory):
    """Shared libraries that CMake built and installed, and that were then moved."""
    folder = tmp_path_factory.mktemp("cmake")
    options = ["-DBUILD_SHARED_LIBS=ON", "-DMORTISE_JSON=ON", "-DCMAKE_BUILD_TYPE=None"]
    options += [f"-DCMAKE_INSTALL_PREFIX={folder / 'first'}", "-DCMAKE_INSTALL_LIBDIR=lib"]
    run("cmake", "-S", project.source, "-B", folder / "build", "-G", "Ninja", *options)
    run("cmake", "--build", folder / "build", "--target", "install")
    return (folder / "first").rename(folder / "moved")


def test_a_moved_prefix_that_meson_installed_with_makefiles(project, tmp_path):
    moved = shutil.copytree(project.prefix, tmp_path / "moved prefix")
    consumer = Consumer(tmp_path / "my game", "cmake-package")
    consumer.cmake(f"-DCMAKE_PREFIX_PATH={moved}", generator="Unix Makefiles")
    consumer.assert_follows_the_schema(consumer.cmake_build)
    assert "the prefix" not in (consumer.build / "CMakeFiles/play.dir/link.txt").read_text()


@only_with_versions
def test_fetch_content_in_a_cplusplus_project_with_fast_math_and_then_scenes(repository, tmp_path):
    consumer = Consumer(tmp_path / "my game", "cmake-fetch")
    consumer.edit(LISTS, PLACEHOLDER_URL, repository)
    consumer.edit(LISTS, "project(play C)", "project(play CXX)\nadd_compile_options(-ffast-math)")
    consumer.edit(LISTS, "main.c", "main.cpp")
    (consumer.source / "main.c").rename(consumer.source / "main.cpp")
    consumer.cmake("-DCMAKE_C_FLAGS=-ffast-math", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    consumer.assert_fast_math_spares_the_runtime()
    consumer.assert_follows_the_schema(consumer.cmake_build)

    consumer.edit("schema/game.ecs", "world game;", "world game; // Only a remark.")
    assert "Building" not in consumer.cmake_build()

    consumer.edit(LISTS, CALL, "schema/game.ecs JSON)")
    consumer.edit("main.cpp", "game_world_destroy", 'game_world_load_json(w, ""), game_world_destroy')
    consumer.cmake_build()
    assert consumer.play() == "300 cents\n"


def test_the_options_against_a_prefix_that_cmake_installed(shared_prefix, tmp_path):
    consumer = Consumer(tmp_path, "cmake-package")
    (tmp_path / "more schemas").mkdir()
    (tmp_path / "schema/items.ecs").rename(tmp_path / "more schemas/items.ecs")
    consumer.edit(LISTS, CALL, 'schema/game.ecs SHARED JSON IMPORT_DIRS "more schemas")')
    consumer.edit(LISTS, "REQUIRED", "REQUIRED COMPONENTS json")
    consumer.edit("main.c", "game_world_destroy", 'game_world_load_json(w, ""), game_world_destroy')
    consumer.cmake(f"-DCMAKE_PREFIX_PATH={shared_prefix}", "-DCMAKE_C_VISIBILITY_PRESET=hidden")
    consumer.cmake_build()
    assert consumer.play() == "250 cents\n"
    unprefixed = {name for name in exports(consumer.build / "libgame.so") if not name.startswith("game_")}
    assert unprefixed == {"mrti_game_world_table"}


def test_shared_libraries_export_only_what_is_called(shared_prefix):
    folder = shared_prefix / "lib"
    assert_exports_only_what_is_called(folder / "libmortise.so", folder / "libmortise-json.so")


def test_cmake_and_meson_install_the_same_files(project, shared_prefix):
    def files(prefix):
        found = [path for path in prefix.rglob("*") if path.is_file()]
        return {path.relative_to(prefix) for path in found if not path.name.startswith("libmortise")}

    assert files(shared_prefix) == files(project.prefix)


def test_pkg_config_finds_what_cmake_installed(shared_prefix, tmp_path):
    consumer = Consumer(tmp_path, "make")
    run("make", "-C", tmp_path, PKG_CONFIG_PATH=str(shared_prefix / "lib/pkgconfig"))
    assert run(consumer.build / "play", LD_LIBRARY_PATH=str(shared_prefix / "lib")) == "250 cents\n"


@pytest.mark.parametrize("shared", [False, True], ids=["own copies", "shared libraries"])
def test_a_world_outlives_a_plugin(project, shared_prefix, tmp_path, shared):
    consumer = Consumer(tmp_path, "plugin")
    prefix = shared_prefix if shared else project.prefix
    consumer.cmake(f"-DCMAKE_PREFIX_PATH={prefix}", f"-DBUILD_SHARED_LIBS={shared}")
    consumer.cmake_build()
    older = shutil.copy(consumer.build / "librules.so", tmp_path)
    assert run(consumer.build / "host", older) == "1530 cents, the last at 3\n"

    consumer.edit("schema/items.ecs", "component", "/// What it costs.\ncomponent")
    consumer.cmake_build()
    assert run(consumer.build / "host", older) == "1530 cents, the last at 3\n"

    consumer.edit("schema/items.ecs", "/// What", "component Weight { int grams; }\n/// What")
    consumer.cmake_build()
    refusal = attempt(consumer.build / "host", older)
    assert refusal.returncode == 1
    assert "it was created from another schema" in refusal.stdout


@pytest.mark.parametrize("shared", [False, True], ids=["own copies", "a shared runtime"])
def test_the_manuals_program_reloads_its_code_and_schema(project, shared_prefix, tmp_path, shared):
    consumer = Consumer(tmp_path, "reload")
    prefix = shared_prefix if shared else project.prefix
    consumer.cmake(f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_C_FLAGS=-fsanitize=address")
    consumer.cmake_build()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([consumer.build / "host"], **pipes) as host:

        def reload(name):
            """Returns what the frame prints, and which copies are loaded afterwards."""
            consumer.cmake_build()
            print(shutil.copy(consumer.build / "libcode.so", tmp_path / name), file=host.stdin, flush=True)
            printed = host.stdout.readline()
            mapped = Path(f"/proc/{host.pid}/maps").read_text()
            return printed, {copy.name for copy in tmp_path.glob("*.so") if str(copy) in mapped}

        assert reload("1.so") == ("1 bounces\n", {"1.so"})
        assert reload("2.so") == ("2 1 bounces\n", {"2.so"})
        consumer.edit(
            "schema/game.ecs", "component Ball {", "component Net { int a; } component Ball { int spin = 5;"
        )
        consumer.edit("code.c", "++it.ball->bounces", "it.ball->bounces += it.ball->spin")
        assert reload("3.so") == ("7 6 5 bounces\n", {"3.so"})
        consumer.edit("schema/game.ecs", "int bounces", "bool bounces")
        assert reload("4.so") == ("12 11 10 5 bounces\n", {"3.so"})
    assert host.returncode == 0


def test_mistakes_are_named(project, tmp_path):
    consumer = Consumer(tmp_path / "game", "cmake-package")
    prefix = f"-DCMAKE_PREFIX_PATH={project.prefix}"
    assert_says_how_to_get_jinja2(consumer.cmake(prefix, runner=without_jinja2(tmp_path / "site")))
    for right, wrong, message in [
        (CALL, "schema/game.ecs SHRED)", "unknown arguments: SHRED"),
        (CALL, "schema/game.ecs STATIC SHARED)", "both STATIC and SHARED"),
        ("REQUIRED", "REQUIRED COMPONENTS yaml", "no mortise::yaml"),
        ("REQUIRED", "99 REQUIRED", 'requested version "99"'),
    ]:
        consumer.edit(LISTS, right, wrong)
        result = consumer.cmake(prefix, runner=attempt)
        assert result.returncode != 0
        assert message in " ".join(result.stdout.split())
        consumer.edit(LISTS, wrong, right)


@pytest.mark.skipif(not shutil.which(MINGW), reason="needs MinGW")
def test_the_runtime_a_generated_library_and_a_plugin_link_as_dlls(project, tmp_path):
    consumer = Consumer(tmp_path, "plugin")
    consumer.edit(LISTS, "find_package(mortise REQUIRED)", f'add_subdirectory("{project.source}" mortise)')
    consumer.cmake("-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={MINGW}", "-DBUILD_SHARED_LIBS=ON")
    consumer.cmake_build()
    imports = run(MINGW.replace("gcc", "objdump"), "-p", consumer.build / "librules.dll")
    assert "DLL Name: libgame.dll" in imports
