"""The public surface: the runtime's headers, and a generated header down to where its interface ends."""

import re

import pytest
from project import ROOT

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


def test_the_interface_shows_no_internal_call(interface):
    assert "mrti_" not in interface
    assert set(re.findall(r"Mrti\w+", interface)) == {"MrtiCursor", "MrtiTerm", "MrtiTreeCursor"}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_schema_and_the_names_of_a_release_still_compile(project, release, tmp_path):
    project.mortise("generate", release / "every.ecs", "-o", tmp_path)
    project.compile("-I", tmp_path, "-c", release / "every.c", "-o", tmp_path / "names.o")
