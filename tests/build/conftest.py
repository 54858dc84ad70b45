"""One copy of the project, built and installed once, for the tests of the build and of the manual."""

import shutil

import pytest
from project import ROOT, Project, run

BUILD_INPUTS = ["cmake", "codegen", "examples", "generated", "inspector", "runtime", "schema", "tools"]


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    # The spaces are on purpose: they must survive commands, the depfile and pkg-config.
    folder = tmp_path_factory.mktemp("project")
    project = Project(folder / "the source", folder / "the build", folder / "the prefix")
    for name in BUILD_INPUTS:
        shutil.copytree(ROOT / name, project.source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ["CMakeLists.txt", "meson.build", "meson_options.txt"]:
        shutil.copy(ROOT / name, project.source)
    project.install()
    return project


@pytest.fixture(scope="session")
def repository(project):
    """The URL of the copy, as a git repository."""
    git = ["git", "-C", project.source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message=Import")
    return project.source.as_uri()
