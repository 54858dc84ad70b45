"""One copy of the project, built and installed once, for the tests of the build and of the manual."""

import shutil

import pytest
from project import ROOT, Project

BUILD_INPUTS = ["codegen", "examples", "generated", "runtime", "schema", "tools"]


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    # The spaces are on purpose: they must survive commands, the depfile and pkg-config.
    folder = tmp_path_factory.mktemp("project")
    project = Project(folder / "the source", folder / "the build", folder / "the prefix")
    for name in BUILD_INPUTS:
        shutil.copytree(ROOT / name, project.source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ["meson.build", "meson_options.txt"]:
        shutil.copy(ROOT / name, project.source)
    project.install()
    return project
