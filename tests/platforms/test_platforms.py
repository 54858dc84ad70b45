"""Builds the program in this folder for each platform, runs it, and has each load the others' saves.

The builds in SLOW run only with MORTISE_PLATFORMS=1, which `scripts/test --platforms` sets.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from mortise.cli import main

HERE = Path(__file__).resolve().parent
EVERYWHERE = os.environ.get("MORTISE_PLATFORMS") == "1"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
REST = ["mortise_extras.c", "port.c"]
PROGRAM = [
    HERE / name for name in ("main.c", "storage.c", "transforms.c", "features.c", "text.c", "patches.c")
]
SAVE_NAME = "sauvé 世.sav"
TRAPS = "-Wl," + ",".join(f"--wrap={name}" for name in ("malloc", "calloc", "realloc", "mmap", "mmap64"))
CLANG_AARCH64 = "clang --target=aarch64-linux-gnu"
ZIG_FOLDER = HERE.parents[1] / ".tools/zig"

cross = pytest.mark.skipif(not EVERYWHERE, reason="needs scripts/test --platforms")


class Platform(NamedTuple):
    compiler: str
    link: str = "-pthread"
    runner: str = ""
    program: str = "scene"
    program_compiler: str = ""  # Where it differs from the library's.
    core_flags: str = ""  # Only for the file that does the arithmetic, which keeps the build short.


QUICK = {
    "gcc-O0": Platform("gcc"),
    "clang-O0": Platform("clang"),
    "gcc-O3-native": Platform("gcc", core_flags="-O3 -march=native"),
    "c++17": Platform("gcc", program_compiler="g++ -std=c++17 -xc++"),
    "static-buffer": Platform("gcc", f"-static -DNO_ALLOCATOR {TRAPS}"),
}
SLOW = {
    "clang-O3-native": Platform("clang", core_flags="-O3 -march=native"),
    "gcc-Ofast": Platform("gcc -Ofast -fno-finite-math-only -march=native"),
    "clang-Ofast": Platform("clang -Ofast -march=native"),
    "clang-fast-math": Platform("clang", core_flags="-O2 -ffast-math -fno-finite-math-only -march=native"),
    "aarch64-gcc": Platform("aarch64-linux-gnu-gcc", "-static", "qemu-aarch64", core_flags="-O2"),
    "aarch64-clang": Platform(CLANG_AARCH64, "-static", "qemu-aarch64", core_flags="-O2"),
    "powerpc": Platform("powerpc-linux-gnu-gcc", "-static -latomic", "qemu-ppc", core_flags="-O2"),
    "musl": Platform("zig cc -target x86_64-linux-musl", core_flags="-O2"),
    "windows": Platform("x86_64-w64-mingw32-gcc", "", "wine", "scene.exe", core_flags="-O2"),
    # Without SINGLE_FILE, an old Emscripten asks a new Node to fetch() a path.
    "wasm": Platform(
        "emcc",
        "-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSINGLE_FILE -sEXIT_RUNTIME",
        "node",
        "scene.js",
        core_flags="-O2",
    ),
}
PLATFORMS = {**QUICK, **SLOW} if EVERYWHERE else QUICK


class Builds:
    """Builds each thing once, when it is first asked for."""

    def __init__(self, folder):
        self.folder = folder
        self.sources = folder / "generated"
        self.environment = {
            **os.environ,
            "PATH": f"{os.environ['PATH']}{os.pathsep}{ZIG_FOLDER / 'bin'}",
            "ZIG_GLOBAL_CACHE_DIR": str(ZIG_FOLDER / "cache"),
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        self._saves = {}
        self.patch_digests = {}
        assert main(["generate", str(HERE / "port.ecs"), "-o", str(self.sources), "--with-runtime"]) == 0

    def attempt(self, command, folder):
        # A file, since Wine's server would hold a pipe open.
        with (self.folder / "output").open("w+", errors="replace") as output:
            status = subprocess.call(
                command, cwd=folder, env=self.environment, stdout=output, stderr=output, timeout=300
            )
            output.seek(0)
            return status, output.read()

    def succeed(self, command, folder):
        status, output = self.attempt(command, folder)
        assert status == 0, output
        return output

    def compile(self, compiler, arguments, folder):
        return self.succeed(
            [*compiler.split(), *STRICT, f"-I{HERE}", f"-I{self.sources}", *arguments], folder
        )

    def object(self, compiler, source):
        path = self.folder / (re.sub(r"\W+", "_", f"{compiler.strip()} {source}") + ".o")
        if not path.exists():
            self.compile(compiler, ["-c", self.sources / source, "-o", path], self.folder)
        return path

    def library(self, platform):
        core = self.object(f"{platform.compiler} {platform.core_flags}", "mortise.c")
        return [core, *(self.object(platform.compiler, name) for name in REST)]

    def run(self, name, *arguments):
        platform, folder = PLATFORMS[name], self.folder / name
        output = self.succeed([*platform.runner.split(), folder / platform.program, *arguments], folder)
        assert "passed" in output.split()
        return output

    def save(self, name):
        """Plays the scene on a platform, and returns the file that it saved."""
        if name not in self._saves:
            self._saves[name] = None
            platform, folder = PLATFORMS[name], self.folder / name
            folder.mkdir()
            compiler = platform.program_compiler or platform.compiler
            objects = [*(["-xnone"] if platform.program_compiler else []), *self.library(platform)]
            self.compile(
                compiler, [*PROGRAM, *objects, *platform.link.split(), "-lm", "-o", platform.program], folder
            )
            self.patch_digests[name] = re.findall(r"patch \w+", self.run(name))
            assert {path.name for path in folder.iterdir()} == {platform.program, SAVE_NAME}
            self._saves[name] = Path(shutil.copy(folder / SAVE_NAME, self.folder / f"{name}.sav"))
        assert self._saves[name], f"the scene failed on {name}"
        return self._saves[name]

    def close(self):
        if (self.folder / "wine").exists():
            self.attempt(["wineserver", "-k"], self.folder)  # Only the server of WINEPREFIX.
            self.attempt(["wineserver", "-w"], self.folder)
            shutil.rmtree(self.folder / "wine")


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    builds = Builds(tmp_path_factory.mktemp("platforms"))
    yield builds
    builds.close()


@pytest.mark.parametrize("name", PLATFORMS)
def test_the_scene_gives_the_one_hash(builds, name):
    assert builds.save(name).stat().st_size > 0


@pytest.mark.parametrize("name", PLATFORMS)
def test_its_patches_have_the_same_bytes(builds, name):
    """A patch names its release, so the digests are not constants."""
    builds.save(name)
    builds.save("gcc-O0")
    assert len(set(builds.patch_digests[name])) > 4
    assert builds.patch_digests[name] == builds.patch_digests["gcc-O0"]


@pytest.mark.parametrize("name", PLATFORMS)
def test_it_loads_every_other_save(builds, name):
    builds.run(name, *(f"../{builds.save(other).name}" for other in PLATFORMS))


@cross
@pytest.mark.parametrize("compiler", ["aarch64-linux-gnu-gcc", CLANG_AARCH64])
def test_aarch64_composes_with_neon(builds, compiler):
    runtime = HERE.parents[1] / "runtime"
    (builds.folder / "neon.c").write_text(
        '#include "base/exact.h"\n#include "maths/compose.h"\n'
        "void compose(MrtTrs3 *a, MrtTrs3 *b, MrtTrs3 *c) { mrti_compose_trs3(a, b, c); }\n"
    )
    options = ["-O2", "-fno-tree-vectorize", "-fno-tree-slp-vectorize", f"-I{runtime}", "-S", "-o-", "neon.c"]
    assembly = builds.compile(compiler, options, builds.folder)
    assert re.search(r"fmul\s+v\d+\.4s", assembly)
    assert not re.search(r"fmla|fmls|fn?madd|fn?msub", assembly)


def test_a_runtime_that_fuses_creates_no_world_with_a_transform(builds):
    (builds.folder / "create.c").write_text(
        '#include "port.h"\n#include <stdio.h>\n'
        "static void tell(const MrtError *error, void *context) { (void)context; puts(error->message); }\n"
        "int main(void) { return !port_world_create(&(MrtWorldDesc){.capacity = 64, .on_error = tell}); }\n"
    )
    fusing = Platform("clang", core_flags="-O1 -march=native -ffp-contract=fast")
    library = builds.library(fusing)
    if not re.search(r"fn?m(add|sub|l[as])", builds.succeed(["objdump", "-d", library[0]], builds.folder)):
        pytest.skip("this compiler does not fuse for this processor")
    builds.compile("clang", ["create.c", *library, "-lm", "-pthread", "-o", "create"], builds.folder)
    status, output = builds.attempt(["./create"], builds.folder)
    assert status == 1
    assert "-ffp-contract=off" in output


@cross
def test_clang_refuses_fast_math_that_it_cannot_undo(builds):
    command = [*CLANG_AARCH64.split(), "-Ofast", "-S", "-o-", "-xc", "-"]
    probe = '#include "base/exact.h"\nfloat f(float a, float b, float c) { return a * b + c; }\n'
    result = subprocess.run(
        command, input=probe, cwd=HERE.parents[1] / "runtime", capture_output=True, text=True, check=False
    )
    assert "-fno-fast-math" in result.stderr if result.returncode else "fmadd" not in result.stdout


@cross
@pytest.mark.parametrize("target", ["x86_64-freebsd", "aarch64-macos", "x86_64-macos"])
def test_the_program_builds_for_systems_that_cannot_be_run_here(builds, target):
    compiler = f"zig cc -target {target} -std=c11 -O0"
    objects = [builds.object(compiler, name) for name in ("mortise.c", *REST)]
    builds.compile(compiler, [*PROGRAM, *objects, "-pthread", "-lm", "-o", target], builds.folder)
    # The only use of fcntl is for F_FULLFSYNC.
    assert (b"fcntl\0" in objects[1].read_bytes()) == target.endswith("macos")


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("0", "full full saved"),  # The file, and then its folder.
        ("ENOTSUP", "full fsync full fsync saved"),
        ("EINTR", "full full full saved"),
        ("EIO", "full failed"),
    ],
)
def test_a_save_uses_a_full_sync_where_there_is_one(builds, error, expected):
    runtime = HERE.parents[1] / "runtime"
    sources = [HERE / "full_sync.c", runtime / "extras/save/file.c", runtime / "base/report.c"]
    options = ["-DF_FULLFSYNC=51", f"-DERROR={error}", f"-I{runtime}", "-Wl,--wrap=fcntl64,--wrap=fsync"]
    builds.compile("gcc", [*options, *sources, "-o", "full_sync"], builds.folder)
    assert builds.succeed(["./full_sync"], builds.folder) == expected


def test_a_const_array_without_values_is_excused_to_msvc(builds):
    """That is its warning C4132."""
    text = "".join(path.read_text() for path in sorted(builds.sources.rglob("*.[ch]")))
    bare = re.findall(r"(.*\n.*\n) *static const [^=(){};]*;", text)
    assert bare == ["#pragma warning(disable : 4132)\n#endif\n"]


@cross
def test_the_library_avoids_what_msvc_lacks(builds):
    """Microsoft's headers are not to hand, so this is ISO C11 against MinGW's, less its optional parts."""
    sources = [builds.sources / name for name in ("mortise.c", *REST)]
    options = ["-std=c11", "-fms-extensions", "-Wvla", "-Wgnu", "-Wpointer-arith", "-fsyntax-only"]
    builds.compile("clang --target=x86_64-w64-mingw32", [*options, *sources], builds.folder)
    for source in sources:
        assert not re.findall(
            r"\b(?:_Atomic|_Complex|max_align_t|aligned_alloc|ssize_t)\b", source.read_text()
        )
