"""Prefabs: what is refused, what is inherited, and what is generated."""

import pytest

from mortise.cli import main

TYPES = """world game; component Pos { float x, y; } tag Hostile; singleton Clock { int now; }
hierarchy Scene; transform Pose : trs3 in Scene;
"""


@pytest.mark.parametrize(
    ("schema", "error"),
    [
        ("prefab A { Poss; }", "3:12: unknown component or tag 'Poss'; did you mean 'Pos'?"),
        ("prefab A { Pos; Pos = {1}; }", "3:17: the prefab already has 'Pos'"),
        ("prefab A { Hostile = {}; }", "3:22: a tag has no value; write 'Hostile;'"),
        ("prefab A { Clock; }", "3:12: singleton 'Clock' cannot be a member of a prefab; a prefab takes"),
        ("prefab A {} prefab B { A; }", "3:24: a prefab cannot be a member of a prefab; to inherit from it"),
        ("prefab A { Pos = {.z = 1}; }", "3:20: 'Pos' has no field 'z'"),
        ("prefab A { Pos = 1; }", "3:18: the default of 'Pos' is a list in braces"),
        ("prefab A { Pos {1, 2}; }", "3:16: expected '=' or ';', found '{'; give values as in 'Pos = {"),
        ("prefab A { Pos.x = 1; }", "3:15: expected '=' or ';', found '.'; give values as in 'Pos = {"),
        ("prefab A { Pos pos; }", "3:12: a member of a prefab is one name; write 'T;' or 'T = {...};'"),
        ("prefab A { Pos, Hostile; }", "3:15: expected ';', found ','; each member stands alone"),
        ("prefab A { Pos }", "3:15: expected ';' after the member"),
        ("prefab A { Pose = {.postion = {}}; }", "3:21: 'MrtTrs3' has no field 'postion'; did you mean"),
        ("prefab A { Pose = {.rotation.w = 0}; }", "3:19: the rotation of 'Pose' is all zeros"),
        ("prefab Orc {} prefab A : Orcs {}", "3:26: unknown prefab 'Orcs'; did you mean 'Orc'?"),
        ("prefab A : Pos {}", "3:12: a prefab inherits from a prefab, not component 'Pos'; name it between"),
        ("prefab A {} prefab B : A, A {}", "3:25: expected '{', found ','; a prefab has only one base"),
        ("prefab A : A {}", "3:12: 'A' would inherit from itself"),
        (
            "prefab A : B {} prefab B : A {} prefab C : B {}",
            "3:28: 'B' would inherit from itself, through 'A'",
        ),
        ("prefab A [direct] {}", "3:11: 'direct' does not apply here; this prefab takes was"),
        ("prefab Hostile {}", "3:8: 'Hostile' is declared twice"),
        ("prefab A {} struct S { A a; }", "3:24: 'A' is a prefab, which cannot be a field's type"),
        ("prefab A {} query Q { A; }", "3:23: prefab 'A' does not belong to entities"),
        ("component C { flaot a; int b; } prefab A { C = {1, 2}; }", "3:15: unknown type 'flaot'"),
        ("transform T : trs4 in Scene; prefab A { T = {}; }", "3:15: unknown kind of transform 'trs4'"),
        (
            "component C { char a[4096][4096]; } prefab A { C; Pos; }",
            "3:44: 'A' holds more than the limit of 16,777,216 values",
        ),
    ],
)
def test_one_fault_gives_one_error(project, schema, error):
    (found,) = project.errors(TYPES + schema)
    assert found.startswith(error)


def test_a_missing_brace_does_not_hide_the_next_prefab(project):
    errors = project.errors(TYPES + "prefab A { Pos;\nprefab B : A { Lost; }")
    assert [error.split(";")[0] for error in errors] == [
        "3:16: expected '}' to close 'A'",
        "4:16: unknown component or tag 'Lost'",
    ]


def test_the_word_is_still_a_name(project):
    project.generate(
        """world prefab;
struct prefab { int prefab; }
enum Source {
prefab,
scene
}
component Spawner {
prefab first;
prefab others[2];
Source source = prefab;
}
"""
    )
    project.assert_compiles()
    project.generate("world game;\ntag prefab;\nquery Q {\nprefab;\n}\nprefab P {\nprefab;\n}")
    project.assert_compiles()


def test_a_value_overrides_only_the_fields_that_it_names(project):
    _, source = project.generate(
        TYPES + "prefab B : A { Pos = {.x = 0}; Pose = {.scale.y = 2}; } prefab A { Pos = {1, 2}; Pose; }"
    )
    defaults = source.split("mrti_game_b_defaults = {")[1].split("};")[0]
    assert " ".join(defaults.split()) == (
        ".pos = {.y = 2.0f}, .pose = {.rotation = {0.0f, 0.0f, 0.0f, 1.0f}, .scale = {1.0f, 2.0f, 1.0f}},"
    )


def test_a_schema_without_prefabs_has_no_table_of_them(project):
    assert "prefab" not in project.generate(TYPES)[1].lower()


def test_explain_lists_each_prefab_with_what_it_inherits(project, capsys):
    project.write("game.ecs", TYPES + "prefab Orc { Pos; Hostile; } prefab Captain : Orc { Pose; Pos; }")
    assert main(["explain", "game.ecs"]) == 0
    table = "Prefab   Base  Types\nOrc      -     Pos; Hostile\nCaptain  Orc   Pos; Hostile; Pose\n"
    assert f"\n\n{table}\n" in capsys.readouterr().out
