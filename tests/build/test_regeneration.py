"""The build generates again when an input changes, and only then."""

from contextlib import contextmanager

from project import attempt, run

HEADER = "generated/game.h"


@contextmanager
def appended(path, text):
    original = path.read_text()
    path.write_text(original + text)
    try:
        yield
    finally:
        path.write_text(original)


def fresh_header(project):
    project.ninja(HEADER)
    return (project.build / HEADER).read_text()


def test_an_untouched_tree_does_no_work(project):
    project.ninja()
    assert "no work to do" in project.ninja()


def test_the_simulation_steps_a_million_entities(project):
    project.ninja()
    assert "Stepped 1000000 entities" in run(project.build / "examples/simulation")


def test_a_new_comment_generates_but_compiles_nothing(project):
    project.ninja()
    with appended(project.source / "schema/game.ecs", "// Only a remark.\n"):
        output = project.ninja()
        assert "Generating" in output
        assert "Compiling" not in output
        assert "no work to do" in project.ninja()


def test_editing_the_schema_regenerates(project):
    assert "game_mana_add" not in fresh_header(project)
    with appended(project.source / "schema/game.ecs", "component Mana { float points; }\n"):
        assert "game_mana_add" in fresh_header(project)


def test_editing_or_deleting_an_import_regenerates(project):
    imported = project.source / "schema/more types.ecs"
    imported.write_text("tag Wet;\n")
    with appended(project.source / "schema/game.ecs", 'import "more types.ecs";\n'):
        assert "game_wet_add" in fresh_header(project)
        assert "no work to do" in project.ninja(HEADER)
        imported.write_text("tag Dry;\n")
        assert "game_dry_add" in fresh_header(project)
    imported.unlink()
    assert "game_dry_add" not in fresh_header(project)


def test_editing_a_template_regenerates(project):
    fresh_header(project)
    with appended(project.source / "codegen/mortise/templates/header.h.j2", "/* A last word. */\n"):
        assert "A last word." in fresh_header(project)


def test_a_mistake_stops_the_build_and_keeps_the_header(project):
    before = fresh_header(project)
    with appended(project.source / "schema/game.ecs", "component Mana { flaot points; }\n"):
        result = attempt("ninja", "-C", project.build, HEADER)
    assert result.returncode != 0
    assert "flaot" in result.stdout
    assert (project.build / HEADER).read_text() == before


def test_the_build_writes_no_bytecode_into_the_source(project):
    with appended(project.source / "schema/game.ecs", "// Only a remark.\n"):
        assert "Generating" in run("ninja", "-C", project.build, HEADER, MORTISE_CACHE="")
    assert list(project.source.rglob("__pycache__")) == []
