"""The exact text and place of what the generator refuses."""

from pathlib import Path

import pytest

# Pairs of a schema, which follows a line "world game;", and its error.
CASES = (Path(__file__).parents[1] / "schemas/refused.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(("schema", "error"), [case.split("\n") for case in CASES.strip().split("\n\n")])
def test_one_fault_gives_one_error(project, schema, error):
    assert project.errors(f"world game;\n{schema}\n") == [error]


def test_an_error_shows_its_line_a_caret_and_the_other_place(project):
    assert project.refusal("world game;\ntag Frozen;\n\ttag Frozen;\n") == (
        "game.ecs:3:6: error: 'Frozen' is declared twice\n"
        "    3 |     tag Frozen;\n"
        "      |         ^~~~~~\n"
        "game.ecs:2:5: note: the first is here\n"
        "    2 | tag Frozen;\n"
        "      |     ^~~~~~\n"
    )


def test_one_run_finds_errors_of_every_stage_in_source_order(project):
    schema = """world game;
component A { int new; flaot y; }
component B {
    int x = ;
    int y
    bool z = 2;
component C { int x; }
query Q { A; B; C; D; }
"""
    assert [error.split(";")[0] for error in project.errors(schema)] == [
        "2:19: a field cannot be named 'new': it is a keyword in C++",
        "2:24: unknown type 'flaot'",
        "4:13: expected a value, found '",
        "5:10: expected '",
        "6:14: 2 does not fit in 'bool', which holds 0 to 1",
        "6:16: expected '}' to close 'B'",
        "8:20: unknown component or tag 'D'",
    ]


@pytest.mark.parametrize(
    "user",
    [
        "component A { R r; }",
        "component A { struct R r; }",
        "component A { key<R> r; }",
        "component A { int x = lost, y[lost]; }",
        "component A { vec2 v = {.lost = 1}; }",
        "query Q { R; }",
        "transform T : R in H [compose = f];",
    ],
)
def test_a_lost_declaration_does_not_make_its_users_wrong(project, user):
    (error,) = project.errors(f"world game;\nstrcut R {{ int x; }}\n{user}\n")
    assert error.startswith("2:1: expected a declaration")


def test_a_lost_field_does_not_make_a_default_wrong(project):
    schema = "struct A { flaot x; int y; } struct B { A a = {1, 2}; } struct C { B b = {{1, 2}}; }"
    assert project.errors(schema) == ["1:12: unknown type 'flaot'; did you mean 'float'?"]


@pytest.mark.parametrize(
    ("schema", "error"),
    [
        ("world mrt;", "needs the C name 'MrtWorld', which is reserved for the Mortise runtime"),
        ("world _game;", "the name of a world starts with a letter"),
        ("world int; enum Fast8 { max }", "needs the C name 'INT_FAST8_MAX', which is a macro"),
        ("world F; struct ILE { int x; }", "needs the C name 'FILE', which is a name of the standard"),
    ],
)
def test_a_prefix_is_needed_and_may_not_collide(project, schema, error):
    (found,) = project.errors(schema)
    assert error in found


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Time", "'Time.h' would hide the system's <time.h>; rename 'Time.ecs', say to 'Time_schema.ecs'"),
        ("it's", "'it's.h' cannot stand in an #include; rename 'it's.ecs'"),
    ],
)
def test_the_file_name_must_suit_a_header(project, name, error):
    assert project.refusal("world game;", name) == f"mortise: error: {error}\n"


def test_a_file_to_import_can_be_checked_but_not_generated(project):
    project.write("time.ecs", "component Timer { float left; }")
    assert project.mortise("check", "time.ecs") == (0, "")
    status, report = project.mortise("generate", "time.ecs")
    assert status == 1
    assert report.startswith("time.ecs:1:1: error: the schema has no 'world' line; start it with one such as")
    assert project.errors("component A { flaot x; }") == ["1:15: unknown type 'flaot'; did you mean 'float'?"]


def test_a_place_has_one_error(project):
    assert project.errors("struct A { int x") == ["1:17: expected ';' after the field"]
