"""The public surface: the runtime's headers, and a generated header down to where its interface ends."""

import re

import pytest
from project import ROOT, STRICT, run
from surface import options

PUBLIC_HEADERS = sorted((ROOT / "runtime/include/mortise").glob("*.h"))
RELEASES = sorted((ROOT / "tests/build/releases").iterdir())
CALL = re.compile(r"^\w[\w *]*\b(\w+)\(", re.MULTILINE)


@pytest.fixture(scope="module")
def interface(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("interface")
    project.mortise("generate", RELEASES[-1] / "every.ecs", "-o", folder)
    text, _ = (folder / "every.h").read_text(encoding="utf-8").split("The interface ends here")
    return text


def without_a_contract(text):
    """Paragraphs that declare a call and do not start with a doc comment. Twin calls may share one."""
    paragraphs = [paragraph for paragraph in text.split("\n\n") if CALL.search(paragraph)]
    return [paragraph for paragraph in paragraphs if not paragraph.startswith("///")]


def test_every_generated_call_has_a_contract(interface):
    assert len(CALL.findall(interface)) > 200
    assert without_a_contract(interface) == []


@pytest.mark.parametrize("header", PUBLIC_HEADERS, ids=lambda path: path.name)
def test_every_call_of_the_runtime_has_a_contract(header):
    assert without_a_contract(header.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("header", PUBLIC_HEADERS, ids=lambda path: path.name)
def test_no_header_of_the_runtime_shows_an_internal_type(header):
    assert re.findall(r'Mrti\w+|"internal/.*"', header.read_text(encoding="utf-8")) == []


def test_the_interface_shows_no_internal_call(interface):
    assert "mrti_" not in interface
    assert set(re.findall(r"Mrti\w+", interface)) == {
        "MrtiChainCursor",
        "MrtiCursor",
        "MrtiEventCursor",
        "MrtiHolderCursor",
        "MrtiPoolCursor",
        "MrtiTerm",
        "MrtiTreeCursor",
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_schema_and_the_names_of_a_release_still_compile(project, release, tmp_path):
    project.mortise("generate", release / "every.ecs", "-o", tmp_path)
    project.compile("-I", tmp_path, "-I", release, "-c", release / "every.c", "-o", tmp_path / "names.o")
    flags = [*STRICT[1:], "-fsyntax-only", "-I", tmp_path, "-I", release, *project.pkg_config("--cflags")]
    run("cc", "-std=c11", *flags, tmp_path / "every.c")
    for source in release.glob("*.cpp"):
        run("c++", "-std=c++11", *flags, source)


@pytest.mark.parametrize("path", ROOT.glob("tests/build/releases/*/options.txt"), ids=lambda p: p.parent.name)
def test_the_flags_and_build_options_of_a_release_are_still_there(path):
    assert set(path.read_text(encoding="utf-8").splitlines()) - set(options()) == set()


@pytest.mark.parametrize("compiler", ["gcc -xc", "clang -xc", "g++ -xc++", "clang++ -xc++"])
def test_the_header_is_quiet_under_the_warnings_of_strict_projects(project, compiler, tmp_path):
    project.mortise("generate", RELEASES[-1] / "every.ecs", "-o", tmp_path)
    (tmp_path / "use").write_text(
        '#include "every.h"\n'
        "static inline bool f(void) { return every_mask_same(EVERY_MASK(1), EVERY_MASK_NONE); }\n"
        "int main(void) { return f() && mrt_is_null(MRT_NULL); }\n"
    )
    warnings = "all extra pedantic error conversion shadow cast-qual cast-align undef"
    warnings += " old-style-cast zero-as-null-pointer-constant" if "++" in compiler else " strict-prototypes"
    flags = (
        [f"-W{warning}" for warning in warnings.split()]
        + [f"-I{RELEASES[-1]}"]
        + project.pkg_config("--cflags")
    )
    assert run(*compiler.split(), "-fsyntax-only", *flags, tmp_path / "use") == ""
